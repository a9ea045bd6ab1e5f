"""Routes for saying where notices go."""

from __future__ import annotations

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response
from msgspec import Struct
from pydantic import BaseModel, ConfigDict, StringConstraints

from kanly.infra.http.access import Serving, Token
from kanly.infra.http.guard import Allowance, address_of
from kanly.infra.http.wire import reply, returns
from kanly.infra.notices import receivers
from kanly.infra.notices.addresses import EMAIL, PUSH, Service
from kanly.infra.notices.receivers import Receiver
from kanly.infra.service.credentials import HOST, PERSON, SEAT, Caller, unknown_token
from kanly.infra.service.denial import Denied

router = APIRouter(prefix="/api/notices", tags=["Notices"])

_Short = Annotated[str, StringConstraints(max_length=100)]


class Greetings:
    """A greeting is the one message that a stranger can cause, so each sender and each mailbox has a limit."""

    def __init__(self) -> None:
        self.by_sender = Allowance(60 / 3600, 60, "One address can add or test 60 receivers an hour.")
        self.by_mailbox = Allowance(1 / 3600, 3, "That mailbox has been written to enough for now. Try in an hour.")


class PushKeys(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    p256dh: _Short
    auth: _Short


class NewReceiver(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, json_schema_extra={"example": {"service": "ntfy", "address": "my-own-topic"}}
    )

    service: Service
    address: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
    keys: PushKeys | None = None


class Confirmation(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    code: _Short


class Notices(Struct):
    """`push_key` is the server's VAPID key. `channel` says whether this token's table posts its log somewhere."""

    services: list[str]
    push_key: str | None
    receivers: list[Receiver]
    channel: bool


async def _owner(
    service: Serving,
    token: Token,
    player: Annotated[str | None, Header(alias="Kanly-Player", description="A person's sign-in token.")] = None,
) -> Caller:
    """A person, a seat, or a host for the table's channel."""
    if not (token := token or player):
        raise Denied(401, "token_needed", "You are not signed in.")
    if not service.is_judge(token):
        if (caller := await service.holder(token)) is None:
            raise unknown_token()
        # What a person's pass added would outlive the sign-in link that it came from.
        if caller.role in (PERSON, HOST) or (caller.role == SEAT and not caller.via):
            return caller
    raise Denied(403, "wrong_token", "This takes a person's sign-in token, a seat's own token or the host's.")


Owner = Annotated[Caller, Depends(_owner)]


async def _owned(service: Serving, owner: Owner, receiver: str) -> Receiver:
    for each in await asyncio.to_thread(receivers.owned_by, service.store, owner):
        if each.receiver == receiver:
            return each
    raise Denied(404, "unknown_receiver", "You have no such receiver.")


Owned = Annotated[Receiver, Depends(_owned)]


@router.get("", responses=returns(Notices))
def list_receivers(service: Serving, owner: Owner) -> Response:
    """Where your notices go. A sign-in token covers all a person's games, and the host's the table's public log."""
    services = [each for each in service.post.addresses.services if owner.role != HOST or each not in (PUSH, EMAIL)]
    key = service.post.sender.public_key if PUSH in services else None
    channel = owner.role != PERSON and receivers.has_channel(service.store, owner.game)
    return reply(Notices(services, key, receivers.owned_by(service.store, owner), channel))


@router.post("", responses=returns(Notices))
async def add_receiver(request: Request, service: Serving, owner: Owner, body: NewReceiver) -> Response:
    """Send notices to a browser, a chat or a mailbox as well. It gets a greeting at once; a mailbox's has a code."""
    if owner.role == HOST and body.service in (PUSH, EMAIL):
        raise Denied(422, "service_not_allowed", "A table's log goes to a chat's channel.")
    keys = [body.keys.p256dh, body.keys.auth] if body.keys else []
    address = service.post.addresses.read(body.service, body.address, keys)
    _count_a_greeting(request, address.service, address.label)
    await asyncio.to_thread(service.post.subscribe, owner, address, _site_of(request))
    return await asyncio.to_thread(list_receivers, service, owner)


@router.post("/{receiver}/confirm", responses=returns(Notices))
def confirm_receiver(service: Serving, owner: Owner, owned: Owned, body: Confirmation) -> Response:
    """Show that a mailbox is yours, with the code that was sent to it."""
    service.post.confirm(owner, owned.receiver, body.code)
    return list_receivers(service, owner)


@router.post("/{receiver}/test", responses=returns(Notices))
async def try_receiver(request: Request, service: Serving, owner: Owner, owned: Owned) -> Response:
    """Send the greeting again. This also starts a receiver that was given up after three days of failures."""
    _count_a_greeting(request, owned.service, owned.label)
    await asyncio.to_thread(service.post.test, owned.receiver)
    return await asyncio.to_thread(list_receivers, service, owner)


@router.delete("/{receiver}", responses=returns(Notices))
def remove_receiver(service: Serving, owner: Owner, owned: Owned) -> Response:
    """Send nothing more there, and forget the address."""
    with service.store.db.write() as tx:
        receivers.remove(tx, owned.receiver)
    return list_receivers(service, owner)


def _count_a_greeting(request: Request, service: str, label: str) -> None:
    greetings: Greetings = request.app.state.greetings
    greetings.by_sender.spend(address_of(request.scope))
    if service == EMAIL:
        greetings.by_mailbox.spend(re.sub(r"\+.*(?=@)", "", label.lower()))


def _site_of(request: Request) -> str:
    """A browser knows the server's address better than a server behind a proxy does."""
    for site in (request.headers.get("origin", ""), str(request.base_url).rstrip("/")):
        if re.fullmatch(r"https?://[A-Za-z0-9.:\[\]-]{1,100}", site):
            return site
    return ""
