"""A missing package skips the tests that need it, with a reason, unless skips are forbidden."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SOURCES = {
    "test_one.py": "from oracles import Optional\ndef test_it(): Optional('absent_for_one').name",
    "test_file.py": "import pytest\npytest.importorskip('absent_for_the_file')",
    "test_plain.py": "def test_it(): pass",
}


@pytest.mark.parametrize(
    ("flags", "status", "summary"),
    [([], 0, "1 passed, 2 skipped"), (["--no-skips"], 1, "1 failed, 1 passed, 1 error")],
)
def test_a_missing_package(flags, status, summary, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)  # CI forbids skips through it
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for name in ("conftest.py", "oracles.py"):
        shutil.copy(Path(__file__).with_name(name), tmp_path)
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)
    command = [sys.executable, "-m", "pytest", "-rs", "--continue-on-collection-errors", *flags]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "absent_for_one" in done.stdout and "absent_for_the_file" in done.stdout
    assert done.returncode == status and summary in done.stdout
