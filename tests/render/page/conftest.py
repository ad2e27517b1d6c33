import pytest
from playwright.sync_api import sync_playwright

from tests.real import needed
from tests.render.page.phones import Room, launch


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, no other test can have an event loop."""
    path = needed("chromium")
    with sync_playwright() as playwright, launch(playwright, path) as browser:
        yield browser


@pytest.fixture
def room(browser, tmp_path):
    with Room(browser, tmp_path) as room:
        yield room
    assert not room.errors
