"""What each service is sent. Its host is replaced by a receiver on loopback."""

import base64
import json
import re
import socketserver
import threading
from email.utils import formatdate

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from py_vapid import Vapid02

from kanly.infra.notices.addresses import Addresses, Undeliverable
from kanly.infra.notices.sending import Notice, Sender
from kanly.infra.notices.writing import LONGEST_POST
from kanly.infra.settings import Settings
from tests.notices.kit import Browser, add, bearer, deliver, listed
from tests.service import kit
from tests.service.kit import ok, open_table, refusal

SITE = "https://dune.example.org"
RUDE = "@everyone <!channel> <b>[spice](https://example.org)"
LONGEST = Notice("t" * 120, (RUDE + "é" * 500).ljust(LONGEST_POST - 400, "x"), "/#/game/" + "0" * 36)


@pytest.fixture
def send(inbox, monkeypatch):
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"{inbox.url}/discord")
    monkeypatch.setattr(NotifySlack, "webhook_url", f"{inbox.url}/slack")
    monkeypatch.setattr(NotifyTelegram, "notify_url", f"{inbox.url}/bot")
    addresses = Addresses(Settings(), resolve=lambda host: ["93.184.215.14"])
    return lambda service, typed: Sender(None, addresses).send(
        service, addresses.read(service, typed).url, SITE, LONGEST
    )


@pytest.mark.parametrize(
    ("service", "typed", "path", "text_of", "limit"),
    [
        ("discord", f"discord://{'1' * 18}/{'t' * 68}", f"/discord/{'1' * 18}/", lambda p: p["content"], 2000),
        (
            "slack",
            f"slack://T0000001/B0000001/{'s' * 24}",
            "/slack/T0000001/",
            lambda p: p["attachments"][0]["text"],
            4000,
        ),
        ("telegram", f"123456:{'a' * 35}/42", f"/bot123456:{'a' * 35}/sendMessage", lambda p: p["text"], 4096),
    ],
)
def test_the_longest_notice_is_one_post_within_the_limit_and_calls_nobody(
    inbox, send, service, typed, path, text_of, limit
):
    send(service, typed)
    (posted,) = inbox.posts
    text = text_of(posted.json)
    assert posted.path.startswith(path) and len(text) <= limit and SITE + LONGEST.path in text
    assert not re.search(r"@everyone|<!channel>|<b>.spice|\]\(", text)


def test_the_longest_notice_fits_ntfy(inbox, send):
    send("ntfy", f"{inbox.url}/topic")
    (message,) = inbox.take("topic")
    assert len(message.encode()) <= 4096 and message.endswith(LONGEST.path)


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed(inbox, send, one_site, status):
    inbox.answer = lambda posted: (status, {"Location": f"{inbox.url}/elsewhere"})
    with pytest.raises(Undeliverable):
        send("discord", f"discord://{'1' * 18}/{'t' * 68}")
    _, ecaz, _ = open_table(one_site, "ecaz", "guild")
    ok(add(one_site, ecaz.token, "push", f"{inbox.url}/push", keys=Browser().keys))
    ok(add(one_site, ecaz.token, "ntfy", f"{inbox.url}/topic"))
    deliver(one_site)
    assert len(inbox.calls) == 3 and "/elsewhere" not in inbox.calls


def test_a_push_is_signed_and_only_the_browser_can_read_it(site, inbox, clock):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    browser = Browser()
    key = ok(add(site, ecaz.token, "push", f"{inbox.url}/push/1", keys=browser.keys))["push_key"]
    deliver(site)
    clock.tick(60)
    deliver(site)
    _, posted = inbox.posts
    notice = browser.read(posted)
    assert (notice["body"], notice["path"]) == ("Your move (setup).", f"/#/game/{ecaz.game}")
    assert (posted.headers["content-encoding"], int(posted.headers["ttl"])) == ("aes128gcm", 3 * 24 * 3600)
    signed = posted.headers["authorization"]
    claims = json.loads(base64.urlsafe_b64decode(signed.split(".")[1] + "=="))
    assert Vapid02.verify(signed) and signed.endswith(f"k={key}")
    assert claims["aud"] == inbox.url and 0 < claims["exp"] - clock().timestamp() <= 24 * 3600

    inbox.answer = lambda posted: (410, {})
    receiver = listed(site, ecaz.token)["receivers"][0]["receiver"]
    ok(site.post(f"/api/notices/{receiver}/test", headers=bearer(ecaz.token)))
    deliver(site)
    assert listed(site, ecaz.token)["receivers"] == []


@pytest.mark.parametrize(
    ("retry_after", "seconds"), [("600", 600), ("a date", 900), ("1", 30), ("soon", 30), ("9" * 30, 3600)]
)
def test_a_busy_push_service_is_left_alone_for_as_long_as_it_asks(one_site, inbox, clock, retry_after, seconds):
    header = formatdate(clock().timestamp() + seconds, usegmt=True) if retry_after == "a date" else retry_after
    inbox.answer = lambda posted: (429, {"Retry-After": header})
    _, ecaz, _ = open_table(one_site, "ecaz", "guild")
    ok(add(one_site, ecaz.token, "push", f"{inbox.url}/push/1", keys=Browser().keys))
    for wait, calls in ((0, 1), (seconds - 5, 1), (10, 2)):
        clock.tick(wait)
        deliver(one_site)
        assert len(inbox.calls) == calls


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"RCPT"):
                self.server.to.append(line.decode().partition(":")[2].strip())
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.mails.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


def test_a_mailbox_gets_nothing_but_a_code_until_it_is_confirmed(tmp_path, clock, monkeypatch):
    from email import message_from_bytes, policy

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Smtp) as smtp:
        smtp.to, smtp.mails = [], []
        threading.Thread(target=smtp.serve_forever, args=[0.02], daemon=True).start()
        port = smtp.server_address[1]
        monkeypatch.setenv("KANLY_NOTICE_MAIL", f"mailto://example.org:{port}?smtp=127.0.0.1&from=kanly@example.org")

        def mails(seconds):
            deliver(site)
            clock.tick(seconds)
            deliver(site)
            return [message_from_bytes(each, policy=policy.default).get_body().get_content() for each in smtp.mails]

        with kit.site(str(tmp_path / "kanly.db"), 10**12) as site:
            _, ecaz, _ = open_table(site, "ecaz", "guild")
            (receiver,) = ok(add(site, ecaz.token, "email", "paul+dune@example.org"))["receivers"]
            (greeting,) = mails(600)
            path, headers = f"/api/notices/{receiver['receiver']}", bearer(ecaz.token)
            assert refusal(site.post(f"{path}/confirm", headers=headers, json={"code": "é"})) == (403, "wrong_code")
            ok(site.post(f"{path}/confirm", headers=headers, json={"code": re.search(r"code (\w+)", greeting)[1]}))
            assert "Your move" in mails(60)[1]
            assert smtp.to == ["<paul+dune@example.org>"] * 2
            tries = [site.post(f"{path}/test", headers=headers).status_code for _ in range(3)]
            assert tries == [200, 200, 429]
        smtp.shutdown()
