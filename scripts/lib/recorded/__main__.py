"""The command line of `scripts/conformance`."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scripts.lib.recorded.positions import Json
from scripts.lib.recorded.runner import differences


def cases(paths: list[Path]) -> Iterator[Json]:
    for path in (file for each in paths for file in (sorted(each.glob("*.jsonl")) if each.is_dir() else [each])):
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            try:
                yield from [json.loads(line)] if line.strip() else []
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: {error}") from error


def main() -> int:
    parser = argparse.ArgumentParser("scripts/conformance", description="Run recorded cases through the engine.")
    parser.add_argument("files", nargs="+", type=Path, help="JSON Lines files of cases, or folders of them")
    tally: Counter[str] = Counter()
    try:
        for case in cases(parser.parse_args().files):
            try:
                problems = differences(case)
            except Exception as error:  # One broken case must not hide the others.
                problems = [f"{type(error).__name__}: {error}"]
            tally["failed" if problems else "passed"] += 1
            if problems:
                print(f"FAILED {case.get('id')}: {'; '.join(problems)}")
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 2
    print(f"{tally['passed']} passed, {tally['failed']} failed, 0 skipped")
    return 0 if tally["passed"] and not tally["failed"] else 1


sys.exit(main())
