#!/usr/bin/env python3
"""Time the product beside native llvm-tblgen 22, turn about, and hold the ratios to their goals.

Speed counts only where records.py agrees on the same entries.
"""

from __future__ import annotations

import argparse
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean, median

from common import HERE, TDLAB, TDLAB_WASM, Entry, includes, llvm, targets

LARGEST_DIALECTS = [
    "SPIRV/IR/SPIRVOps.td",
    "LLVMIR/NVVMOps.td",
    "LLVMIR/LLVMIntrinsicOps.td",
    "Linalg/IR/LinalgStructuredOps.td",
    "OpenMP/OpenMPOps.td",
    "Tosa/IR/TosaOps.td",
]


@dataclass(frozen=True)
class Goal:
    mean: float
    worst: float
    #: The reference's peak memory over the product's, as a geometric mean.
    memory: float = 0


@dataclass(frozen=True)
class Mode:
    entries: Callable[[], list[Entry]]
    goal: Goal | None = None
    #: For the reference, and for the product unless that is the npm package.
    action: str = "--null-backend"
    #: What wasm.mjs is to time.
    in_wasm: str | None = None
    runs: int = 3


def targets_for_json() -> list[Entry]:
    """The reference needs 8 and 16 GiB for the two left out."""
    return [entry for entry in targets() if entry.name not in ("RISCV", "AMDGPU")]


def edited_targets() -> list[Entry]:
    return [entry for entry in targets() if entry.name in ("RISCV", "X86")]


def snippet() -> Entry:
    return Entry("snippet on Target.td", HERE / "speed/snippet.td", includes(llvm(22, "include")))


def dialects() -> list[Entry]:
    files = [llvm(22, f"include/mlir/Dialect/{path}") for path in LARGEST_DIALECTS]
    return [Entry(file.stem, file, includes(llvm(22, "include"), file.parent)) for file in files]


MODES = {
    "native": Mode(targets, Goal(mean=5, worst=3, memory=3)),
    "print": Mode(targets, Goal(mean=5, worst=3), action="--print-records"),
    "json": Mode(targets_for_json, Goal(mean=5, worst=3), action="--dump-json"),
    "wasm": Mode(targets, Goal(mean=3, worst=2), in_wasm="--null-backend"),
    "edit": Mode(lambda: [snippet(), *edited_targets()], Goal(mean=100, worst=50), in_wasm="--edits"),
    "edit-middle": Mode(edited_targets, in_wasm="--edits-in-the-middle"),
    "mlir": Mode(dialects, runs=11),
    "small": Mode(lambda: [Entry("ten lines", HERE / "speed/ten-lines.td")], action="--print-records", runs=51),
}


def measure(command: list[str], self_timed: bool) -> tuple[float, int]:
    """Seconds and peak KiB. The wasm driver prints its own time, which leaves out Node's start."""
    with tempfile.TemporaryFile() as out:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=out if self_timed else subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"failed: {shlex.join(command)}")
        out.seek(0)
        return float(out.read()) if self_timed else seconds, usage.ru_maxrss


def column(samples: list[tuple[float, int]]) -> str:
    kib = samples[-1][1]
    # A child's peak starts at that of this process.
    memory = "<=" * (kib <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss) + str(kib >> 10)
    return f"{1000 * median(seconds for seconds, _ in samples):8.2f} ms {memory:>5} MiB"


def compare(mode: Mode, entry: Entry, runs: int) -> tuple[float, float]:
    """Prints a row. Gives the reference's time and memory, each over the product's."""
    reference = [str(llvm(22, "bin/llvm-tblgen")), *entry.args, mode.action]
    product = [*(TDLAB_WASM if mode.in_wasm else TDLAB), *entry.args, mode.in_wasm or mode.action]
    pairs = [(measure(reference, False), measure(product, bool(mode.in_wasm))) for _ in range(runs)]
    speedup = median(a[0] / b[0] for a, b in pairs)
    theirs, ours = [a for a, _ in pairs], [b for _, b in pairs]
    print(f"{entry.name:22} {speedup:8.2f}x   llvm-tblgen {column(theirs)}   tdlab {column(ours)}", flush=True)
    return speedup, theirs[-1][1] / ours[-1][1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("--only", default="", help="regex on entry names")
    parser.add_argument("--runs", type=int, help="pairs of runs for each entry")
    options = parser.parse_args()
    mode = MODES[options.mode]
    entries = [entry for entry in mode.entries() if re.search(options.only, entry.name)]
    if not entries:
        sys.exit("no entry matches")
    speedups, savings = zip(*(compare(mode, entry, options.runs or mode.runs) for entry in entries), strict=True)
    mean, worst, memory = geometric_mean(speedups), min(speedups), geometric_mean(savings)
    if not (goal := mode.goal):
        print(f"{options.mode}: {mean:.2f}x, worst {worst:.2f}x")
        return 0
    print(
        f"{options.mode}: {mean:.2f}x (goal {goal.mean}x), worst {worst:.2f}x (goal {goal.worst}x)"
        + (f", 1/{memory:.1f} of the memory (goal 1/{goal.memory})" if goal.memory else "")
    )
    return int(mean < goal.mean or worst < goal.worst or memory < goal.memory)


if __name__ == "__main__":
    sys.exit(main())
