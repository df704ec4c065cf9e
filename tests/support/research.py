"""Plans, pages and judges for tests of the ledger."""

import datetime as dt
import json
from types import SimpleNamespace

from danseo import Danseo, Judge, Page, Plan, Verdict, hookimpl
from danseo.models.plan import Constraint

QUESTION = "2019년에 개봉했고 통영에서 촬영했으며 관객 300만 명을 돌파한 영화는?"
RELEASED, SHOT, WATCHED = "2019년에 개봉했다.", "통영에서 촬영했다.", "관객 300만 명을 돌파했다."
APP_SHELL = (
    '<html><head><title>앱</title></head><body><div id="app"></div><script src="/app.js"></script></body></html>'
)
DEMO_QUESTION = "1970년에 국립공원으로 지정되었고 높이가 1,900m 이상이며 유네스코 세계자연유산에 등재된 산은?"


def plan_of(*conditions, **fields):
    constraints = [Constraint(id=f"c{number}", text=text) for number, text in enumerate(conditions, 1)]
    return Plan(**{"problem": " ".join(conditions), "constraints": constraints, **fields})


def page_of(title, *lines, url=None, date=None, **fields):
    day = dt.date.fromisoformat(date) if date else None
    content = "\n".join(lines)
    address = url or f"https://pages.test/{abs(hash((title, content, date)))}"
    return Page(**{"url": address, "state": "ok", "title": title, "content": content, "date": day, **fields})


def film(name, *facts):
    return f"《{name}》은 대한민국의 영화이다. {' '.join(facts)}"


def credulous(claim, dossier):
    """Believes any passage that holds the claim, so only the core stands between it and a false "complete"."""
    quote = next((passage.text for passage in dossier.passages if claim.text in passage.text), None)
    return Verdict(status="supported", quote=quote) if quote else Verdict(status="pending")


def judged_by(*judges):
    plugin = SimpleNamespace(danseo_judges=hookimpl(lambda: judges))
    return Danseo(disable=["rules"], extra_plugins={"test-judges": plugin})


def believing_anything():
    return judged_by(Judge(name="credulous", judge=credulous))


def write_json(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path
