"""The judge's routes that take an export as their body."""

from __future__ import annotations

from collections.abc import AsyncIterator
from tempfile import TemporaryFile
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from kanly.infra.http.access import Serving
from kanly.infra.http.guard import body_chunks
from kanly.infra.http.judge import Links
from kanly.infra.http.reviews import STRICT, JudgesTicket
from kanly.infra.http.wire import reply, returns
from kanly.infra.judging.audits import Imported, auditing_file, importing
from kanly.infra.judging.exports import MEGABYTE, ExportFile
from kanly.projections.audit import Audit

router = APIRouter(tags=["Judge"], dependencies=STRICT)

AUDIT, IMPORT = PATHS = "/api/audit", "/api/import"
LARGEST_UPLOAD = 1024 * MEGABYTE
UPLOAD_SECONDS = 1800

# Declared by hand, because FastAPI reads a body that it knows of before it checks a credential.
_EXPORT_BODY = {
    "requestBody": {
        "description": f"An export, as it was saved: at most {LARGEST_UPLOAD // MEGABYTE:,} MB.",
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


async def _uploaded(ticket: JudgesTicket, request: Request) -> AsyncIterator[ExportFile]:
    with TemporaryFile() as content:
        async for chunk in body_chunks(request, LARGEST_UPLOAD, UPLOAD_SECONDS):
            content.write(chunk)
        content.seek(0)
        yield await ticket.run(lambda: ExportFile("The export", content))


Uploaded = Annotated[ExportFile, Depends(_uploaded)]


@router.post(AUDIT, responses=returns(Audit), openapi_extra=_EXPORT_BODY)
async def audit_export(ticket: JudgesTicket, file: Uploaded, link: Links = None) -> Response:
    """Audit an export. Nothing is stored."""
    return reply(await ticket.finish(auditing_file(file, link or ())))


@router.post(IMPORT, responses=returns(Imported), openapi_extra=_EXPORT_BODY)
async def import_export(ticket: JudgesTicket, file: Uploaded, service: Serving) -> Response:
    """Audit an export and store it, whole or not at all. Importing it twice changes nothing."""
    return reply(await ticket.finish(importing(service.store, file)))
