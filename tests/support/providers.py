"""Local stand-ins for the search providers. Each refuses what its documentation does not allow."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

KEYS = {
    "perplexity": {"PERPLEXITY_API_KEY": "pplx-0a1b2c3d4e5f"},
    "exa": {"EXA_API_KEY": "exa-0a1b2c3d4e5f"},
    "tavily": {"TAVILY_API_KEY": "tvly-0a1b2c3d4e5f"},
    "brave": {"BRAVE_API_KEY": "BSA0a1b2c3d4e5f"},
    "kakao": {"KAKAO_API_KEY": "0a1b2c3d4e5f0a1b"},
    "naver": {"NCP_APIGW_API_KEY_ID": "hubid12345", "NCP_APIGW_API_KEY": "h" * 40},
    "wikipedia": {},
}
OLD_NAVER_KEYS = {"NAVER_CLIENT_ID": "o" * 20, "NAVER_CLIENT_SECRET": "old1secret"}

DAY = r"\d{4}-\d\d-\d\d"
ANY = r".+"


def up_to(most):
    return "|".join(map(str, range(1, most + 1)))


def hosts(most, host=r"[\w.-]+"):
    return rf'\["{host}"(, "{host}"){{0,{most - 1}}}\]'


def sent(exchange):
    """The parameters or the JSON body of a request."""
    return json.loads(exchange.body) if exchange.body else dict(parse_qsl(urlsplit(exchange.path).query))


def reply_of(name, urls):
    """A reply in the provider's shape, with one dated row for each URL."""
    rows = [{"url": url, "title": f"{name} 제목 {number}"} for number, url in enumerate(urls, 1)]

    def with_fields(**fields):
        return [{**row, **fields} for row in rows]

    return {
        "perplexity": {"id": "1", "results": with_fields(snippet="요약", date="2025-03-04", last_updated="2026-01-01")},
        "exa": {
            "requestId": "1",
            "results": with_fields(highlights=["요약"], publishedDate="2025-03-04T00:00:00.000Z"),
        },
        "tavily": {
            "response_time": 0.4,
            "results": with_fields(content="요약", published_date="Tue, 04 Mar 2025 23:30:00 GMT"),
        },
        "brave": {
            "type": "search",
            "query": {"original": "첨성대"},
            "web": {"results": with_fields(description="<strong>요약</strong>", page_age="2025-03-04T15:49:55")},
        },
        "kakao": {
            "meta": {"is_end": True},
            "documents": with_fields(contents="<b>요</b>약", datetime="2025-03-04T01:00:00.000+09:00"),
        },
        "naver": {
            "lastBuildDate": "Thu, 01 Jan 2026 10:00:00 +0900",
            "items": [
                {"link": row["url"], "title": row["title"], "description": "<b>요약</b>", "postdate": "20250304"}
                for row in rows
            ],
        },
        "wikipedia": {
            "batchcomplete": "",
            "query": {
                "search": [
                    {"ns": 0, "title": url.rpartition("/")[2], "snippet": '<span class="searchmatch">요약</span>'}
                    for url in urls
                ]
            },
        },
    }[name]


# For each provider and path: the method, the sets of headers that it accepts, and the pattern of each parameter.
_NAVER_KINDS = ("webkr", "blog", "news", "cafearticle", "kin", "encyc")
_BRAVE = {
    "q": r"(?=.{1,400}$)\S+( \S+){0,49}",
    "country": "[A-Z]{2}",
    "search_lang": "[a-z]{2}",
    "ui_lang": "[a-z]{2}-[A-Z]{2}",
    "spellcheck": "true|false",
    "freshness": f"p[dwmy]|{DAY}to{DAY}",
}
_BRAVE_HEADERS = [{"X-Subscription-Token": KEYS["brave"]["BRAVE_API_KEY"], "Accept": "application/json"}]
_JSON = {"Content-Type": "application/json"}
RULES = {
    ("perplexity", "/search"): (
        "POST",
        [{**_JSON, "Authorization": f"Bearer {KEYS['perplexity']['PERPLEXITY_API_KEY']}"}],
        {
            "query": ANY,
            "max_results": up_to(20),
            "country": "[A-Z]{2}",
            "search_context_size": "low|medium|high",
            "search_domain_filter": hosts(20),
            "search_after_date_filter": r"\d\d/\d\d/\d{4}",
            "search_before_date_filter": r"\d\d/\d\d/\d{4}",
        },
    ),
    ("exa", "/search"): (
        "POST",
        [{**_JSON, "x-api-key": KEYS["exa"]["EXA_API_KEY"]}],
        {
            "query": ANY,
            "numResults": up_to(100),
            "userLocation": "[A-Z]{2}",
            "contents": r'\{"highlights": true\}',
            "includeDomains": hosts(1000),
            "startPublishedDate": rf"{DAY}T[\d:.]+Z",
            "endPublishedDate": rf"{DAY}T[\d:.]+Z",
            "category": "news|publication|company|people",
        },
    ),
    ("tavily", "/search"): (
        "POST",
        [
            {**_JSON, "Authorization": f"Bearer {KEYS['tavily']['TAVILY_API_KEY']}"},
            {**_JSON, "Authorization": None, "X-Tavily-Access-Mode": "keyless"},
        ],
        {
            "query": ".{1,400}",
            "max_results": up_to(20),
            "topic": "general|news|finance",
            "country": "[a-z ]{4,}",
            "language": "[a-z]{2}(-[a-z]{2})?",
            "include_domains": hosts(300, r'(?!(go|or|re)\.kr")(\*\.)?[\w.-]+'),
            "start_date": DAY,
            "end_date": DAY,
        },
    ),
    ("brave", "/res/v1/web/search"): ("GET", _BRAVE_HEADERS, {**_BRAVE, "count": up_to(20)}),
    ("brave", "/res/v1/news/search"): ("GET", _BRAVE_HEADERS, {**_BRAVE, "count": up_to(50)}),
    **{
        ("kakao", f"/v2/search/{kind}"): (
            "GET",
            [{"Authorization": f"KakaoAK {KEYS['kakao']['KAKAO_API_KEY']}"}],
            {"query": ANY, "size": up_to(50)},
        )
        for kind in ("web", "blog", "cafe")
    },
    **{
        ("naver", f"/search/v1/{kind}"): (
            "GET",
            [dict(zip(("X-NCP-APIGW-API-KEY-ID", "X-NCP-APIGW-API-KEY"), KEYS["naver"].values(), strict=True))],
            {"query": ANY, "display": up_to(100), "format": "json|xml"},
        )
        for kind in _NAVER_KINDS
    },
    **{
        ("naver", f"/v1/search/{kind}.json"): (
            "GET",
            [dict(zip(("X-Naver-Client-Id", "X-Naver-Client-Secret"), OLD_NAVER_KEYS.values(), strict=True))],
            {"query": ANY, "display": up_to(100)},
        )
        for kind in _NAVER_KINDS
    },
    ("wikipedia", "/w/api.php"): (
        "GET",
        [{}],
        {
            "srsearch": ANY,
            "action": "query",
            "list": "search",
            "format": "json",
            "srlimit": up_to(500),
            "srprop": "snippet",
        },
    ),
}


class Providers:
    """Every provider under its own folder of one local site, with Danseo's endpoints pointed there."""

    def __init__(self, site, monkeypatch):
        self.site = site
        self.urls = {name: [f"https://{name}.example/1"] for name in KEYS}
        self.overrides = {}
        self._monkeypatch = monkeypatch
        for name in KEYS:
            monkeypatch.setenv(f"DANSEO_{name.upper()}_ENDPOINT", f"{site.origin}/{name}")
            monkeypatch.setenv(f"DANSEO_{name.upper()}_INTERVAL_S", "0")
        for name, path in RULES:
            site.route(lambda exchange, name=name, path=path: self._handle(exchange, name, path), f"/{name}{path}")

    def set_keys(self, *names):
        for name in names:
            for variable, value in KEYS[name].items():
                self._monkeypatch.setenv(variable, value)

    def requests_to(self, name):
        return [exchange for exchange in self.site.requests if exchange.path.startswith(f"/{name}/")]

    @property
    def asked(self):
        return sorted({name for name in KEYS if self.requests_to(name)})

    def fail(self, name, body, status, headers=None, times=1000):
        """Answer the next requests with this, and later ones as usual."""
        last = len(self.requests_to(name)) + times

        def handle(exchange):
            if len(self.requests_to(name)) > last:
                return False
            exchange.reply(body if isinstance(body, str) else json.dumps(body), status, headers)
            return True

        self.overrides[name] = handle

    def _handle(self, exchange, name, path):
        if name in self.overrides and self.overrides[name](exchange):
            return
        method, header_sets, patterns = RULES[name, path]
        given = {key: value if isinstance(value, str) else json.dumps(value) for key, value in sent(exchange).items()}
        wrong = [key for key, value in given.items() if not re.fullmatch(patterns.get(key, "(?!)"), value)]
        if exchange.command != method:
            exchange.reply("", 405)
        elif not any(all(exchange.headers[key] == value for key, value in one.items()) for one in header_sets):
            exchange.reply("", 401)
        elif wrong or next(iter(patterns)) not in given:
            exchange.reply(f"bad parameters: {wrong}", 400)
        else:
            # Naver's HUB labels its JSON as plain text.
            content_type = "text/plain" if name == "naver" else "application/json"
            body = json.dumps(reply_of(name, self.urls[name]), ensure_ascii=False)
            exchange.reply(body, headers={"Content-Type": content_type})
