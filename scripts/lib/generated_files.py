"""The list of rulings, the references of events and tables, the feed's types, and the golden playthroughs."""

from pathlib import Path
from tempfile import TemporaryDirectory

from kanly.infra.history.reference import events_page, with_tables
from kanly.infra.manual.page import render
from scripts.lib.event_types import event_types
from tests.playthroughs.chains import CHAINS
from tests.playthroughs.transcript import golden, play

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"

with TemporaryDirectory() as folder:
    files = {
        DOCS / "rules.md": render(),
        DOCS / "events.md": events_page(),
        ROOT / "projections/seat/event_types.py": event_types(),
        DOCS / "analysis.md": with_tables((DOCS / "analysis.md").read_text(encoding="utf-8")),
        **{golden(chain): play(chain, Path(folder))[0] for chain in CHAINS},
    }
for path, text in files.items():
    path.write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {path.relative_to(ROOT)}")
