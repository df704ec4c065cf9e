"""One query to one backend, with its requests and replies shown."""

from danseo._search.asking import ask, full_url
from danseo._search.choice import choose
from danseo._search.rows import scrubbed
from danseo._search.search import make_query
from danseo.models.http import Request, Response
from danseo.models.plan import Filters
from danseo.models.plugins import BackendCheck, Reply, SentRequest, ShownExchange
from danseo.runtime import Runtime


def try_backend(runtime: Runtime, name: str, query: str) -> BackendCheck:
    """No request is retried. A failure is in the report."""
    asked = make_query(runtime, query, Filters(), 10)
    answer = ask(runtime, choose(runtime, [name])[0], asked, attempts=1)
    results = answer.found.model_copy(update={"backend": name, "query": asked.text, "backends": [answer.report]})
    exchanges = [_shown(runtime, request, response) for request, response in answer.sent]
    last = dict(exchanges[-1]) if exchanges else {}
    return BackendCheck(report=answer.report, results=results, earlier=exchanges[:-1], **last)


def _shown(runtime: Runtime, request: Request, response: Response | None) -> ShownExchange:
    body = dict(request.form) if request.form else request.json
    sent = {"method": request.method, "url": full_url(request), "headers": dict(request.headers), "body": body}
    shown = ShownExchange(request=SentRequest.model_validate(scrubbed(sent, runtime.redact)))
    if response:
        content_type, text = map(runtime.redact, (response.content_type, response.text))
        shown.reply = Reply(status=response.status, content_type=content_type, body=text)
    return shown
