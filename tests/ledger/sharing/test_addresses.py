from io import StringIO

import ifaddr
import pytest

from config.management.commands.serve import Command
from ledger.sharing.addresses import lan_addresses, reachable_url
from ledger.sharing.qr import qr_for_terminal

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "vboxnet0": "192.168.56.1",
    "eth0": "169.254.3.4",
    "eth1": ("fe80::1", 0, 2),
    "wlan0": "10.0.0.7",
}


@pytest.fixture
def adapters(monkeypatch):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    return found


def test_the_real_network_comes_before_virtual_ones(adapters):
    assert lan_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("public", "lan_port", "host", "expected"),
    [
        ("", 8000, "localhost:8000", "http://10.0.0.7:8000/x/"),
        ("", 8000, "127.0.0.1:8000", "http://10.0.0.7:8000/x/"),
        ("", 8000, "[::1]:8000", "http://10.0.0.7:8000/x/"),
        ("", 8000, "0.0.0.0:8000", "http://10.0.0.7:8000/x/"),
        ("", 8000, "my-laptop.local:8000", "http://10.0.0.7:8000/x/"),
        ("", 8000, "192.168.1.20:80", "http://192.168.1.20:80/x/"),
        ("", None, "127.0.0.1:8000", "http://127.0.0.1:8000/x/"),
        ("https://scores.example", 8000, "localhost:8000", "https://scores.example/x/"),
    ],
)
def test_codes_use_an_address_that_phones_can_reach(adapters, settings, rf, public, lan_port, host, expected):
    settings.PUBLIC_URL, settings.LAN_PORT = public, lan_port

    assert reachable_url(rf.get("/", headers={"Host": host}), "/x/") == expected


def invitation(settings):
    settings.LAN_PORT, printed = 8000, StringIO()
    Command(stdout=printed).invite_phones()
    return printed.getvalue()


def test_serve_prints_the_address_and_its_qr_code(adapters, settings):
    printed = invitation(settings)

    assert qr_for_terminal("http://10.0.0.7:8000/") + "Phones on this network open http://10.0.0.7:8000/\n" in printed
    assert "http://192.168.56.1:8000/" in printed


def test_serve_says_when_there_is_no_network(adapters, settings):
    del adapters[1:]

    assert "on no network" in invitation(settings)
