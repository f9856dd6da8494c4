import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.service.support import PATIENCE, serving


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("service") / "runs") as service:
        yield service
        assert "Traceback" not in service.log


@pytest.fixture(scope="module")
def browser():
    system = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=system)
        except Error as error:
            reason = "The page was not tested: install Chromium, or run `playwright install chromium`."
            give_up = pytest.fail if os.environ.get("ANALYTICS_REQUIRE_BROWSER") == "1" else pytest.skip
            give_up(f"{reason} ({error.message.splitlines()[0]})")
        yield browser
        browser.close()


@pytest.fixture
def page(browser, service):
    """A tab that must log no error of its own, and may reach only the service."""
    faults = []
    expect.set_options(timeout=PATIENCE * 1000 / 3)
    with browser.new_context(base_url=service.url, viewport={"width": 1100, "height": 800}) as context:
        context.set_default_timeout(PATIENCE * 1000 / 3)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "status of 4" in line.text or faults.append(line.text))
        context.on("request", lambda sent: sent.url.startswith(service.url) or faults.append(sent.url))
        yield context.new_page()
    assert faults == []
