"""What the fixture apps share. Each is the same window in another toolkit, and logs every event that it handles."""

import os
import signal
from pathlib import Path

ROWS = 40
COLOURS = ["Red", "Green", "Blue"]
ANIMALS = ["Animals", "Cats", "Lion"]
SHOPPING = ["Milk", "Eggs", "Tea"]
# The rows and the columns of a table that scrolls only sideways.
WIDE = (4, 19)
STORY = "The quick brown fox\njumps over the lazy dog\nand runs away"
ITEMS = 1000
BANDS = 24
TABLE_ROWS = 60
LATER_MS = 300
SLIDE_STEPS = 25
SLIDE_INTERVAL_MS = 8


def log(*words):
    with (Path.home() / "events.log").open("a", encoding="utf-8") as file:
        print(*(str(word).replace("\n", "\\n") for word in words), file=file)


def crash():
    print("about to crash", flush=True)
    os.kill(os.getpid(), signal.SIGSEGV)
