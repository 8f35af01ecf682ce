"""Retrain the referee's model from the examples of every language."""

import os
from pathlib import Path

# The matrices are small, so more threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from referee_training.build import lessons, train
from yatzy.i18n import LANGUAGES
from yatzy.referee.classifier import MODEL_FILE

taught = [lesson for language in LANGUAGES for lesson in lessons(language)]
size = Path(str(MODEL_FILE)).write_bytes(train(taught))
print(f"Learned from {len(taught):,} questions, and wrote {size:,} bytes to {MODEL_FILE}.")
