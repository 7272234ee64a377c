"""Fixtures that open a view from a file, and check for console errors and requests."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request):
    path = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if path is None:
        stop = pytest.fail if os.environ.get("DOC2DICT_REQUIRE_BROWSER") else pytest.skip
        stop(f"these browser tests need `{request.param}` on PATH")
    with sync_playwright() as playwright:
        if request.param == "firefox":
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            yield playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture
def show(browser, tmp_path):
    """Open a view from a file, offline."""
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}
    settings = {} if browser.browser_type.name == "firefox" else clipboard
    context = browser.new_context(offline=True, **settings)
    context.set_default_timeout(15_000)
    page = context.new_page()
    address = (tmp_path / "view.html").as_uri()
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("request", lambda request: request.url == address or problems.append(request.url))

    def open_view(view, width=1400):
        (tmp_path / "view.html").write_text(view, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address)
        return page

    yield open_view
    context.close()
    assert problems == []
