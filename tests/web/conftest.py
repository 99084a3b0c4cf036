import os
import shutil

import pytest

from tests.web.gateway import Gateway

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
_OFFLINE = ["background-networking", "component-update", "sync", "quic", "gpu"]


@pytest.fixture
def start_gateway(gateway_fork_server):
    started = []

    def start(*args, **settings):
        started.append(Gateway(*args, fork_server=gateway_fork_server, **settings))
        return started[-1]

    yield start
    for gateway in started:
        gateway.stop()


@pytest.fixture(scope="package")
def chromium():
    # The headless shell is the same engine, and takes a third of the time to open a page.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if program is None and not os.environ.get("CI"):
        pytest.skip("needs Chromium: sudo apt-get install chromium-headless-shell")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        flags = [f"--disable-{each}" for each in _OFFLINE]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def open_page(chromium, gateway_fork_server):
    """Each page is a browser of its own. An error in its console fails the test."""
    contexts, errors = [], []

    def open_(address, device=PHONE, **settings):
        contexts.append(chromium.new_context(**device, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        page.goto(address)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []
