"""What the Python peers share. A workload gives the moment at which its timed part began."""

import json
import subprocess
import sys
import time
from pathlib import Path

DATA = json.loads(Path(__file__).with_name("workloads.json").read_text())
FILE = Path.home() / "out.txt"
now = time.perf_counter


def launch(command):
    return subprocess.Popen([command], cwd=Path.home())


def until(find, poll=0.002):
    deadline = now() + 10
    while not (found := find()):
        assert now() < deadline, "timed out"
        time.sleep(poll)
    return found


def check_file():
    until(lambda: FILE.exists() and FILE.stat().st_size)
    assert FILE.read_text() == DATA["text"], "the file has other text"


def main(*workloads):
    start = next(each for each in workloads if each.__name__ == sys.argv[1])()
    (Path.home() / "result").write_text(str((now() - start) * 1000))
