"""Users cannot make the server call anywhere they like. Nothing here is looked up or connected to."""

import pytest

from kanly.infra.notices.addresses import Addresses, Undeliverable
from kanly.infra.service.denial import Denied
from kanly.infra.settings import Settings
from tests.notices.kit import Browser

HOOK = f"{'1' * 18}/{'t' * 68}"
KEYS = list(Browser().keys.values())
PUBLIC = "93.184.215.14"


def addresses(found=(PUBLIC,), **settings):
    return Addresses(Settings(**settings), resolve=lambda host: found)


@pytest.mark.parametrize(
    ("service", "typed", "url"),
    [
        ("discord", f"https://discord.com/api/webhooks/{HOOK}", f"discord://{HOOK}?avatar=no"),
        ("discord", f"discord://{HOOK}?thread={'2' * 18}", f"discord://{HOOK}?avatar=no&thread={'2' * 18}"),
        ("telegram", f"123456:{'a' * 35}/-100123", f"tgram://123456:{'a' * 35}/-100123"),
        ("ntfy", "https://ntfy.sh/spice-must-flow", "ntfy://spice-must-flow?mode=cloud&image=no"),
        ("ntfy", "localhost", "ntfy://localhost?mode=cloud&image=no"),
    ],
)
def test_what_a_service_gives_out_is_taken_as_it_is_pasted(service, typed, url):
    address = addresses().read(service, typed)
    assert (address.url, addresses().cleared(service, url)) == (url, url)
    assert len(address.label) <= 5


@pytest.mark.parametrize(
    ("service", "typed"),
    [
        ("discord", f"https://discord.com.example.org/api/webhooks/{HOOK}"),
        ("discord", f"https://discord.com@example.org/api/webhooks/{HOOK}"),
        ("discord", f"discord://{HOOK}?template=notes.txt"),
        ("discord", f"discord://{HOOK}?redirect=yes"),
        ("discord", f"discord://{HOOK} json://example.org"),
        ("discord", f"discord://{HOOK}\n"),
        ("slack", "json://example.org"),
        ("telegram", f"123456:{'a' * 35}/1/../2"),
        ("ntfy", "ntfy://example.org/topic"),
        ("ntfy", "http://127.0.0.1/topic"),
        ("ntfy", "ntfy://topic?attach=https://example.org"),
        ("ntfy", "topic,other"),
        ("push", "https://example.org/send/1"),
        ("push", "http://fcm.googleapis.com/send/1"),
        ("push", "https://fcm.googleapis.com:8443/send/1"),
        ("push", "https://fcm.googleapis.com.example.org/send/1"),
        ("push", "https://fcm.googleapis.com@example.org/send/1"),
        ("push", "https://example.org\\.push.apple.com/1"),
        ("push", "https://[::1]/send/1"),
        ("email", "paul@example.org,leto@example.org"),
        ("email", "paul@example.org&smtp=example.org"),
        ("email", "paul@example.org\r\nBcc: leto@example.org"),
    ],
)
def test_no_other_host_and_no_option_gets_in(service, typed):
    with pytest.raises(Denied) as refused:
        addresses(notice_mail="mailtos://example.org").read(service, typed, KEYS)
    assert refused.value.code == "bad_address"


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA=",
        "https://web.push.apple.com/QGu",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2bY",
    ],
)
def test_each_browsers_push_service_is_known(endpoint):
    assert addresses().cleared("push", addresses().read("push", endpoint, KEYS).url).startswith(endpoint)
    with pytest.raises(Denied, match="keys"):
        addresses().read("push", endpoint, [KEYS[0], "short"])


@pytest.mark.parametrize("private", ["127.0.0.1", "10.1.2.3", "169.254.0.9", "100.64.0.1", "::1", "::ffff:10.0.0.1"])
def test_a_public_service_that_resolves_to_a_private_address_is_not_called(private):
    with pytest.raises(Undeliverable, match="private address"):
        addresses([PUBLIC, private]).cleared("discord", f"discord://{HOOK}")


def test_the_operator_says_which_services_and_hosts_and_can_take_them_back(monkeypatch):
    assert addresses().services == ["push", "discord", "slack", "telegram", "ntfy"]
    monkeypatch.setenv("KANLY_NOTICE_SERVICES", "ntfy, push")
    own = addresses(["10.1.2.3"], notice_hosts=["https://ntfy.example.org"])
    with pytest.raises(Denied, match="no notices by discord"):
        own.read("discord", f"discord://{HOOK}")
    url = own.read("ntfy", "https://ntfy.example.org/topic").url
    assert own.cleared("ntfy", url).startswith("ntfys://ntfy.example.org/topic")
    with pytest.raises(Undeliverable, match="that host"):
        addresses().cleared("ntfy", url)
    monkeypatch.setenv("KANLY_NOTICE_SERVICES", "none")
    assert addresses().services == []
