"""Kill the real server at random moments during play, and see that no move is lost or doubled.

python -m benchmarks.kills --kills 200
"""

import argparse
import sys
import tempfile
from pathlib import Path

from harness.kills import Fault, run


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            tally = run(Path(folder), options.kills, options.seed)
        except Fault as fault:
            sys.exit(f"BROKEN: {fault}")
    print(
        f"{options.kills} kills, {tally['in a commit']} of them in the middle of a commit\n"
        f"{tally['moves']} acknowledged moves in {tally['games']} games: none lost, none twice\n"
        f"{tally['unanswered']} moves were stored but not answered, and counted once when resent"
    )


if __name__ == "__main__":
    main()
