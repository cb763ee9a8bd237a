"""The guard. Nothing here looks a name up, or connects to anything but a receiver of its own."""

import ssl
import time
from ipaddress import ip_address, ip_network

import pytest
import trustme

from ledger.refusals import Invalid
from ledger.webhooks import posting
from ledger.webhooks.addresses import clean_url, may_reach
from ledger.webhooks.posting import Answer, post
from tests.receivers import Receiver

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.0.1 172.16.0.1 192.0.0.9 192.0.2.1 192.88.99.1
    192.168.1.1 198.18.0.1 224.0.0.1 239.1.1.1 240.0.0.1 255.255.255.255
    :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:0:a00:1 64:ff9b::7f00:1 64:ff9b::a00:1 64:ff9b:1::1 100::1
    2001::1 2001:db8::1 2002:7f00:1::1 3fff::1 fc00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ff0e::1
""".split()  # noqa: SIM905
PUBLIC = ["11.0.0.1", "100.128.0.1", "172.32.0.1", "::ffff:11.0.0.1", "64:ff9b::b00:1", "2400:1::1"]


def test_only_public_addresses_are_judged_reachable():
    assert [each for each in NOT_PUBLIC + PUBLIC if may_reach(ip_address(each))] == PUBLIC


def test_the_operator_allows_networks_one_by_one(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("10.0.0.0/8")]
    allowed = [each for each in NOT_PUBLIC if may_reach(ip_address(each))]
    assert allowed == ["10.1.2.3", "::ffff:10.0.0.1", "64:ff9b::a00:1"]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (" HTTPS://Bot.Test ", "https://bot.test/"),
        ("http://bot.test:8080/a b?群=1&x=%20#top", "http://bot.test:8080/a%20b?%E7%BE%A4=1&x=%20"),
        ("https://河池.test/\r\nX: y\x00", "https://xn--btwvg.test/X:%20y%00"),
    ],
)
def test_an_address_is_stored_as_it_will_be_sent(typed, sent):
    assert clean_url(typed) == sent


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        *[("bad_url", each) for each in ["", "bot.test", "ftp://bot.test", "http://", "http://a:b@bot.test/"]],
        *[("bad_url", f"http://{each}/") for each in ["a b", "a..b", "[::1", "a:0", "a:99999", "a" * 64, "a/\ud800"]],
        *[("address_not_public", f"http://{each}/") for each in ["localhost", "127.0.0.1", "[::1]", "１２７.0.0.1"]],
        ("too_long", "http://bot.test/" + "牛" * 200),
    ],
    ids=ascii,
)
def test_a_bad_address_is_refused_when_typed(code, typed):
    with pytest.raises(Invalid) as refused:
        clean_url(typed)
    assert (refused.value.code, refused.value.at) == (code, ("url",))


@pytest.mark.parametrize("answer", ["127.0.0.1", "::ffff:127.0.0.1"])
def test_a_name_that_leads_to_loopback_is_refused_when_connecting(names, answer):
    names["bot.test"] = [answer]
    with Receiver() as receiver:
        assert post(f"http://bot.test:{receiver.port}/", {}, b"{}") == Answer(fault="address_refused")
    assert receiver.received == []


def test_the_address_that_was_checked_is_the_one_used(receiver, monkeypatch):
    """The name is known only to the stand-in, and only once."""
    answers = [["127.0.0.1"]]
    monkeypatch.setattr(posting, "resolve", lambda host, port: answers.pop())
    monkeypatch.setenv("http_proxy", receiver.url)
    assert post(f"http://bot.test:{receiver.port}/hook?a=1", {}, b"{}") == Answer(204)
    [request] = receiver.received
    assert (request.path, request.headers["Host"]) == ("/hook?a=1", f"bot.test:{receiver.port}")


def test_https_checks_the_certificate_against_the_name(receiver, names, monkeypatch):
    authority, serving = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("bot.test").configure_cert(serving)
    names["other.test"] = names["bot.test"]
    context = posting.tls_context.__wrapped__()
    monkeypatch.setattr(posting, "tls_context", lambda: context)
    with Receiver(serving) as secure:
        assert post(f"https://bot.test:{secure.port}/", {}, b"{}") == Answer(fault="tls")
        authority.configure_trust(context)
        assert post(f"https://other.test:{secure.port}/", {}, b"{}") == Answer(fault="tls")
        assert post(f"https://bot.test:{secure.port}/", {}, b"{}") == Answer(204)
    assert len(secure.received) == 1


def test_a_receiver_that_drips_its_answer_is_cut_off(receiver, monkeypatch):
    def drip(line):
        while line.write(b"H"):
            time.sleep(0.02)

    receiver.script = drip
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 0.3)
    assert post(receiver.url, {}, b"{}") == Answer(fault="timed_out")


def test_each_other_fault_is_named(receiver):
    assert post("http://unknown.test/", {}, b"{}") == Answer(fault="unknown_host")
    receiver.script = lambda line: line.write(b"hello\r\n")
    assert post(receiver.url, {}, b"{}") == Answer(fault="not_http")
    receiver.script = lambda line: None
    assert post(receiver.url, {}, b"{}") == Answer(fault="no_connection")
