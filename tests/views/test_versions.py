"""A database keeps a read model's rows until its version changes, so a change to them must raise it."""

import lzma
from hashlib import sha256
from uuid import UUID

import msgspec
import pytest

from kanly.domain.record import State
from kanly.domain.steps import Step, canonical, split_line
from kanly.infra.history import HISTORY
from kanly.infra.service.directory import TABLES
from kanly.projections import versions
from kanly.projections.directory import Entry
from kanly.projections.seat.view_types import SeatView
from tests.released.corpus import FOLDERS


def released_games():
    for path in sorted(FOLDERS[0].glob("export-*.jsonl.xz")):
        header, *lines = lzma.decompress(path.read_bytes()).splitlines()
        game, lines = UUID(msgspec.json.decode(header)["game"]), [line for line in lines if line.startswith(b'{"link"')]
        yield [Step.read(game, number, *split_line(line)) for number, line in enumerate(lines, 1)]


def shapes(*types):
    """Less their prose."""
    _, found = msgspec.json.schema_components(types)
    return {name: {key: each for key, each in shape.items() if key != "description"} for name, shape in found.items()}


def digest(model, types):
    found = sha256(
        canonical(
            [
                shapes(*types),
                [(t.name, [*t.columns.items()], t.key, t.indexes, t.repeated, t.joined_by) for t in model.tables],
            ]
        )
    )
    for steps in released_games():
        projector = model.projector(steps[0].originator_id)
        for step in steps:
            projector.add(step)
            if step.body.number % 25 == 0 or step is steps[-1]:
                found.update(canonical(dict(projector.take())))
    return found.hexdigest()[:12]


@pytest.mark.parametrize(
    ("model", "name", "types"), [(TABLES, "VIEWS", (SeatView, Entry, State)), (HISTORY, "HISTORY", ())]
)
def test_a_changed_view_or_table_has_a_new_version(model, name, types, monkeypatch):
    # A snapshot's seal names the version.
    monkeypatch.setattr("kanly.projections.snapshots.VIEWS", 0)
    today, digests = digest(model, types), getattr(versions, f"{name}_DIGESTS")
    assert today == digests[-1], f'add the line "{today}", to {name}_DIGESTS in projections/versions.py'
    assert model.version == len(digests)
