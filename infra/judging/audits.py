"""Auditing a stored game or a file, and importing a file that passes."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING
from uuid import UUID

from msgspec import Struct

from kanly.domain.steps import Step, split_line
from kanly.infra.judging.case import has_lost_its_end
from kanly.infra.judging.lookup import BadInput
from kanly.infra.judging.parts import STEPS_A_PART, InParts, finished, length_of, pages
from kanly.infra.stamps import rules_digest
from kanly.infra.store import Store
from kanly.infra.store.holds import holding, releasing
from kanly.infra.store.words import Salted, salted
from kanly.projections.audit import ALTERED, INCOMPLETE, Audit, Auditor, Claim

if TYPE_CHECKING:
    from kanly.infra.judging.exports import ExportFile

_DIGEST = re.compile(b'"([0-9a-f]{64})"')


class Imported(Struct):
    """A game that is `held` stands still until a judge resumes it."""

    game: UUID
    steps: int
    added: int
    verdict: str
    held: bool


def audit_game(store: Store, game: UUID, links: Collection[str] = ()) -> Audit:
    return finished(auditing_game(store, game, links))


def audit_file(file: ExportFile, links: Collection[str] = ()) -> Audit:
    return finished(auditing_file(file, links))


def import_file(store: Store, file: ExportFile) -> Imported:
    return finished(importing(store, file))


def auditing_game(store: Store, game: UUID, links: Collection[str] = ()) -> InParts[Audit]:
    last = length_of(store, game)
    claims = (split_line(line) for page in pages(store, game, last) for _, line in page)
    report = yield from _auditing(Auditor(game, rules_digest(), _kept(links)), claims, whole=True)
    if report.steps == last and has_lost_its_end(store, game):
        lost = report.steps + 1
        report.found(ALTERED, lost, f"Step {lost} is missing: the database had it, and has lost it.")
    return report


def auditing_file(file: ExportFile, links: Collection[str] = ()) -> InParts[Audit]:
    header = file.header
    report = yield from _auditing(Auditor(header.game, rules_digest(), _kept(links), header.commitment), file.claims())
    if report.verdict != ALTERED:
        _check_header(file, report)
    if report.verdict == INCOMPLETE and header.steps > report.steps:
        report.reason += f" The file was cut short: its header counts {header.steps:,} steps."
    if report.step and (line := file.line_of(report.step)):
        report.line, report.reason = line, f"{report.reason} See line {line}."
    return report


def importing(store: Store, file: ExportFile) -> InParts[Imported]:
    """All or nothing. A later export of a game that is already here adds just the steps that are new."""
    report, game = (yield from auditing_file(file)), file.header.game
    if report.verdict == ALTERED:
        raise BadInput(f"{file.name} was altered, so nothing was imported. {report.reason}")
    if report.steps != file.header.steps:
        last = file.cut_at or max(file.lines, default=1)
        raise BadInput(
            f"{file.name} stops at line {last}, after {report.steps:,} of its {file.header.steps:,} steps,"
            " so nothing was imported."
        )
    steps = [Step.read(game, number, *claim) for number, claim in enumerate(file.read, 1)]
    stored = store.lines(game)
    for step, (number, line) in zip(steps, stored, strict=False):
        if step.line() != line:
            raise BadInput(
                f"{file.name}, line {file.line_of(step.body.number)}: game {game} is here already, with another"
                f" step {number}. Nothing was imported."
            )
    # Words come only with new steps, so that importing a file again does not bring back what was erased.
    new = steps[len(stored) :]
    if new:
        said = {digest for step in new for digest in _DIGEST.findall(step.written)}
        words = [each.kept_for(game) for each in _words(file) if each.digest.encode() in said]
        with store.db.patience.extended():
            store.save(*new, also=[*words, releasing(game) if report.finished else holding(game)])
    return Imported(game, max(len(steps), len(stored)), len(new), report.verdict, store.is_held(game))


def _auditing(auditor: Auditor, claims: Iterable[Claim], whole: bool = False) -> InParts[Audit]:
    for number, claim in enumerate(claims, 1):
        if not auditor.believes(claim):
            break
        if number % STEPS_A_PART == 0:
            yield
    return auditor.verdict(whole)


def _check_header(file: ExportFile, report: Audit) -> None:
    if report.steps > file.header.steps or (report.finished and report.steps < file.header.steps):
        report.found(ALTERED, None, f"The header counts {file.header.steps:,} steps; there are {report.steps:,}.")
    if report.finished and file.cut_at:
        report.found(ALTERED, report.steps + 1, "Something follows the end of the game.")
    for each in _words(file):
        if salted(each.words, each.salt) != each:
            holders = (n for n, (_, written) in enumerate(file.read, 1) if each.digest.encode() in written)
            report.found(ALTERED, next(holders, None), "The header gives other words than those that were hashed.")
            return


def _words(file: ExportFile) -> list[Salted]:
    return [Salted(digest, kept.salt, kept.words) for digest, kept in file.header.words.items()]


def _kept(links: Collection[str]) -> list[str]:
    kept = [link.strip().lower() for link in links]
    if bad := [link for link in kept if not re.fullmatch("[0-9a-f]{64}", link)]:
        raise BadInput(f"A link is 64 hexadecimal digits, and {bad[0][:70]!r} is not.")
    return kept
