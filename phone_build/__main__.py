"""`python -m phone_build` writes the folder `site`. With `--try`, it also opens it here."""

import argparse
import re
import webbrowser
from contextlib import suppress
from pathlib import Path

from phone_build.hosting import hosted
from phone_build.release import megabytes
from phone_build.servers import ICE, RELAYS, Servers, ice_in, relays_in
from phone_build.site import build

# A browser keeps each address's games apart, so the port stays the same.
_PORT = 8375


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text):
        raise argparse.ArgumentTypeError(
            "give the whole address, such as https://example.org/yatzy"
        )
    return f"{text.rstrip('/')}/"


def main() -> None:
    """Build, and with `--try` serve until Ctrl-C."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("site"))
    parser.add_argument(
        "--address", type=_address, help="where it will be published, for a link preview's picture"
    )
    parser.add_argument(
        "--relays", type=relays_in, default=RELAYS, help="Nostr relays, with commas between"
    )
    parser.add_argument(
        "--ice", type=ice_in, default=ICE, help="STUN and TURN servers likewise, or none"
    )
    parser.add_argument("--try", action="store_true", dest="tries")
    options = parser.parse_args()
    servers = Servers(options.relays, options.ice)
    total, first = megabytes(build(options.output, servers, options.address or ""))
    print(f"Wrote {options.output}: {total:.1f} MB gzipped, {first:.1f} MB before the first game.")
    if options.tries:
        with hosted(options.output, _PORT) as host, suppress(KeyboardInterrupt):
            print(f"The app is at {host.url} on this computer. Ctrl-C stops.", flush=True)
            webbrowser.open(host.url)
            host.thread.join()


main()
