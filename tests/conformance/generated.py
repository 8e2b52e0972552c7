#!/usr/bin/env python3
"""Hold the product against llvm-tblgen 22 on random well-typed programs, and shrink each disagreement.

Where the reference succeeds, both dumps and the `dump` messages must be the same. Where it fails, the product must
fail on the same line, or succeed with the warning of a documented departure. Where it crashes or hangs, the product
must not.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from common import TDLAB, llvm
from program_statements import Program

REFERENCE = [str(llvm(22, "bin/llvm-tblgen"))]
LOCATED = re.compile(rb"^<stdin>:(\d+):\d+: (error|note): (.*)$", re.MULTILINE)
AGREEMENTS = ("same output", "both fail", "documented departure", "the reference crashes")


def run(command: list[str], lines: list[str], action: str) -> subprocess.CompletedProcess[bytes]:
    flags = [action, "--no-warn-on-unused-template-args"]
    # Looking up the symbols of a crash takes the reference a hundred times longer than a run.
    environment = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    return subprocess.run(
        [*command, *flags],
        input="\n".join(lines).encode(),
        capture_output=True,
        env=environment,
        timeout=120,
        check=False,
    )


def verdict(lines: list[str], action: str) -> str:
    got = run(TDLAB, lines, action)
    if got.returncode not in (0, 1):
        return "the product crashes"
    try:
        want = run(REFERENCE, lines, action)
    except subprocess.TimeoutExpired:
        return "the reference crashes"
    wanted, found = LOCATED.findall(want.stderr), LOCATED.findall(got.stderr)
    if want.returncode == 0:
        if got.returncode != 0:
            return "only the product fails"
        if [note for note in wanted if note not in found]:
            return "a dump is missing"
        # The reference frees a def that it drops, and a defset then lists whatever takes its place in memory.
        if got.stdout != want.stdout and b"LLVM drops this copy" in got.stderr and "defset" in "".join(lines):
            return "documented departure"
        return "same output" if got.stdout == want.stdout else "the output differs"
    if want.returncode != 1:
        return "the reference crashes"
    if b"llvm-tblgen 22 fails" in got.stderr:
        return "documented departure"
    if got.returncode == 0:
        return "only the reference fails"
    first = [line for line, kind, _ in wanted if kind == b"error"][:1]
    return "both fail" if not first or first[0] in [line for line, _, _ in found] else "the errors are on other lines"


def shrink(lines: list[str], action: str, kept: str) -> list[str]:
    """Drops lines and blocks, from the last up, while the verdict stays."""
    for start in reversed(range(len(lines))):
        end, depth = start + 1, int(lines[start].endswith("{"))
        while depth and end < len(lines):
            depth += lines[end].endswith("{") - (lines[end] == "}")
            end += 1
        if lines[start] != "}" and verdict(lines[:start] + lines[end:], action) == kept:
            lines = lines[:start] + lines[end:]
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=3, help="how many disagreements to shrink and print")
    options = parser.parse_args()

    def case(number: int) -> tuple[list[str], str]:
        return Program(f"{options.seed}/{number}").lines, "--dump-json" if number % 4 == 3 else "--print-records"

    with ThreadPoolExecutor(2) as pool:
        verdicts = list(pool.map(lambda number: verdict(*case(number)), range(options.count)))
    failures = [number for number, found in enumerate(verdicts) if found not in AGREEMENTS]
    for number in failures[: options.show]:
        lines, action = case(number)
        print(f"// FAIL {number} with {action}: {verdicts[number]}", *shrink(lines, action, verdicts[number]), sep="\n")
    print(", ".join(f"{found}: {count}" for found, count in Counter(verdicts).most_common()))
    print(f"generated: {options.count - len(failures)}/{options.count} agree with llvm-tblgen")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
