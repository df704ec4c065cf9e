"""A real web server on loopback."""

import itertools
import threading
from contextlib import contextmanager, suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Exchange(BaseHTTPRequestHandler):
    """One request. A route's handler answers it with `reply`, or with `begin` and its own writes."""

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        self.server.requests.append(self)
        handler = self.server.routes.get(urlsplit(self.path).path, lambda exchange: exchange.reply("", 404))
        with suppress(OSError):
            handler(self)

    do_POST = do_PUT = do_GET  # noqa: N815

    def begin(self, status=200, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def reply(self, body, status=200, headers=None):
        data = body.encode() if isinstance(body, str) else body
        self.begin(status, {"Content-Length": len(data), **(headers or {})})
        self.wfile.write(data)

    def log_message(self, *args):
        pass


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, host):
        super().__init__((host, 0), Exchange)
        self.routes = {}
        self.requests = []
        self.origin = f"http://{host}:{self.server_port}"
        self._numbers = itertools.count(1)

    @property
    def paths(self):
        return [urlsplit(exchange.path).path for exchange in self.requests]

    def route(self, handler, path=None):
        path = path or f"/{next(self._numbers)}"
        self.routes[path] = handler
        return self.origin + path

    def page(self, body, status=200, headers=None, path=None):
        return self.route(lambda exchange: exchange.reply(body, status, headers), path)


@contextmanager
def serve(host="127.0.0.1"):
    with Site(host) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def article(title, *paragraphs, head=""):
    """An HTML page. A paragraph that starts with `<` is taken as markup."""
    body = "".join(text if text.startswith("<") else f"<p>{escape(text)}</p>" for text in paragraphs)
    return (
        f'<!doctype html><html lang="ko"><head><meta charset="utf-8"><title>{escape(title)}</title>{head}</head>'
        f"<body><article><h1>{escape(title)}</h1>{body}</article></body></html>"
    )
