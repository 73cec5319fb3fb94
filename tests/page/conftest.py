"""Fixtures that drive the built page in Chromium.

A test fails if a page throws, logs an error or asks another origin for anything. One that causes
such trouble on purpose checks the `problems` list and empties it.
"""

import pytest
from playwright.sync_api import expect, sync_playwright

from site_server import built_site, launch_browser, serving

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site():
    """The address of the built site."""
    with serving(built_site()) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@pytest.fixture
def problems():
    found = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture
def new_context(browser, problems):
    """Makes fresh browser profiles. Options are those of Playwright's `new_context`."""
    contexts = []

    def check_origin(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            problems.append(f"Request to another origin: {request.url}")

    def check_message(message):
        if message.type == "error":
            problems.append(f"Console: {message.text} {message.location['url']}")

    def make(**options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "service_workers": "block"}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", check_origin)
        context.on("console", check_message)
        context.on("weberror", lambda event: problems.append(f"Uncaught: {event.error.stack}"))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def open_page(site, new_context):
    """`open_page("#/learn")` opens a view in a fresh profile, and waits until Python is ready."""

    def open_(address="", *, ready=True, context=None, **options):
        page = (context or new_context(**options)).new_page()
        page.goto(address if address.startswith("http") else site + address)
        if ready:
            expect(page.locator("html")).to_have_attribute("data-engine", "ready")
        return page

    return open_
