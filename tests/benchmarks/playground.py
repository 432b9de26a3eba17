"""Time the playground's answer to a drag among 300 points. The aim is 100 ms at most.

    python tests/benchmarks/playground.py

Python's share runs from the request to the JSON of its answer. The whole runs, in headless
Chromium, from the mouse's event to the frame after the one in which every panel is redrawn.
Needs the `test` extra.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np

import spectral_from_scratch as sfs
from spectral_from_scratch.playground.own_data import points_scene
from spectral_from_scratch.playground.session import Session

sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in (".", "playground")]
from browsing import chromium
from playing import Screen, serving

MOVES = 40
X = sfs.examples.moons(300)[0]
RUNS = {
    "the default graph": {"k": 2},
    "neighbours": {"k": 2, "graph": "knn"},
    "within ε": {"k": 2, "graph": "epsilon", "epsilon": 0.2},
    "Gaussian, σ = 0.3": {"k": 2, "graph": "gaussian", "sigma": 0.3},
    "k = 8": {"k": 8},
    'k and method "auto"': {"k": "auto", "method": "auto"},
}
NEXT_UPDATE = """host => { window.update = new Promise(resolve => {
    let start;
    addEventListener("pointermove", event => { start = event.timeStamp; }, { once: true });
    new MutationObserver((_, observer) => {
        if (host.dataset.state !== "ready") return;
        observer.disconnect();
        resolve(performance.now() - start);
    }).observe(host, { attributeFilter: ["data-state"] });
}); }"""


def in_python(session):
    for step in range(MOVES):
        arguments = {"node": 0, "to": (X[0] + step / 100).tolist()}
        start = time.perf_counter()
        json.dumps(session.answer({"action": "move", "arguments": arguments, "gesture": "drag"}))
        yield 1000 * (time.perf_counter() - start)


def in_browser(browser, session):
    with serving(session) as server:
        page = browser.new_page(viewport={"width": 1366, "height": 680})
        page.goto(server.address)
        screen = Screen(page)
        x, y = screen.spot(0)
        page.mouse.move(x, y)
        page.mouse.down()
        for step in range(1, MOVES + 1):
            screen.host.evaluate(NEXT_UPDATE)
            page.mouse.move(x - 4 * step, y - step)
            yield page.evaluate("window.update")
        page.close()


def summary(times):
    return "{:.0f} ({:.0f})".format(*np.percentile(list(times), [50, 90]))


def main():
    print("Milliseconds: the median, and in brackets the 90th percentile.\n")
    print("| Run | Python's share | The whole |\n|---|---|---|")
    with chromium() as browser:
        for name, options in RUNS.items():
            python = summary(in_python(Session(points_scene(X, options))))
            whole = summary(in_browser(browser, Session(points_scene(X, options))))
            print(f"| {name} | {python} | {whole} |", flush=True)


if __name__ == "__main__":
    main()
