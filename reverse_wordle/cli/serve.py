"""`reverse-wordle serve`"""

import gc
import secrets
import sys
import threading
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

import typer

from reverse_wordle.cli.terminal import TerminalListener, warn
from reverse_wordle.system import progress


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8212,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
) -> None:
    """Open a local page to paste grids into, with a JSON API.

    Example: reverse-wordle serve --port 8212
    """
    import webbrowser

    from reverse_wordle.web.app import listening, run

    listener = listening(host, port)
    address, port = listener.getsockname()[:2]
    name = "localhost" if ip_address(address).is_unspecified else f"[{host}]" if ":" in host else host
    url = f"http://{name}:{port}/"
    print(f"Serving on {url} (Ctrl-C stops it)", flush=True)
    token = None if ip_address(address).is_loopback else secrets.token_urlsafe(16)
    if token:
        url += f"#token={token}"
        print(f"Groups open only with this link's token: {url}", flush=True)
        warn("Anyone who can reach this machine can use the rest of the page.")
    if browser and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    gc.set_threshold(10_000)  # unlike the other commands, this one lives long
    progress.listen(TerminalListener(bars=False))
    with suppress(KeyboardInterrupt):
        run(listener, host, token)
