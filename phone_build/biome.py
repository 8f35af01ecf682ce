"""`python -m phone_build.biome check` lints the scripts, and with `--write` formats them."""

import sys

from phone_build.tools import run_biome

sys.exit(run_biome(*sys.argv[1:]))
