"""The address in the QR code, from made-up interfaces and routes."""

import pytest

from rules.games import GAMES
from tests.real import Terminal
from tests.rig import GUESS, app_of, new_directory, new_store, playing
from tui.party.shared_screen import AddressChoice, SharedScreen
from tui.party.table import PartyDirectory
from tui.serve.web import network, site
from tui.serve.web.addresses import Interface, Route, rank_addresses

LO = Interface("lo", "127.0.0.1")
WIFI = Interface("wlan0", "10.0.0.20")


@pytest.mark.parametrize("name", ["office", "waydroid0", "cscotun0", "docker0", "eth0"])
def test_the_default_routes_address_is_first_whatever_another_link_is_called(name):
    interfaces = [LO, Interface(name, "192.168.7.2"), WIFI]
    assert rank_addresses(interfaces, [Route("wlan0")]) == ["10.0.0.20", "192.168.7.2"]


@pytest.mark.parametrize(
    "tunnel",
    [
        Interface("office", "192.168.7.2", is_tunnel=True),
        Interface("cscotun0", "192.168.7.2"),
        Interface("utun3", "192.168.7.2"),
        Interface("ProtonVPN", "192.168.7.2"),
    ],
)
@pytest.mark.parametrize("wifi_route", [Route("wlan0", metric=600), Route("wlan0", is_default=False)])
def test_a_tunnel_is_last_even_with_the_default_route(tunnel, wifi_route):
    interfaces = [tunnel, Interface("other", "192.168.9.1"), WIFI]
    routes = [Route(tunnel.name, metric=50), wifi_route]
    assert rank_addresses(interfaces, routes) == ["10.0.0.20", "192.168.9.1", "192.168.7.2"]


def test_a_link_that_is_down_is_never_offered():
    interfaces = [Interface("eth0", "192.168.1.5", is_up=False), WIFI]
    assert rank_addresses(interfaces, [Route("eth0")]) == ["10.0.0.20"]


def test_of_two_default_routes_the_one_in_use_is_first_though_it_is_a_bridge():
    interfaces = [WIFI, Interface("br-lan", "172.16.0.4")]
    assert rank_addresses(interfaces, [Route("wlan0", metric=600), Route("br-lan", metric=100)])[0] == "172.16.0.4"


def test_with_no_routes_a_real_link_is_preferred():
    interfaces = [Interface("en1", "169.254.3.3"), Interface("virbr0", "192.168.122.1"), WIFI]
    assert rank_addresses(interfaces, []) == ["10.0.0.20", "192.168.122.1", "169.254.3.3"]


@pytest.mark.parametrize("interfaces", [[], [LO], [LO, WIFI._replace(is_up=False)]])
def test_with_nothing_else_the_address_is_loopback(interfaces):
    assert rank_addresses(interfaces, []) == ["127.0.0.1"]


def test_linuxs_routes_are_read():
    table = (
        "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
        "wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n"
        "tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n"
        "wlan0\t0000000A\t00000000\t0001\t0\t0\t600\t00FFFFFF\t0\t0\t0\n"
    )
    assert network.parse_linux_routes(table) == [Route("wlan0", metric=600), Route("tun0", is_default=False)]


def test_macoss_routes_are_read():
    table = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScIg                en0
default            link#19            UCSIg           bridge100      !
10/24              link#11            UCS                   en0      !
192.0.2.7/32       10.0.0.1           UGSc       3     0    en0
"""
    assert network.parse_bsd_routes(table) == [Route("en0", metric=1), Route("en0", is_default=False, metric=4)]


def test_windowss_routes_are_read_in_any_language():
    table = (
        "Aktive Routen:\r\n"
        "     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r\n"
        "          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.20     35\r\n"
        "         10.0.0.0    255.255.255.0   Auf Verbindung        10.0.0.20    291\r\n"
    )
    assert network.parse_windows_routes(table, [Interface("WLAN", "10.0.0.20")]) == [Route("WLAN", metric=35)]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("192.168.1.20", "http://192.168.1.20:8081"),
        (" laptop.local/", "http://laptop.local:8081"),
        ("fd00::7", "http://[fd00::7]:8081"),
        ("[fd00::7]", "http://[fd00::7]:8081"),
        ("192.168.1.20:80", "http://192.168.1.20:80"),
        ("https://cards.example.org", "https://cards.example.org"),
        ("example.org/cards", "http://example.org/cards"),
    ],
)
def test_only_a_bare_host_gets_the_port_in_use(typed, url):
    assert [each.url for each in site.sites_for("127.0.0.1", 8081, url=typed)] == [url]


def test_a_party_with_a_bare_host_shows_its_port(tmp_path):
    flags = ("--host", "127.0.0.1", "--web-port", 0, "--url", "cards.test", "--data", tmp_path)
    with Terminal("party", *flags, size=(120, 30)) as terminal:
        terminal.wait(r"http://cards.test:\d+/t/")


@pytest.fixture
def shared_screen(monkeypatch):
    """Makes the app for a machine with these addresses. All that it makes share one store."""
    store = new_store()

    def make(*addresses):
        monkeypatch.setattr(site, "room_addresses", lambda: list(addresses))
        directory = new_directory(store, codes=["KQ7P"], kind=PartyDirectory)
        party = directory.tonights_party(None, GAMES[GUESS])
        choice = AddressChoice(site.sites_for("0.0.0.0", 8080, url=None), store.documents, on_change=party.announce)
        directory.directions = choice.directions
        session = directory.venue.shared_screen({"pace": "instant"})
        return app_of(session, home=SharedScreen(choice))

    return make


def link_on(hands):
    return hands.app.page.values["link"].url


async def test_a_key_steps_through_the_addresses_and_the_choice_is_kept_while_it_exists(shared_screen):
    async with playing(shared_screen("10.0.0.20", "192.168.7.2")) as hands:
        assert link_on(hands) == "http://10.0.0.20:8080/t/KQ7P" and "d Address" in hands.text
        await hands.press("d", "d", "d")
        assert "//192.168.7.2:" in link_on(hands) and "Address 2 of 2" in hands.text
    async with playing(shared_screen("10.0.0.20", "172.16.0.4", "192.168.7.2")) as hands:
        assert "//192.168.7.2:" in link_on(hands)
    async with playing(shared_screen("10.0.0.20")) as hands:
        assert "//10.0.0.20:" in link_on(hands)
        assert "Address" not in hands.text and "No phone can reach" not in hands.text


async def test_the_screen_warns_if_there_is_only_loopback(shared_screen):
    async with playing(shared_screen("127.0.0.1")) as hands:
        assert "No phone can reach" in hands.text
        await hands.press("down")
        assert "No phone can reach" in hands.text
