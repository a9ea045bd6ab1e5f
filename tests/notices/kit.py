"""A receiver on loopback that stands for every service, and the means to let time pass."""

import base64
import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.service.kit import ok

ALWAYS_UP = 10**12


class Posted(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        posted = Posted(self.path, {k.lower(): v for k, v in self.headers.items()}, self.rfile.read(self._length()))
        status, headers = self.server.answer(posted)
        if status < 300:
            self.server.posts.append(posted)
        self.server.calls.append(self.path)
        # Slack answers "ok", and Telegram JSON.
        body = b"ok" if "slack" in self.path else b'{"ok": true}'
        self.send_response(status)
        for header in {**headers, "Content-Length": len(body)}.items():
            self.send_header(*map(str, header))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def _length(self):
        return int(self.headers.get("Content-Length", 0))

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.posts, self.calls = f"http://127.0.0.1:{self.server_port}", [], []
        self.answer = lambda posted: (200, {})

    def take(self, topic):
        """The messages that have come for an ntfy topic since it was last asked."""
        mine = [each for each in self.posts if each.path == "/" and each.json["topic"] == topic]
        for each in mine:  # One by one, as another may be coming in.
            self.posts.remove(each)
        return [each.json["message"] for each in mine]


@contextmanager
def receiver():
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Browser:
    """The keys of a push subscription, which alone can read what is pushed."""

    def __init__(self):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {name: text(raw) for name, raw in (("p256dh", public), ("auth", self._auth))}

    def read(self, posted):
        return json.loads(http_ece.decrypt(posted.body, private_key=self._key, auth_secret=self._auth))


def text(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def add(site, token, service, address, **more):
    return site.post("/api/notices", headers=bearer(token), json={"service": service, "address": address, **more})


def listed(site, token):
    return ok(site.get("/api/notices", headers=bearer(token)))


def deliver(site):
    site.portal.call(site.service.post.settle)


def listen(site, inbox, token, topic):
    """Have a token's notices sent to a topic, and read past the greeting."""
    ok(add(site, token, "ntfy", f"{inbox.url}/{topic}"))
    deliver(site)
    assert "will come here" in inbox.take(topic)[0]
