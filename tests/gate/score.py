"""Score a judge on traps and plain truths, and exit 1 if it falls below a floor.

A trap is a false claim whose words nearly all stand in its text. The cases are model-written and model-labelled.
Each line of a cases file is {"label": "trap" or "true", "claim": …, "text": …}, with an optional "kind".
"""

import argparse
import json
import sys
from pathlib import Path

from danseo import Danseo, DanseoError

CASES = Path(__file__).with_name("cases.jsonl")
FIGURES = {"trap": "traps left unsupported", "true": "truths supported"}
PINNED_FLOORS = {"trap": 0.97, "true": 0.9}
"""For the project's own cases, to which the rules have been fitted."""
FLOORS_FOR_NEW_CASES = {"trap": 0.9, "true": 0.3}


def read_cases(path):
    cases = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip():
            continue
        case = json.loads(line)
        is_whole = isinstance(case, dict) and all(isinstance(case.get(key), str) for key in ("label", "claim", "text"))
        if not is_whole or case["label"] not in FIGURES:
            raise ValueError(f'line {number} needs a "claim", a "text" and the "label" "trap" or "true"')
        cases.append(case)
    if {case["label"] for case in cases} != set(FIGURES):
        raise ValueError("there must be at least one trap and one truth")
    return cases


def score(cases, judges, floors):
    """Print each figure with its misses, and return whether all reach their floors."""
    danseo, holds = Danseo(), True
    for label, name in FIGURES.items():
        results = [(c, danseo.check(c["claim"], c["text"], judges=judges)) for c in cases if c["label"] == label]
        misses = [(case, result) for case, result in results if (result.status == "supported") != (label == "true")]
        right, floor = len(results) - len(misses), floors[label]
        is_enough = right / len(results) >= floor
        holds &= is_enough
        print(f"{'ok   ' if is_enough else 'SHORT'} {name}: {right}/{len(results)} (floor {floor:.0%})")
        for case, result in misses:
            print(f"      {case['claim']} | {case['text']!r} | {result.reason or result.status}")
    return holds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES, help="a JSON Lines file (default: %(default)s)")
    parser.add_argument("--judge", action="append", default=[], metavar="NAME", help="turn this judge on as well")
    arguments = parser.parse_args()
    floors = PINNED_FLOORS if arguments.cases.resolve() == CASES.resolve() else FLOORS_FOR_NEW_CASES
    try:
        return 0 if score(read_cases(arguments.cases), arguments.judge, floors) else 1
    except (OSError, ValueError, DanseoError) as error:
        parser.error(f"cannot score {arguments.cases}: {error}")


if __name__ == "__main__":
    sys.exit(main())
