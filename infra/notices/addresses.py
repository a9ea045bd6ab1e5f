"""Where a notice may go. Users choose an account at a service; only the operator chooses a host.

An Apprise URL can name any host, file or template in its options. So none is taken as typed: the parts that name an
account are picked out, and the URL is built again from them.
"""

from __future__ import annotations

import base64
import re
import socket
from collections.abc import Callable, Sequence
from typing import Annotated, Literal, NamedTuple, get_args
from urllib.parse import quote, urlsplit

from pydantic import BeforeValidator, SecretStr, StringConstraints
from pydantic_settings import BaseSettings, NoDecode

from kanly.infra.service.denial import Denied

Service = Literal["push", "discord", "slack", "telegram", "ntfy", "email"]
PUSH, NTFY, EMAIL = "push", "ntfy", "email"

_listed = BeforeValidator(
    lambda text: [] if text == "none" else re.findall(r"[^,\s]+", text) if isinstance(text, str) else text
)
_Origin = Annotated[str, StringConstraints(pattern=r"^https?://[a-z0-9.-]+(:[0-9]+)?$")]


class NoticeSettings(BaseSettings):
    """Part of the server's settings."""

    notice_services: Annotated[list[Service], NoDecode, _listed] = list(get_args(Service))
    # The operator's own ntfy or push servers. These alone may have a private address.
    notice_hosts: Annotated[list[_Origin], NoDecode, _listed] = []
    # The operator's mail server, as an Apprise URL with no recipient. Without it there is no email.
    notice_mail: SecretStr | None = None


class Address(NamedTuple):
    """`url` is a secret: whoever has it can post there. `label` is enough to tell it from its owner's others."""

    service: str
    url: str
    label: str


class Undeliverable(Exception):
    """The message is for the receiver's owner, and holds no part of the address.

    `gone` is for good. `rest_ms` is how long the service has asked to be left alone.
    """

    def __init__(self, message: str, gone: bool = False, rest_ms: int = 0) -> None:
        super().__init__(message)
        self.gone, self.rest_ms = gone, rest_ms


class _Chat(NamedTuple):
    origin: str
    typed: str
    url: str
    example: str


_CHATS = {
    "discord": _Chat(
        "https://discord.com",
        r"(?:https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api/webhooks/|discord://)(\d{15,22})/([\w-]{30,100})/?"
        r"(?:\?thread(?:_id)?=(\d{15,22}))?",
        "discord://{}/{}?avatar=no&thread={}",
        "https://discord.com/api/webhooks/ID/TOKEN",
    ),
    "slack": _Chat(
        "https://hooks.slack.com",
        r"(?:https://hooks\.slack\.com/services/|slack://)([A-Z0-9]{6,20})/([A-Z0-9]{6,20})/([A-Za-z0-9]{10,60})/?",
        "slack://{}/{}/{}?image=no&footer=no",
        "https://hooks.slack.com/services/T…/B…/…",
    ),
    "telegram": _Chat(
        "https://api.telegram.org",
        r"(?:tgram://)?(\d{5,16}:[\w-]{20,60})/(-?\d{1,20})/?",
        "tgram://{}/{}",
        "BOT_TOKEN/CHAT_ID",
    ),
    NTFY: _Chat(
        "https://ntfy.sh",
        r"(?:https://ntfy\.sh/|ntfys?://)?([\w-]{1,64})/?",
        "ntfy://{}?mode=cloud&image=no",
        "https://ntfy.sh/TOPIC",
    ),
}
# The push services of Chrome, Firefox, Safari and Edge.
_PUSH_ORIGIN = (
    r"https://(?:fcm\.googleapis\.com|[a-z0-9-]+\.(?:push\.services\.mozilla|push\.apple|notify\.windows)\.com)"
)
_ENDPOINT = r"(https?://[a-z0-9.:-]+)/[\w.~%:/?=&+-]{1,1500}"
_MAILBOX = r"[\w.+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"


def _resolve(host: str) -> Sequence[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, 443, type=socket.SOCK_STREAM)]


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.ASCII)


class Addresses:
    def __init__(self, settings: NoticeSettings, resolve: Callable[[str], Sequence[str]] = _resolve) -> None:
        self._settings, self._resolve = settings, resolve
        self.services: list[str] = [each for each in settings.notice_services if each != EMAIL or settings.notice_mail]

    def read(self, service: str, typed: str, keys: Sequence[str] = ()) -> Address:
        """What a user pasted, or a browser's push endpoint with its two keys. Nothing is looked up or called."""
        if service not in self.services:
            raise Denied(422, "service_not_allowed", f"This server sends no notices by {service}.")
        if service == PUSH:
            return self._push(typed, keys)
        if service == EMAIL:
            if not _match(_MAILBOX, typed):
                raise Denied(422, "bad_address", "That is not an email address.")
            return Address(EMAIL, typed, typed)
        chat = _CHATS[service]
        if found := _match(chat.typed, typed):
            return Address(service, chat.url.format(*found.groups("")).removesuffix("&thread="), f"…{typed[-4:]}")
        origin, _, topic = typed.rpartition("/")
        if service == NTFY and origin in self._settings.notice_hosts and _match(r"[\w-]{1,64}", topic):
            url = f"{origin.replace('http', 'ntfy', 1)}/{topic}?mode=private&image=no"
            return Address(NTFY, url, f"…{topic[-4:]}")
        raise Denied(422, "bad_address", f"An address at {service.title()} looks like {chat.example}.")

    def cleared(self, service: str, url: str) -> str:
        """The URL to send to, if the settings still allow it and its host has only public addresses."""
        from apprise.utils.http import is_public_ip_address

        if service not in self.services:
            raise Undeliverable("This server no longer sends notices this way.")
        if service == EMAIL and self._settings.notice_mail:
            server = self._settings.notice_mail.get_secret_value()
            return f"{server}{'&' if '?' in server else '?'}to={quote(url)}"
        if service == PUSH or "mode=private" in url:
            parts = urlsplit(url)
            origin = f"{parts.scheme.replace('ntfy', 'http')}://{parts.netloc}"
            if origin in self._settings.notice_hosts:
                return url
            if not _match(_PUSH_ORIGIN, origin):
                raise Undeliverable("This server no longer sends notices to that host.")
        else:
            origin = _CHATS[service].origin
        try:
            found = self._resolve(origin.removeprefix("https://"))
        except OSError:
            raise Undeliverable("The service's host could not be found.") from None
        if not all(map(is_public_ip_address, found)):
            raise Undeliverable("The service's host has a private address.")
        return url

    def _push(self, endpoint: str, keys: Sequence[str]) -> Address:
        found = _match(_ENDPOINT, endpoint)
        if not found or not (found[1] in self._settings.notice_hosts or _match(_PUSH_ORIGIN, found[1])):
            raise Denied(422, "bad_address", "This server does not know that browser's push service.")
        if [_bytes_in(key) for key in keys] != [65, 16]:
            raise Denied(422, "bad_address", "A push subscription needs its keys `p256dh` and `auth`.")
        return Address(PUSH, "#".join([endpoint, *keys]), f"…{endpoint[-6:]}")


def _bytes_in(key: str) -> int:
    whole = _match(r"(?:[\w-]{4})*[\w-]{2,3}={0,2}", key)
    return len(base64.urlsafe_b64decode(key + "==")) if whole else 0
