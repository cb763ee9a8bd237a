"""Runs the benchmarks named, or all, each in its own process: `uv run python -m tests.benchmarks [NAME…]`."""

import subprocess
import sys
from pathlib import Path

SCRIPTS = [file for file in Path(__file__).parent.glob("[a-z]*.py") if "def main(" in file.read_text(encoding="utf-8")]
NAMES = sorted(file.stem for file in SCRIPTS)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
missed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode:
        missed.append(name)
sys.exit(f"\nFailed, or missed a target: {', '.join(missed)}" if missed else 0)
