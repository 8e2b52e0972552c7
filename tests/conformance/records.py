#!/usr/bin/env python3
"""Hold the product's record evaluation against llvm-tblgen 22.

Where the reference succeeds, standard output must be byte-identical and every `dump` message must
appear. Where it fails, the product must exit 1 and name the reference's first error line in one of
its errors or notes; the wording is the product's own.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from common import CACHE, HERE, LOCATED, TDLAB, TDLAB_WASM, Entry, cache_key, checkout, includes, llvm, targets

#: In place of an exit status, for an error that a case states itself.
STATED_ERROR = 1000


@dataclass
class Outcome:
    status: int
    digest: str
    stderr: str

    def lines(self, *kinds: str) -> list[str]:
        found = LOCATED.findall(self.stderr)
        return [f"{Path(file).name}:{line}" for file, line, kind, _ in found if kind in kinds]


def run(command: list[str]) -> Outcome:
    with tempfile.TemporaryFile() as out:
        try:
            done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, timeout=300, check=False)
        except subprocess.TimeoutExpired:
            return Outcome(-1, "", "timed out")
        out.seek(0)
        digest = hashlib.file_digest(out, "sha256").hexdigest()
    return Outcome(done.returncode, digest, done.stderr.decode(errors="replace"))


def run_reference(command: list[str], file: Path) -> Outcome:
    saved = CACHE / "outcomes" / cache_key(command, file)
    if not saved.exists():
        outcome = run(command)
        if outcome.status in (-1, -signal.SIGKILL):
            sys.exit(f"the reference ran out of time or memory: {shlex.join(command)}")
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(asdict(outcome)))
    return Outcome(**json.loads(saved.read_text()))


def fault(want: Outcome, got: Outcome) -> str | None:
    if want.status == 0:
        if got.status != 0:
            return f"exit {got.status}: {got.stderr.strip()[:140]!r}"
        if got.digest != want.digest:
            return "output differs"
        dumps = [text for _, _, kind, text in LOCATED.findall(want.stderr) if kind == "note"]
        return next((f"missing dump {text!r}" for text in dumps if text not in got.stderr), None)
    if got.status != 1 or "error" not in got.stderr:
        return f"exit {got.status}, where a clean error is right"
    if want.status == STATED_ERROR:
        return next((f"no error at {line}" for line in want.lines("error") if line not in got.lines("error")), None)
    first = want.lines("error")[:1] if want.status == 1 else []
    if first and first[0] not in got.lines("error", "note"):
        return f"no error or note at {first[0]}"
    return None


def suite() -> list[Entry]:
    """LLVM's own TableGen tests, once for each set of -D flags that their RUN lines use."""
    root = checkout("llvm/test/TableGen")
    entries = []
    for file in sorted(root.rglob("*.td")):
        runs = re.findall(r"RUN:(.*)", file.read_text(errors="replace"))
        folders = includes(checkout("llvm/include"), file.parent, root / "Common", root / "Inputs")
        folders += includes(checkout("llvm/lib/Target/X86"))
        for defines in sorted({tuple(re.findall(r"\s-D ?(\w+)(?=\s|$)", line.split("|")[0])) for line in runs}):
            name = " ".join([str(file.relative_to(root)), *defines])
            entries.append(Entry(name, file, folders + tuple(f"-D{define}" for define in defines)))
    return entries


def clang() -> list[Entry]:
    root = checkout("clang/include")
    files = sorted(root.rglob("*.td"))
    return [Entry(f.name, f, includes(root, f.parent, checkout("llvm/include"))) for f in files]


def headers() -> list[Entry]:
    """The .td files that LLVM 22 and MLIR 22 install, each on its own."""
    root = llvm(22, "include")
    files = sorted(f for name in ("llvm", "mlir") for f in llvm(22, f"include/{name}").resolve().rglob("*.td"))
    return [Entry(f"{f.parent.name}/{f.name}", f, includes(root, f.parent)) for f in files]


def cases(folder: Path) -> list[Entry]:
    return [Entry(f.name, f, includes(folder, llvm(22, "include"))) for f in sorted(folder.glob("*.td"))]


def stated(entry: Entry, action: str) -> Outcome | None:
    """A case may overrule the reference: with a .expected dump, or a first line `// expect: error`.

    An error case that marks a line with `// here` needs an error on that line.
    """
    dump = entry.file.with_suffix(".expected")
    if dump.exists() and action == "print-records":
        return Outcome(0, hashlib.sha256(dump.read_bytes()).hexdigest(), "")
    lines = entry.file.read_bytes().splitlines() or [b""]
    if b"// expect: error" not in lines[0]:
        return None
    guilty = [f"{entry.file}:{n}:1: error: " for n, line in enumerate(lines, 1) if line.endswith(b"// here")]
    return Outcome(STATED_ERROR, "", "\n".join(guilty))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["suite", "targets", "clang", "headers", "cases"])
    parser.add_argument("--action", default="print-records", help="or dump-json, print-sets")
    parser.add_argument("--cases", type=Path, default=HERE / "cases")
    parser.add_argument("--only", default="", help="regex on entry names")
    parser.add_argument("--wasm", action="store_true", help="judge the wasm package")
    options = parser.parse_args()
    sets: dict[str, Callable[[], list[Entry]]] = {
        "suite": suite,
        "targets": targets,
        "clang": clang,
        "headers": headers,
        "cases": lambda: cases(options.cases.resolve()),
    }
    reference = str(llvm(22, "bin/llvm-tblgen"))
    product = TDLAB_WASM if options.wasm else TDLAB

    def judge(entry: Entry) -> str | None:
        args = [*entry.args, f"--{options.action}"]
        want = stated(entry, options.action) or run_reference([reference, *args], entry.file)
        why = fault(want, run([*product, *args]))
        return why and f"FAIL {entry.name}: {why}\n     {shlex.join(args)}"

    entries = [e for name in options.sets for e in sets[name]() if re.search(options.only, e.name)]
    if options.action != "print-records":
        entries = [e for e in entries if not e.file.with_suffix(".expected").exists()]
    # The reference needs up to 16 GiB for one JSON dump.
    with ThreadPoolExecutor(1 if options.action == "dump-json" else 2) as pool:
        failures = [line for line in pool.map(judge, entries) if line]
    print(*failures[:25], sep="\n")
    print(f"{options.action}: {len(entries) - len(failures)}/{len(entries)} agree with llvm-tblgen")
    return 1 if failures or not entries else 0


if __name__ == "__main__":
    sys.exit(main())
