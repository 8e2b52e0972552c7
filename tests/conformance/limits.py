#!/usr/bin/env python3
"""Runaway and oversized input under a cap of 2 GiB and 10 s, and growth at ten times the size.

`refuse` must end in exit 1 with a located error, `accept` in exit 0, `either` in one of the two.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from common import TDLAB, TDLAB_WASM, missing

CAP_KIB, CAP_SECONDS = 2 << 20, 10


def countdown(depth: int) -> str:
    return f"class C<int n> {{ int v = !if(n, !add(1, C<!sub(n, 1)>.v), 0); }} def d : C<{depth}>;"


def nested(depth: int) -> str:
    return "def d { int v = " + "!add(1, " * depth + "0" + ")" * depth + "; }"


INPUTS: dict[str, tuple[str, str]] = {
    "endless class recursion": ("refuse", "class C<int n> { int v = C<!add(n, 1)>.v; } def d : C<0>;"),
    "doubling recursion": (
        "refuse",
        "class C<int n, int k> { int v = !if(n, !add(C<!sub(n, 1), !mul(k, 2)>.v, "
        "C<!sub(n, 1), !add(!mul(k, 2), 1)>.v), 1); } def d : C<60, 1>;",
    ),
    "doubling string": ("refuse", 'def d { string s = !foldl("ab", !range(60), a, i, a # a); }'),
    "doubling dag": (
        "either",
        "def o; defvar v = !foldl((o), !range(60), a, i, (o a, a)); def d { int n = !size(v); }",
    ),
    "printing a doubling dag": (
        "refuse",
        "def o; def d { string s = !repr(!foldl((o), !range(60), a, i, (o a, a))); }",
    ),
    "two billion defs": ("refuse", "foreach i = 0...2000000000 in def d#i;"),
    "nested empty loops": (
        "either",
        'foreach a = 0...9999 in foreach b = 0...9999 in foreach c = 0...9999 in assert true, "";',
    ),
    "huge range": ("refuse", "def d { list<int> l = !range(9000000000000); }"),
    "huge splat": ("refuse", "def d { list<int> l = !listsplat(1, 9000000000000); }"),
    "huge bits": ("refuse", "def d { bits<1000000000> b; }"),
    "negative bits": ("refuse", "def d { bits<-1> b; }"),
    "bits past 32 bits": ("refuse", "def d { bits<4294967300> b; }"),
    "includes itself": ("refuse", 'include "input.td"'),
    "recursion 200 deep": ("accept", countdown(200)),
    "recursion 20000 deep": ("either", countdown(20_000)),
    "operators 200 deep": ("accept", nested(200)),
    "operators 100000 deep": ("either", nested(100_000)),
    "ifs 100000 deep": ("either", "if true then " * 100_000 + "def d;"),
    "list type 100000 deep": ("either", "def d { " + "list<" * 100_000 + "int" + ">" * 100_000 + " l; }"),
    "paste of 2000 parts": ("accept", "class C<string s> { string v = s" + " # s" * 2000 + '; } def d : C<"x">;'),
    "parents 20000 deep": ("either", "class C0;" + "".join(f"class C{i + 1} : C{i};" for i in range(20_000))),
    "fold to 5000 items": ("accept", "def d { list<int> l = !foldl([]<int>, !range(5000), a, i, a # [i]); }"),
    "slow regex": ("either", 'def d { bit b = !match("' + "a" * 5000 + '", "^(a*)*(a|aa)*b$"); }'),
    "empty file": ("accept", ""),
    "NUL in a comment": ("either", "// \0\ndef d;"),
    "cut off in a string": ("refuse", 'def d { string s = "abc'),
}

GROWTH: dict[str, tuple[int, Callable[[int], str]]] = {
    "defs": (50_000, lambda n: f'class C<int i> {{ string s = "r" # i; }} foreach i = 1...{n} in def d#i : C<i>;'),
    "source": (
        50_000,
        lambda n: "class C<int i> { int v = i; }\n" + "".join(f"def d{i} : C<{i}>;\n" for i in range(n)),
    ),
    "fields": (
        5_000,
        lambda n: "class C { int f0 = 0;" + "".join(f"int f{i + 1} = f0;" for i in range(n)) + "} def d : C;",
    ),
    "classes": (10_000, lambda n: "".join(f"class C{i} {{ int v = {i}; }} def d{i} : C{i};\n" for i in range(n))),
    "list": (50_000, lambda n: f"def d {{ list<int> l = !foreach(i, !range({n}), !mul(i, i)); }}"),
}


def attempt(product: list[str], text: str, folder: Path) -> tuple[int, str, float, int]:
    """Exit status, standard error, seconds and peak KiB."""
    file = folder / "input.td"
    file.write_text(text)
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        # The hard stop is wider than the cap, since runtimes reserve more than they touch.
        command = ["prlimit", f"--data={2 * CAP_KIB << 10}", *product, str(file), f"-I{folder}", "--null-backend"]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        timer = threading.Timer(CAP_SECONDS, child.kill)
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        timer.cancel()
        errors.seek(0)
        said = errors.read(1 << 16).decode(errors="replace")
    return os.waitstatus_to_exitcode(status), said, time.perf_counter() - start, usage.ru_maxrss


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wasm", action="store_true", help="judge the wasm package")
    product = TDLAB_WASM if parser.parse_args().wasm else TDLAB
    if not shutil.which("prlimit"):
        missing("Linux's prlimit", "apt-get install util-linux")
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for name, (expect, text) in INPUTS.items():
            status, said, seconds, kib = attempt(product, text, Path(scratch))
            refused = status == 1 and re.search(r"input\.td:\d+:\d+: error: ", said) is not None
            held = {"accept": status == 0, "refuse": refused, "either": status == 0 or refused}[expect]
            if not held or kib > CAP_KIB:
                failures += 1
                print(f"FAIL {name}: must {expect}; exit {status} after {seconds:.1f} s and {kib >> 10} MiB")
        for name, (size, make) in GROWTH.items():
            (a, _, small, _), (b, _, large, _) = (attempt(product, make(n), Path(scratch)) for n in (size, 10 * size))
            if a or b or large > 20 * small:
                failures += 1
                print(f"FAIL growth in {name}: exits {a} and {b}, {small:.2f} s then {large:.2f} s")
    total = len(INPUTS) + len(GROWTH)
    print(f"limits: {total - failures}/{total} held")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
