"""The backend. Its reader is imported on first use, since every search loads every backend."""

from collections.abc import Mapping

from danseo import Backend, Hit, ProviderError, Request, SearchQuery
from danseo.hookspecs.backends import Setting
from danseo.models.payload import Payload
from danseo_browser_serp.engines import ENGINES, NAVER


def _request(query: SearchQuery, config: Mapping[str, str]) -> Request:
    engine = ENGINES.get(config["engine"].lower())
    if engine is None:
        raise ProviderError(
            "bad-request", f"no engine is called {config['engine']!r}. Choose from {', '.join(ENGINES)}."
        )
    url = engine.search_url if config["endpoint"] == NAVER.search_url else config["endpoint"]
    return Request(url, params={engine.query_parameter: query.text, **engine.parameters}, render=True)


def _normalize(payload: Payload) -> list[Hit] | None:
    from danseo_browser_serp.reader import read_results

    return read_results(payload)


def _recognizes(payload: Payload) -> bool:
    if payload.json:
        return False
    from danseo_browser_serp.reader import is_result_page

    return is_result_page(payload)


BACKEND = Backend(
    name="browser-serp",
    request=_request,
    normalize=_normalize,
    recognizes=_recognizes,
    endpoint=NAVER.search_url,
    settings=[Setting("engine", NAVER.name)],
    interval_s=3.0,
    named_only=True,
    note="Renders a search engine's result page. The engines' terms restrict automated queries.",
)
