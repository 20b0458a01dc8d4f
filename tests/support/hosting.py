"""A plain static host on loopback, and asking the site's engine."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

_SEND = """async ([route, body]) => {
    const { send } = await import(document.querySelector("script").src.replace("app.js", "transport.js"));
    return send(route, body);
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """The folder's address, which is a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


def ask(page, route, status=200, **body):
    got, reply = page.evaluate(_SEND, [route, body])
    assert got == status, reply
    return reply
