"""The command line of `scripts/conformance`."""

from __future__ import annotations

import argparse
import json
import lzma
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scripts.lib.recorded import cases, games, modules, rulings, verbs  # noqa: F401
from scripts.lib.recorded.moves import Json
from scripts.lib.recorded.positions import without_blanks

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "scripts/conformance", description="Run recorded cases and games through the engine."
    )
    parser.add_argument(
        "files", nargs="+", type=Path, help="JSON Lines files (.jsonl or .jsonl.xz), or folders of them"
    )
    parser.add_argument("--id", action="append", help="only the game or case with this id; may be repeated")
    parser.add_argument("--turn", type=int, help="only this turn of each game, from its recorded position")
    parser.add_argument(
        "--phase", action="append", help="only this phase of each turn, such as battle; may be repeated"
    )
    parser.add_argument("--alone", action="store_true", help="start every phase from its recorded position")
    parser.add_argument("--trace", action="store_true", help="print each phase's actions, commands and events")
    return parser


def _records(path: Path, ids: list[str] | None) -> Iterator[Json]:
    where = str(path)
    try:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                where = f"{path}, line {number}"
                if line.strip() and (not ids or any(each in line for each in ids)):
                    record = json.loads(line)
                    if not isinstance(record, dict) or not {"phases", "kind"} & record.keys():
                        raise ValueError("this is neither a case nor a game")
                    if not ids or record.get("id") in ids:
                        yield record
    except (EOFError, ValueError, lzma.LZMAError) as error:
        raise ValueError(f"{where}: {error}") from error


def _case(case: Json) -> Iterator[tuple[str, str]]:
    try:
        problems = cases.differences(case)
    except Exception as error:  # One broken case must not hide the others.
        problems = [f"{type(error).__name__}: {error}"]
    if problems and {"before", "actions"} <= case.keys() and (rules := rulings.contradicted_by(without_blanks(case))):
        yield SKIPPED, f"{case.get('id')}: it contradicts {', '.join(rules)}"
    else:
        yield FAILED if problems else PASSED, f"{case.get('id')}: {'; '.join(problems)}"


def _game(game: Json, options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    def chosen(phase: Json) -> bool:
        return options.turn in (None, phase["turn"]) and phase["phase"] in (options.phase or [phase["phase"]])

    for phase, problems in games.play(game, chosen, options.alone, print if options.trace else None):
        where = f"{game['id']}, turn {phase['turn']}, {phase['phase']}"
        known = f" (known: {', '.join(phase['known']['rules'])})" if phase.get("known") else ""
        if problems and (rules := rulings.contradicted_in(game, phase, problems)):
            yield SKIPPED, f"{where}{known}: it contradicts {', '.join(rules)}: {'; '.join(problems)}"
        else:
            yield FAILED if problems else PASSED, f"{where}{known}: {'; '.join(problems)}"


def _verdicts(options: argparse.Namespace) -> Iterator[tuple[str, str]]:
    for path in options.files:
        for file in sorted([*path.rglob("*.jsonl"), *path.rglob("*.jsonl.xz")]) if path.is_dir() else [path]:
            for record in _records(file, options.id):
                if "phases" not in record:
                    yield from _case(record) if options.turn is None and not options.phase else ()
                elif not (missing := set(record["rules"].get("modules", ())) - modules.PLAYABLE):
                    yield from _game(record, options)
                elif file == path:
                    print(f"SKIPPED {record['id']}: it needs {', '.join(sorted(missing))}")
                    yield from ((SKIPPED, "") for _ in record["phases"])


def main(arguments: list[str] | None = None) -> int:
    tally: Counter[str] = Counter()
    try:
        for verdict, report in _verdicts(_parser().parse_args(arguments)):
            tally[verdict] += 1
            if verdict != PASSED and report:
                print(verdict.upper(), report)
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 2
    print(f"{tally[PASSED]} passed, {tally[FAILED]} failed, {tally[SKIPPED]} skipped")
    return 0 if tally[PASSED] and not tally[FAILED] else 1


if __name__ == "__main__":
    sys.exit(main())
