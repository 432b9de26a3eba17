"""Headless Chromium, for the tests of the HTML page and of the playground."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

TIMEOUT = 120_000  # milliseconds. It stops a hang, and is no measure of speed
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # to emulate one is slow


@contextmanager
def chromium():
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        if not found and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("Chromium is not installed")
        sync_api.expect.set_options(timeout=TIMEOUT)
        yield playwright.chromium.launch(executable_path=found, args=NO_GPU)


class Tabs:
    """Tests share a tab, since to open one takes longer than most of them do.

    `trouble` collects errors, console messages, and requests for anything but the pages opened.
    """

    def __init__(self, browser, **options):
        self.browser, self.options = browser, options
        self.trouble, self.addresses, self.by_options = [], ["blob:", "data:"], {}

    def open(self, address, width, height, color_scheme="light", **options):
        if (key := str(options)) not in self.by_options:
            self.by_options[key] = self._new_tab(options)
        page = self.by_options[key]
        self.addresses.append(address)
        page.unroute_all()
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(media="screen", color_scheme=color_scheme)
        page.mouse.move(0, 0)
        page.goto(address)
        return page

    def _new_tab(self, options):
        page, trouble = self.browser.new_page(**self.options, **options), self.trouble
        page.set_default_timeout(TIMEOUT)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda line: "ERR_FAILED" in line.text or trouble.append(line.text))
        page.on(
            "request",
            lambda sent: sent.url.startswith(tuple(self.addresses)) or trouble.append(sent),
        )
        return page

    def assert_no_trouble(self):
        found, self.trouble[:] = self.trouble[:], []
        assert not found
