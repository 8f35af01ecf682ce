"""`yatzy serve`: run the game for browsers."""

import gc
import signal
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from yatzy.cli.common import HELP, LangOption, words_for
from yatzy.i18n import Words

if TYPE_CHECKING:
    from yatzy.server.site import ServedSite

app = typer.Typer()

_BROWSER_SECONDS = 5
# Python's own. `main` collects more seldom, which makes each pause longer.
_COLLECTION_THRESHOLD = 700


@app.command(help=HELP("cli.serve.about"))
def serve(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=HELP("cli.serve.port"))] = None,
    lan: Annotated[bool, typer.Option("--lan", help=HELP("cli.serve.lan"))] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=HELP("cli.serve.no_browser"))
    ] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help=HELP("cli.serve.public_url"))
    ] = None,
    lang: LangOption = None,
) -> None:
    """Run the server until Ctrl-C."""
    from yatzy.server.folder_lock import writer_address
    from yatzy.server.serving import running
    from yatzy.server.site import DEFAULT_PORT, Settings
    from yatzy.store.errors import StorageError
    from yatzy.web.rendering import compile_templates

    words = words_for(lang)
    settings = Settings(port=DEFAULT_PORT if port is None else port, lan=lan, public_url=public_url)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    site = None
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        try:
            site = stack.enter_context(running(settings))
        except StorageError as error:
            # Whoever starts Yatzy a second time has most likely closed its tab.
            address = error.code == "already_running" and writer_address(settings.home)
            if address and not no_browser:
                _open_browser(address).join(_BROWSER_SECONDS)
            raise
        compile_templates()
        # What start-up built lives for good. Walking it in every collection would stall the tables.
        gc.freeze()
        gc.set_threshold(_COLLECTION_THRESHOLD)
        link = f"{site.local_url}/?key={site.key}" if public_url else site.local_url
        _announce(site, link, words)
        if not no_browser:
            _open_browser(link)
        while True:
            time.sleep(60)
    is_damaged = site is not None and site.database.is_damaged
    print(f"\n{words('cli.rescue.still_damaged' if is_damaged else 'cli.serve.stopped')}")


def _open_browser(link: str) -> threading.Thread:
    """On a thread, for some browsers do not return until they are closed."""
    opening = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
    opening.start()
    return opening


def _announce(site: "ServedSite", link: str, words: Words) -> None:
    from yatzy.history.queries import games_on_offer

    settings = site.settings
    if settings.port and not site.local_url.endswith(f":{settings.port}"):
        print(words("cli.serve.port_taken", port=settings.port))
    if site.database.is_damaged:
        print(words("cli.rescue.offer", path=str(site.database.path)), file=sys.stderr)
    elif count := games_on_offer(site.database):
        print(words("cli.rescue.on_offer", count=count), file=sys.stderr)
    print(words("cli.serve.running", url=link))
    if site.phone_urls:
        best, *others = (f"{url}/?key={site.key}" for url in site.phone_urls)
        print(words("cli.serve.phones", url=best))
        _print_qr(best)
        if others:
            print(words("cli.serve.other_addresses", urls=others))
    else:
        print(words("phones.no_network" if settings.lan else "cli.serve.only_here"))
    print(words("cli.serve.saved_in", path=str(settings.home)), flush=True)


def _print_qr(url: str) -> None:
    import segno

    can_draw_blocks = sys.stdout.encoding.lower().startswith("utf")
    segno.make(url, micro=False).terminal(out=sys.stdout, compact=can_draw_blocks, border=2)
