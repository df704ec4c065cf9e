"""One query to one backend, with the request and the reply laid open."""

from danseo._search.asking import ask, full_url
from danseo._search.rows import scrubbed
from danseo._search.search import make_query
from danseo._search.setup import choose
from danseo.models.plan import Filters
from danseo.models.plugins import Reply, SentRequest, Trial
from danseo.runtime import Runtime


def try_backend(runtime: Runtime, name: str, query: str) -> Trial:
    """Sends one request and does not retry. A failure is in the trial's report."""
    asked = make_query(runtime, query, Filters(), 10)
    answer = ask(runtime, choose(runtime, [name])[0], asked, max_requests=1)
    results = answer.found.model_copy(update={"backend": name, "query": asked.text, "backends": [answer.report]})
    trial = Trial(report=answer.report, results=results)
    if request := answer.request:
        headers = {str(header): str(value) for header, value in request.headers.items()}
        sent = {"method": request.method, "url": full_url(request), "headers": headers, "body": request.json}
        trial.request = SentRequest.model_validate(scrubbed(sent, runtime.redact))
    if response := answer.response:
        content_type, body = map(runtime.redact, (response.content_type, response.text))
        trial.reply = Reply(status=response.status, content_type=content_type, body=body)
    return trial
