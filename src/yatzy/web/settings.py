"""How a server is set up, and the limits it keeps."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from yatzy.engine import InvalidInput, Roller
from yatzy.home import data_home
from yatzy.tables.service import MAX_NEW_TABLES_A_DAY, fair_roll

DEFAULT_PORT = 8374


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 64_000
    streams: int = 4000
    streams_per_table: int = 100
    new_tables_a_day: int = MAX_NEW_TABLES_A_DAY
    # Per client address: a steady rate, and how many may come at once.
    requests_per_second: int = 300
    request_burst: int = 2000
    # How long a client may leave us waiting, to read or to write, before it is dropped.
    stall_seconds: float = 20


@dataclass(frozen=True)
class Settings:
    home: Path = field(default_factory=data_home)
    port: int = DEFAULT_PORT
    lan: bool = False
    public_url: str | None = None
    limits: Limits = Limits()
    roller: Roller = fair_roll
    # Between a computer player's steps, so that people can follow them.
    computer_seconds: float = 1.1
    heartbeat_seconds: float = 10

    def __post_init__(self) -> None:
        if self.public_url is not None:
            found = re.fullmatch(r"(https?://[a-z0-9.-]+(:[0-9]{1,5})?)/?", self.public_url.lower())
            if not found:
                raise InvalidInput("bad_public_url", url=self.public_url)
            # Browsers leave a scheme's own port out of Origin.
            origin = re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", found[1])
            object.__setattr__(self, "public_url", origin)
