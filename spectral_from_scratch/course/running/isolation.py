"""Call a student's function in isolation: no warning, no output, no lasting change."""

import inspect
import io
import random
import traceback
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from ..checking.cases import Function

PRINTED_KEPT = 600  # characters


class Tail(io.TextIOBase):
    """A stream that keeps only the end of what it is sent, so that a flood costs no memory."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-PRINTED_KEPT:])[-PRINTED_KEPT:]
        return len(text)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Fix the random generators, so that a mark can be repeated, and then put them back."""
    states = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    # Where numpy gets a seed when it is given none, however default_rng was imported.
    entropy = vars(np.random.bit_generator)
    fresh, entropy["randbits"] = entropy["randbits"], random.Random(seed).getrandbits
    try:
        yield
    finally:
        entropy["randbits"] = fresh
        random.setstate(states[0])
        np.random.set_state(states[1])


@contextmanager
def ignoring_seeds() -> Iterator[None]:
    """Code that fixes its own seed gets new random numbers all the same."""
    make_rng, Legacy = np.random.default_rng, np.random.RandomState

    def unseeded(seed: Any) -> Any:
        return None if isinstance(seed, int | np.integer) else seed

    class LikeLegacy(type):  # libraries both call RandomState and test for it
        def __call__(cls, seed: Any = None) -> Any:
            return Legacy(unseeded(seed))

        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, Legacy)

    saved = random.seed, np.random.seed
    pythons, numpys = vars(random), vars(np.random)
    pythons["seed"] = numpys["seed"] = lambda *_, **__: None
    numpys["default_rng"] = lambda seed=None: make_rng(unseeded(seed))
    numpys["RandomState"] = LikeLegacy("RandomState", (), {})
    try:
        yield
    finally:
        pythons["seed"], numpys["seed"] = saved
        numpys.update(default_rng=make_rng, RandomState=Legacy)


@contextmanager
def quiet() -> Iterator[Tail]:
    tail = Tail()
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        with redirect_stdout(tail), redirect_stderr(tail):
            yield tail


def namespace_of(function: Function) -> dict[str, Any]:
    """Where the function looks up the other functions that it calls."""
    return getattr(inspect.unwrap(function), "__globals__", {})


def error_in_words(error: BaseException, namespace: Mapping[str, object]) -> str:
    """The error, and the last line of the student's own code that led to it."""
    if isinstance(error, SystemExit):
        words = "It calls exit(), which ends the program"
    elif isinstance(error, EOFError):
        words = "It waits for input(), and nobody is there to type"
    else:
        words = f"It raises {traceback.format_exception_only(error)[-1].strip()[:300]}"
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if frame.f_globals is namespace]
    if not own:
        return words
    place = traceback.StackSummary.extract(iter(own[-1:]))[0]
    quoted = (place.line or "")[:200]
    return f"{words}\n  in {place.name}, line {place.lineno}: {quoted}".rstrip(": ")
