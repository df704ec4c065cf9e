"""Replies in every shape that each provider's API, SDK or MCP server gives. Each holds the rows A and B."""

import json

from support.providers import reply_of

A, B = "https://example.org/a", "https://example.org/b"
WIRE = {name: reply_of(name, [A, B]) for name in ("perplexity", "exa", "tavily", "brave", "kakao", "naver")}

_SOURCES = [{"url": A, "title": "첨성대", "date": "2025-03-04", "last_updated": "2026-01-01"}, {"url": B}]
_BRAVE_ROWS = [
    {"url": A, "title": "첨성대", "age": "March 4, 2025", "extra_snippets": []},
    {"url": B, "age": "2 days ago"},
]
_EXA_PRINTOUT = "Title: {}\nURL: {}\nID: 1\nScore: None\nPublished Date: {}\nAuthor: None\nText: 요약\n"

# (backend, shape): a reply whose first row is titled 첨성대 and dated 2025-03-04, and whose second has neither.
OTHER_SHAPES = {
    ("perplexity", "sonar"): {"choices": [], "citations": [A, B], "search_results": _SOURCES},
    ("perplexity", "agent"): {
        "error": None,
        "output": [
            {"type": "search_results", "results": _SOURCES[:1]},
            {"type": "search_results", "results": _SOURCES},
            {"type": "message", "content": []},
        ],
    },
    ("perplexity", "tool"): (
        f"Found 2 search results:\n\n1. **첨성대**\n   URL: {A}\n   첫 줄\n1. **목록** 둘째 줄\n   Date: 2025-03-04\n\n"
        f"2. ****\n   URL: {B}\n"
    ),
    ("perplexity", "sdk"): (
        f"SearchCreateResponse(id='1', results=[Result(title='첨성대', url='{A}', date='2025-03-04'), "
        f"Result(title='', url='{B}', date=None)], server_time=None)"
    ),
    ("exa", "tool"): (
        f"Title: 첨성대\nURL: {A}\nPublished: 2025-03-04T00:00:00.000Z\nAuthor: N/A\nHighlights:\n요약\nURL: https://x.example"
        f"\n\n---\n\nTitle: N/A\nURL: {B}\nPublished: N/A\nAuthor: N/A\nText: 요약"
    ),
    ("exa", "printout"): "\n".join(
        [_EXA_PRINTOUT.format("첨성대", A, "2025-03-04T00:00:00.000Z"), _EXA_PRINTOUT.format(None, B, None)]
    ),
    ("exa", "sdk"): {
        "resolved_search_type": "neural",
        "results": [{"url": A, "title": "첨성대", "published_date": "2025-03-04"}, {"url": B, "title": None}],
    },
    ("tavily", "sdk"): repr(
        {
            "follow_up_questions": None,
            "results": [{"url": A, "title": "첨성대", "published_date": "2025-03-04"}, {"url": B}],
        }
    ),
    ("brave", "news"): {"type": "news", "query": {"original": "첨성대"}, "results": _BRAVE_ROWS},
    ("brave", "sections"): {
        "type": "search",
        "query": {"original": "첨성대"},
        "web": {"results": _BRAVE_ROWS[:1]},
        "news": {"results": _BRAVE_ROWS[1:]},
    },
    ("brave", "tool"): {"content": [{"type": "text", "text": json.dumps(row)} for row in _BRAVE_ROWS]},
    ("naver", "news"): {
        "lastBuildDate": "Thu, 01 Jan 2026 10:00:00 +0900",
        "items": [
            {"title": "첨<b>성</b>대", "link": B, "originallink": A, "pubDate": "Tue, 04 Mar 2025 00:10:00 +0900"},
            {"title": "", "link": B, "originallink": ""},
        ],
    },
    ("naver", "rss"): (
        '<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel><lastBuildDate>Thu</lastBuildDate>'
        f"<item><title>&lt;b&gt;첨성대&lt;/b&gt;</title><link>{A}</link><postdate>20250304</postdate></item>"
        f"<item><title/><link>{B}</link></item></channel></rss>"
    ),
}

UNDATED_SHAPES = {
    ("perplexity", "citations"): {"choices": [], "citations": [A, B]},
    ("perplexity", "answer"): f"경주에 있다.[1]\n\nCitations:\n[1] {A}\n[2] {B}\n",
    ("tavily", "tool"): (
        f"Answer: 경주\nDetailed Results:\n\nTitle: 첨성대\nURL: {A}\nContent: 요약\n"
        "Raw Content: 본문\nTitle: 본문 속 제목\n\n"
        f"Title: 불국사\nURL: {B}\nContent: 요약\nFavicon: https://example.org/icon.png"
    ),
}

EMPTY = [
    ("perplexity", {"id": "1", "results": []}),
    ("perplexity", {"choices": [{"message": {"content": "모릅니다"}}]}),
    ("exa", "No search results found. Please try a different query."),
    ("tavily", "Detailed Results:"),
    ("brave", {"type": "search", "query": {"original": "없는 말"}, "mixed": {"main": []}}),
    ("brave", {"isError": True, "content": [{"type": "text", "text": "No web results found"}]}),
    ("kakao", {"meta": {"total_count": 0}, "documents": []}),
    ("naver", {"total": 0, "items": []}),
    ("wikipedia", {"query": {"searchinfo": {"totalhits": 0}, "search": []}}),
]


def _brave_error(code, **meta):
    return {"type": "ErrorResponse", "error": {"code": code, "detail": "No.", "meta": meta}}


ERRORS = [
    ("perplexity", {"error": {"message": "No.", "type": "invalid_api_key", "code": 401}}, "auth"),
    ("perplexity", {"error": {"message": "No.", "type": "insufficient_quota", "code": 401}}, "quota"),
    ("perplexity", {"error": {"message": "No.", "type": "request_rate_limit_exceeded", "code": 429}}, "rate-limit"),
    ("perplexity", {"error": {"message": "No.", "type": "some_new_type", "code": 400}}, "bad-request"),
    ("exa", {"error": "No.", "tag": "API_KEY_BUDGET_EXCEEDED"}, "quota"),
    ("exa", {"error": "No.", "tag": "INVALID_REQUEST_BODY"}, "bad-request"),
    ("exa", {"error": "You are over the rate limit of this API key."}, "rate-limit"),
    ("tavily", {"detail": {"error": "Unauthorized: no valid key."}}, "auth"),
    ("tavily", {"detail": {"error": "Over the pay-as-you-go limit."}}, "quota"),
    ("tavily", {"detail": {"error": "Blocked for excessive requests; use a production API key."}}, "rate-limit"),
    ("tavily", {"error": {"code": "cap", "message": "Get an API key.", "retry_after_seconds": 30}}, "rate-limit"),
    ("brave", _brave_error("VALIDATION"), "bad-request"),
    ("brave", _brave_error("QUOTA_LIMITED"), "quota"),
    ("brave", _brave_error("RATE_LIMITED", quota_limit=2000, quota_current=2000), "quota"),
    ("brave", _brave_error("RATE_LIMITED", quota_limit=0, quota_current=70), "rate-limit"),
    ("kakao", {"errorType": "InvalidArgument", "message": "size is more than max"}, "bad-request"),
    ("kakao", {"code": -401, "msg": "No."}, "auth"),
    ("naver", {"errorCode": "SE02", "errorMessage": "No."}, "bad-request"),
    ("naver", {"errorCode": "SE99", "errorMessage": "No."}, "unavailable"),
    ("naver", {"error": {"errorCode": 401, "message": "이 API를 쓸 수 없습니다."}}, "auth"),
    ("naver", {"error": {"errorCode": "400", "message": "Quota Exceeded"}}, "quota"),
    ("naver", {"error": {"errorCode": "410", "message": "Throttle Limited"}}, "rate-limit"),
    ("naver", "<result><errorMessage><![CDATA[No.]]></errorMessage><errorCode>024</errorCode></result>", "auth"),
    ("wikipedia", {"error": {"code": "missingparam", "info": "No."}}, "bad-request"),
]


def as_text(reply):
    return reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
