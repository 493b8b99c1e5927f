"""A real server on a loopback port, and a Chromium page that must stay quiet and stay local.

Loading the dashboard's scripts is most of a test's work. So the tests share one browser profile and one
address, which lets Chromium keep the scripts compiled. Each has its own database, app, tab and storage.
"""

import os
import shutil
import socket
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from waitress import wasyncore

from dashboard.app import close_app, create_app
from dashboard.http.serving import create_server

# The headless shell takes a quarter less time than the whole browser.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    # Routing the requests through Playwright would also keep them local, but it turns the cache off.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--process-per-site",
    # No page lives long enough to repay an emulated graphics card.
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Memory is spent to save time: garbage is seldom collected, and compiled scripts are kept.
    "--js-flags=--min-semi-space-size=64 --initial-old-space-size=512 --no-flush-bytecode",
]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening


@pytest.fixture(scope="session")
def address(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture(scope="session")
def profile(address, tmp_path_factory):
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        if os.environ.get("CARDSPEAK_REQUIRE_BROWSER") == "1":
            pytest.fail("CARDSPEAK_REQUIRE_BROWSER is set, but Chromium is not on PATH")
        pytest.skip("Chromium is not on PATH, so the browser tests did not run")
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("chromium"),
            executable_path=path,
            args=CHROMIUM_FLAGS,
            base_url=address,
            reduced_motion="reduce",
            viewport={"width": 1440, "height": 900},
        ) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        # This empty tab keeps the site's process alive between tests.
        context.pages[0].route("**", lambda route: route.fulfill(body="", content_type="text/html"))
        context.pages[0].goto("/")
        yield context


@pytest.fixture(scope="session")
def hard_to_read():
    """Call it with a page, for the text there that is too small or is cut off."""
    script = Path(__file__).with_name("hard_to_read.js").read_text("utf-8")
    return lambda page: page.evaluate(script)


@pytest.fixture
def app(database):
    """A module overrides this to serve the dashboard with other settings."""
    return create_app(database)


@pytest.fixture
def server(app, database, listener, address):
    """The address of the dashboard, serving `database`."""
    listener.setblocking(False)
    with suppress(BlockingIOError):  # the last test's page may have left requests waiting
        while True:
            listener.accept()[0].close()
    # Else each page would ask again for some sixty assets, to hear that they have not changed.
    app.server.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    waitress = create_server(app.server, listener.dup(), database.path.parent)
    thread = threading.Thread(target=waitress.run, daemon=True)
    thread.start()
    yield address
    waitress.task_dispatcher.shutdown()
    waitress.trigger.pull_trigger(lambda: wasyncore.close_all(waitress._map))
    thread.join()
    close_app(app)


@pytest.fixture
def unchecked_page(profile, server):
    """A new tab, with no cookies, storage or permissions. It may log errors."""
    profile.clear_cookies()
    profile.clear_permissions()
    devtools = profile.new_cdp_session(profile.pages[0])
    devtools.send("Storage.clearDataForOrigin", {"origin": server, "storageTypes": "local_storage,indexeddb"})
    devtools.detach()
    yield profile.new_page()
    for opened in profile.pages[1:]:
        opened.close()


@pytest.fixture
def page(profile, unchecked_page):
    """`page.goto("/hands")` opens the dashboard. A console error or an outside request fails the test."""
    problems = []

    def check(request):
        parts = urlsplit(request.url)
        if parts.hostname not in ("127.0.0.1", None):
            problems.append(f"outside request: {request.url}")

    opened = unchecked_page
    opened.on("console", lambda message: problems.append(message.text) if message.type == "error" else None)
    opened.on("pageerror", lambda error: problems.append(str(error)))
    profile.on("requestfailed", check)  # as every outside request does, since no name resolves
    yield opened
    profile.remove_listener("requestfailed", check)
    assert problems == []
