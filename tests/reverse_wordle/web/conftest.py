import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=120_000)  # the first request may compile
_NAMES = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module", params=[pytest.param(name, marks=pytest.mark.slow) for name in _NAMES])
def browser(request):
    path = next(filter(None, map(shutil.which, _NAMES[request.param])), None)
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(
            f"{request.param} is not on the PATH"
        )
    options = {"args": _QUIET} if request.param == "chromium" else {"channel": "moz-firefox"}
    with sync_playwright() as playwright:
        yield playwright[request.param].launch(executable_path=path, **options)


@pytest.fixture
def page(browser, site):
    """A page that must end without a script error, a dialog or a request to another site."""
    page, faults = browser.new_context().new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
    page.goto(site.url)
    expect(page.locator("#welcome")).to_be_visible()
    yield page
    page.context.close()
    assert faults == []
