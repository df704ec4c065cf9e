"""Cold `research plan`, against a bare process with the same libraries, ten models and one analysis."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.research import DEMO_QUESTION
from support.timing import cost, medians

ROUNDS = 31
BASELINE = """
import sys
import click, mecab_ko, pluggy, pydantic
pluggy.PluginManager("bare").load_setuptools_entrypoints("bare")
fields = {"id": (str, ...), "count": (int, 0), "tags": (list[str], []), "note": (str | None, None)}
models = [pydantic.create_model(f"Model{number}", **fields) for number in range(10)]
print(models[0](id=mecab_ko.Tagger().parse(sys.argv[1])).model_dump_json())
"""


def main():
    with tempfile.TemporaryDirectory() as home:
        bare, plan = medians(
            ROUNDS,
            lambda: cost("-c", BASELINE, DEMO_QUESTION, home=home),
            lambda: cost("-m", "danseo", "research", "plan", "--query", DEMO_QUESTION, "--json", home=home),
        )
    assert "atomicQueries" in plan.stdout
    print(f"bare process   {bare.seconds * 1000:.0f} ms  {bare.megabytes:.0f} MiB")
    print(f"research plan  {plan.seconds * 1000:.0f} ms  {plan.megabytes:.0f} MiB")
    print(f"ratio          {plan.seconds / bare.seconds:.2f}  (medians of {ROUNDS} rounds; target: at most 1.4)")


if __name__ == "__main__":
    main()
