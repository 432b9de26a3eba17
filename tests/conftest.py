"""Settings shared by all tests: no windows, no unexpected warnings, and which tests are core."""

import compileall
import gc
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import pytest

os.environ.setdefault("MPLBACKEND", "Agg")
# The tests run in parallel, on small matrices: BLAS threads would only fight for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

TESTS = Path(__file__).parent
# The programs that tests start must find the package too, even where it is not installed.
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(TESTS.parent), os.getenv("PYTHONPATH")])
)
CORE = ["stages", "inputs", "run", "examples", "test_pipeline.py", "test_methods.py"]
CORE += ["test_trace.py", "show/test_wording.py", "show/test_own.py"]

with suppress(ModuleNotFoundError):
    from hypothesis import settings

    settings.register_profile(
        "seeded", derandomize=True, max_examples=40, deadline=None, database=None
    )
    settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_configure(config):
    config.addinivalue_line("markers", "core: the stages, pipeline, examples and explanations")
    config.addinivalue_line("filterwarnings", "error::spectral_from_scratch.SpectralWarning")
    config.addinivalue_line("filterwarnings", "error::RuntimeWarning:spectral_from_scratch")
    if config.getoption("--no-skips"):
        config.pluginmanager.register(NoSkips())
    # Under PYTHONDONTWRITEBYTECODE, each program that a test starts would compile the package anew.
    compileall.compile_dir(TESTS.parent / "spectral_from_scratch", quiet=2)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is collected lives to the end, so searching it for garbage only takes time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    paths = {item.path for item in items}
    core = {path for path in paths if any(path.is_relative_to(TESTS / part) for part in CORE)}
    for item in items:
        if item.path in core:
            item.add_marker("core")
        if item.name.endswith(".notebook.play") and not find_spec("anywidget"):  # its doctest
            item.add_marker(pytest.mark.skip("could not import 'anywidget'"))


class NoSkips:
    """A test skips only for a missing package or program, and CI is meant to have them all."""

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self):
        return self.failed_if_skipped((yield))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self):
        return self.failed_if_skipped((yield))

    def failed_if_skipped(self, report):
        if report.skipped and not hasattr(report, "wasxfail"):
            report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[2]}"
        return report
