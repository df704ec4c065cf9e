"""Reading a page with a table of 20,000 rows, against lxml's parse of it and a walk that takes each cell's text.

One table has bare cells, as an export does. The other has a class on each cell and a link in each row, as a board does.
"""

import statistics
import time

import lxml.html

from danseo import Danseo, Response

ROWS = 20_000
RUNS = 7


def bare_row(number):
    return f"<tr><td>{number}</td><td>마을 {number}</td><td>{number * 37:,}</td><td>2024-03-05</td><td>운영</td></tr>"


def board_row(number):
    row = bare_row(number).replace("<td>", '<td class="cell">')
    return row.replace(f"마을 {number}", f'<a href="/view?no={number}">마을 {number}</a>')


def page(row):
    head = "<tr><th>번호</th><th>이름</th><th>인구</th><th>기준일</th><th>상태</th></tr>"
    rows = "\n".join(map(row, range(ROWS)))
    return f"<html><head><meta charset=utf-8><title>마을</title></head><body><h1>마을</h1><table>{head}{rows}</table>"


def walk(body):
    return [[cell.text_content().strip() for cell in row] for row in lxml.html.fromstring(body).iter("tr")]


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def main():
    danseo = Danseo()
    # A page of this size would go to a worker, whose CPU time this process does not see.
    danseo.runtime.is_worker = True

    def read(body):
        return danseo.extract(Response("https://data.example/1", body, headers={"content-type": "text/html"}))

    for name, row in (("bare cells", bare_row), ("classes and links", board_row)):
        body = page(row).encode()
        assert read(body).tables[0].rows == walk(body)
        runs = [(seconds(walk, body), seconds(read, body)) for _ in range(RUNS)]
        baseline, reading = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:18} lxml {baseline * 1000:.0f} ms, reading {reading * 1000:.0f} ms of CPU", end="")
        print(f", ratio {reading / baseline:.1f}  (medians of {RUNS}; target: at most 4)")


if __name__ == "__main__":
    main()
