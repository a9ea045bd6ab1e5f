"""Handing one notice to one service. Both libraries are imported on first use, as they are slow to load."""

from __future__ import annotations

import json
import logging
from base64 import urlsafe_b64encode
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

from kanly.infra.notices.addresses import PUSH, Addresses, Undeliverable
from kanly.infra.store.sql import Database

TIMEOUT_SECONDS = 10
# A push service keeps a notice this long for a device that is off.
KEPT_SECONDS = 3 * 24 * 3600
# Players' words reach a channel in deals and titles. They must not call everyone, or dress up a link.
_INERT = str.maketrans({"@": "@\u200b", "<": "(", ">": ")", "[": "(", "]": ")"})

# Its warnings quote the address.
logging.getLogger("apprise").disabled = True


class Notice(NamedTuple):
    """`path` is the page that it leads to. A later notice with the same `topic` takes an unread one's place."""

    title: str
    body: str
    path: str = "/#/notices"
    topic: str = "kanly"


class Sender:
    def __init__(self, db: Database, addresses: Addresses) -> None:
        self._db, self._addresses = db, addresses

    def send(self, service: str, url: str, site: str, notice: Notice) -> None:
        """Raises Undeliverable. `site` is the server's address as the receiver's owner knows it."""
        url = self._addresses.cleared(service, url)
        (self._push if service == PUSH else _through_apprise)(url, site, notice)

    @cached_property
    def _private_key(self) -> str:
        """One for the whole database, as a browser's subscription is bound to it."""
        from cryptography.hazmat.primitives.asymmetric import ec

        number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
        with self._db.write() as tx:
            tx.rows(
                "INSERT INTO kanly_notice_keys VALUES ('vapid', ?) ON CONFLICT DO NOTHING", [_text(number.to_bytes(32))]
            )
            return str(tx.value("SELECT secret FROM kanly_notice_keys WHERE name = 'vapid'"))

    @cached_property
    def public_key(self) -> str:
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
        from py_vapid import Vapid

        key = Vapid.from_string(self._private_key).public_key
        return _text(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    def _push(self, url: str, site: str, notice: Notice) -> None:
        import pywebpush
        import requests

        endpoint, p256dh, auth = url.split("#")
        with requests.Session() as session:
            session.max_redirects = 0
            try:
                pywebpush.webpush(
                    {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}},
                    json.dumps(notice._asdict(), ensure_ascii=False).encode(),
                    vapid_private_key=self._private_key,
                    vapid_claims={"sub": _contact(site)},
                    ttl=KEPT_SECONDS,
                    timeout=TIMEOUT_SECONDS,
                    headers={"Urgency": "high"},
                    requests_session=session,
                )
            except pywebpush.WebPushException as error:
                status, rest = error.status_code, _rest_ms(error.retry_after)
                raise Undeliverable(f"The push service answered {status}.", status in (404, 410), rest) from None
            except requests.RequestException:
                raise Undeliverable("The push service could not be reached.") from None
            except ValueError:
                raise Undeliverable("The subscription's key is not a key.", gone=True) from None


def _through_apprise(url: str, site: str, notice: Notice) -> None:
    import apprise

    asset = apprise.AppriseAsset(
        app_id="kanly", app_desc="kanly", app_url="", image_url_mask="", image_url_logo="", http_redirects=False
    )
    asset.async_mode = False
    receiver = apprise.Apprise(asset=asset)
    receiver.add(f"{url}{'&' if '?' in url else '?'}cto={TIMEOUT_SECONDS}&rto={TIMEOUT_SECONDS}")
    body = notice.body.translate(_INERT) + (f"\n{site}{notice.path}" if notice.path else "")
    if not receiver.notify(body, notice.title.translate(_INERT), body_format=apprise.NotifyFormat.TEXT):
        raise Undeliverable("The service refused the notice, or could not be reached.")


def _rest_ms(retry_after: str | None) -> int:
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

    try:
        return round(1000 * Retry().parse_retry_after(retry_after or "0"))
    except InvalidHeader:
        return 0


def _contact(site: str) -> str:
    """Push services want an https address of the sender, with a domain and no port."""
    host = urlsplit(site).hostname or ""
    return f"https://{host if '.' in host else 'kanly.invalid'}"


def _text(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
