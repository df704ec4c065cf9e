"""Cold `extract` of a PDF, against pypdfium2's bare text. Give a file's path, or a report with tables is generated."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.documents import dotted, grid, pdf, rule, text_at
from support.timing import film_paragraphs

ROUNDS = 9
PAGES = 35
BASELINE = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    print(page.get_textpage().get_text_range())
"""


def report_page(number):
    """Text, and a table that has solid, dotted or only horizontal rules."""
    text = " ".join(film_paragraphs(number, 4)[1:])
    lines = "".join(text_at(60, 760 - 16 * row, text[45 * row : 45 * row + 45]) for row in range(22))
    rows = [["지역", "상영관", "관객"], *([f"{row}구역", str(row + number), f"{row * 1234:,}"] for row in range(1, 10))]
    return lines + grid(rows, 360, vertical=number % 3 > 0, draw=dotted if number % 7 == 1 else rule)


def cpu_seconds(*arguments, home):
    """Of one cold Python process, with compiled bytecode as an installed package has it."""
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "DANSEO_HOME": home}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], env=env, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    with tempfile.TemporaryDirectory() as home:
        path = Path(sys.argv[1]) if sys.argv[1:] else Path(home, "report.pdf")
        if not sys.argv[1:]:
            path.write_bytes(pdf(*map(report_page, range(PAGES))))
        commands = [("-c", BASELINE, path), ("-m", "danseo", "extract", path, "--json")]
        rounds = [[cpu_seconds(*command, home=home) for command in commands] for _ in range(ROUNDS + 1)]
    bare, extract = map(statistics.median, zip(*rounds[1:], strict=True))
    print(f"pypdfium2's text  {bare * 1000:.0f} ms of CPU")
    print(f"extract           {extract * 1000:.0f} ms of CPU")
    print(f"ratio             {extract / bare:.1f}  (medians of {ROUNDS} rounds; target: at most 10)")


if __name__ == "__main__":
    main()
