#!/usr/bin/env python3
"""Runs `meson test` and ends with one line that counts the cases inside the test programs.

Usage: run-tests.py BUILD [ARGUMENT OF MESON TEST...]
"""

import json
import pathlib
import subprocess
import sys


def count(programs):
    """Returns how many cases passed, failed and were skipped."""
    passed = failed = skipped = 0
    for program in programs:
        lines = program.get("stdout", "").splitlines()
        good = [line for line in lines if line.startswith("ok ")]
        bad = sum(line.startswith("not ok ") for line in lines)
        skips = sum("# SKIP" in line for line in good)
        passed += len(good) - skips
        skipped += skips
        # A program that crashed or timed out reports no case of its own.
        failed += bad or program["result"] not in ("OK", "SKIP")
    return passed, failed, skipped


def main():
    build, *arguments = sys.argv[1:]
    logs = pathlib.Path(build, "meson-logs")
    for log in logs.glob("testlog*.json"):
        log.unlink()
    command = ["meson", "test", "-C", build, "--no-rebuild", "--print-errorlogs", *arguments]
    status = subprocess.call(command)
    lines = [line for log in logs.glob("testlog*.json") for line in log.read_text().splitlines()]
    passed, failed, skipped = count(json.loads(line) for line in lines)
    if skipped:
        print(f"{skipped} skipped")
    print(f"{passed} passed, {failed} failed")
    return 1 if status or failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
