"""One Chromium and one service, which also has a game that the page has never heard of."""

import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.service.page.users import Finger, Keyboard, Mouse
from tests.service.support import PATIENCE

WIDE = {"viewport": {"width": 1100, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
# The first has no window to keep up, and so is much quicker.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Chromium would otherwise emulate a graphics card, and draw its own toolbar as web pages.
THRIFT = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="package")
def service(kayles_service):
    return kayles_service


@pytest.fixture(scope="package")
def browser():
    system = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=system, args=THRIFT)
        except Error as error:
            reason = "The page was not tested: install Chromium, or run `playwright install chromium`."
            give_up = pytest.fail if os.environ.get("ANALYTICS_REQUIRE_BROWSER") == "1" else pytest.skip
            give_up(f"{reason} ({error.message.splitlines()[0]})")
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def tabs(browser, service):
    """A wide tab and a phone's, which the tests share, since loading the page costs more than most of them.

    The service forbids the page to reach any other host, and an attempt would be among the `faults`.
    """
    faults = []
    expect.set_options(timeout=PATIENCE * 1000 / 3)

    def tab(device):
        context = browser.new_context(base_url=service.url, reduced_motion="reduce", **device)
        context.set_default_timeout(PATIENCE * 1000 / 3)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "status of 4" in line.text or faults.append(line.text))
        return context.new_page()

    return {False: tab(WIDE), True: tab(PHONE)}, faults


@pytest.fixture
def records(service):
    """The library's folder, which each test finds empty."""
    folder = service.runs.with_name("records")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def _newcomer(kind, tabs):
    """The tab must log no error of its own, and is left with nothing stored."""
    pages, faults = tabs
    user = kind(pages[kind is Finger])
    yield user
    user.page.unroute_all()
    user.visit("position", blank=1)
    user.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    logged, faults[:] = list(faults), []
    assert logged == []


@pytest.fixture
def user(tabs, records):
    yield from _newcomer(Mouse, tabs)


@pytest.fixture
def phone(tabs, records):
    yield from _newcomer(Finger, tabs)


@pytest.fixture(params=[Mouse, Finger, Keyboard])
def anyone(request, tabs, records):
    yield from _newcomer(request.param, tabs)
