"""A real browser at a server that is full, and with a link that is nearly right."""

import pytest

pytestmark = pytest.mark.slow


def test_the_last_place_goes_to_a_browser_and_the_next_waits_for_it(room):
    host = room.server("--max-players", 2)
    ann = room.phone(host.link, "Ann")
    code = ann.open_a_table()
    bo = room.phone(host.link_to(f"/{code}."), "Bo")
    ann.wait("Bo")
    assert bo.page.url.endswith(f"/t/{code}")

    cy = room.phone(host.link)
    cy.wait("Card Table is full.*Trying again")
    bo.page.close()
    cy.wait("Your name")
