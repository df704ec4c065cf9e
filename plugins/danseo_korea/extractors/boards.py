"""Government and university boards, whose links to posts, pages and attachments are calls of a script's function.

The number and order of the arguments differ by site, so the page's own function says what URL they make.
"""

import re
from urllib.parse import quote, urlencode, urlsplit

from danseo import Extractor, Page, Response
from danseo.hookspecs.extractors import Below
from danseo.markup import Element, is_html, parse, select, text_of

_STRING = r"""'[^'\n]*'|"[^"\n]*\""""
_TERM = rf"{_STRING}|encodeURI(?:Component)?\(\s*\w+\s*\)|[\w$]+"
_CALL = re.compile(rf"""(?<![\w$])([\w$]+)\s*\(((?:{_STRING}|[^()'"])*)\)""")
_ARGUMENT = re.compile(rf"{_STRING}|\w+")
_FUNCTION = re.compile(r"function\s+([\w$]+)\s*\(([\w$,\s]*)\)\s*\{")
_ADDRESS = re.compile(
    rf"(?:window\.open\s*\(|\b(?:location|href|src|url)\s*=)\s*((?:{_TERM})(?:\s*\+\s*(?:{_TERM}))*)(?=\s*(?:[;,)}}]|$))",
    re.I | re.M,
)
_FILE_NAME = re.compile(r".*\.(?:pdf|hwpx?|docx?|xlsx?|pptx?|zip)\b", re.IGNORECASE)
_DOWNLOADING = re.compile(r"down|file|atta?ch", re.IGNORECASE)
_SCRIPTED_LINK = re.compile(rb"javascript:|onclick", re.IGNORECASE)
_STANDARD_FUNCTION = "fn_egov_downFile"
_LONGEST_FUNCTION = 1500

Functions = dict[str, tuple[list[str], str]]


def _read(response: Response, below: Below) -> Page | None:
    if not _SCRIPTED_LINK.search(response.body) or not is_html(response):
        return None
    document = parse(response)
    functions = _functions(document.root)
    for link in select(document.root, "a[onclick], a[href^='javascript:'], button[onclick]"):
        href, name = link.get("href", ""), _FILE_NAME.match(text_of(link))
        code = f"{link.get('onclick', '')};{href}"[:_LONGEST_FUNCTION]
        is_dead = href[:1] in ("", "#") or href.startswith("javascript:")
        is_file = bool(name or _DOWNLOADING.search(code))
        if is_dead and (is_file or link.tag == "a") and (url := _url(code, functions, response.url, is_file)):
            link.tag = "a"
            link.set("href", url)
    return below(document)


def _functions(root: Element) -> Functions:
    code = "\n".join(script.text or "" for script in root.iter("script"))
    heads = list(_FUNCTION.finditer(code))
    ends = [*(head.start() for head in heads[1:]), len(code)]
    return {
        head[1]: (head[2].replace(",", " ").split(), code[head.end() : min(end, head.end() + _LONGEST_FUNCTION)])
        for head, end in zip(heads, ends, strict=False)
    }


def _url(code: str, functions: Functions, page_url: str, is_file: bool) -> str | None:
    if direct := _address(code, {}):
        return direct
    for name, listed in _CALL.findall(code):
        arguments = [argument.strip("'\"") for argument in _ARGUMENT.findall(listed)]
        if name in functions:
            parameters, body = functions[name]
            url = _address(body, dict(zip(parameters, arguments, strict=False)))
            # An address that the arguments do not change is not a post's or a page's. It may be the login form's.
            return url if is_file or url != _address(body, {}) else None
        if name == _STANDARD_FUNCTION and len(arguments) == 2:
            context, is_board, _ = urlsplit(page_url).path.partition("/cop/")
            query = urlencode({"atchFileId": arguments[0], "fileSn": arguments[1]})
            return f"{context if is_board else ''}/cmm/fms/FileDown.do?{query}"
    return None


def _address(code: str, variables: dict[str, str]) -> str | None:
    """The first URL that the code opens, if it is made of nothing but strings and these variables."""
    for expression in _ADDRESS.findall(code):
        values = [_value(term, variables) for term in re.findall(_TERM, expression)]
        if None not in values:
            return "".join(filter(None, values))
    return None


def _value(term: str, variables: dict[str, str]) -> str | None:
    if term[0] in "'\"":
        return term[1:-1]
    function, _, inner = term.rstrip(")").rpartition("(")
    value = variables.get(inner.strip())
    return quote(value, safe="") if value and function == "encodeURIComponent" else value


BOARD = Extractor(name="board", priority=-50, extract=_read)
