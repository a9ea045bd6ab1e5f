"""The judge's routes that take an export as their body."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from kanly.infra.http.access import Judge, Serving
from kanly.infra.http.guard import read_body
from kanly.infra.http.judge import AUDITOR, STRICT, Links
from kanly.infra.http.wire import reply, returns
from kanly.infra.judging import exports
from kanly.infra.judging.audits import Imported, audit_file, import_file
from kanly.projections.audit import Audit

router = APIRouter(tags=["Judge"], dependencies=STRICT)

AUDIT, IMPORT = PATHS = "/api/audit", "/api/import"
UPLOAD_SECONDS = 120

# Declared by hand, because FastAPI reads a body that it knows of before it checks a credential.
_EXPORT_BODY = {
    "requestBody": {
        "description": f"An export, as it was saved: at most {exports.SIZE_LIMIT // exports.MEGABYTE} MB.",
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


async def _uploaded(_: Judge, request: Request) -> exports.ExportFile:
    content = await read_body(request, exports.SIZE_LIMIT, UPLOAD_SECONDS)
    return await asyncio.wrap_future(AUDITOR.submit(exports.parse_export, "The export", content))


Uploaded = Annotated[exports.ExportFile, Depends(_uploaded)]


@router.post(AUDIT, responses=returns(Audit), openapi_extra=_EXPORT_BODY)
async def audit_export(file: Uploaded, link: Links = None) -> Response:
    """Audit an export. Nothing is stored."""
    return reply(await asyncio.wrap_future(AUDITOR.submit(audit_file, file, link or ())))


@router.post(IMPORT, responses=returns(Imported), openapi_extra=_EXPORT_BODY)
async def import_export(file: Uploaded, service: Serving) -> Response:
    """Audit an export and store it, whole or not at all. Importing it twice changes nothing."""
    return reply(await asyncio.wrap_future(AUDITOR.submit(import_file, service.store, file)))
