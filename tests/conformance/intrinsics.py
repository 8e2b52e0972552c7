#!/usr/bin/env python3
"""Hold the product's intrinsic checker against LLVM's parser and verifier (see docs/intrinsics.md).

By default: random declarations and calls, judged line by line. --lints: faulty definitions.
--real: clang's output. --speed: one large module, turn about with opt.
"""

from __future__ import annotations

import argparse
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from common import HERE, LOCATED, REPOSITORY, TDLAB, llvm, seconds
from intrinsic_cases import PRELUDE, Case, cases, definitions
from intrinsic_programs import BUILDS

#: Every input is left here, so that a failure can be run again by hand.
INPUTS = REPOSITORY / "target/intrinsics"
#: A call of an intrinsic that does not spell out the function type.
PLAIN_CALL = re.compile(r'  [^";]*\b(call|invoke) .*[^)] @llvm\.[\w.]+\(')
SPEED_GOAL, SPEED_CALLS = 2, 100_000


@dataclass
class Report:
    """One run of the product: its status, and its messages about one file by kind and line."""

    status: int
    stderr: str
    said: dict[str, dict[int, str]]

    def broken(self, want: int) -> str | None:
        return None if self.status == want else f"exit {self.status}, not {want}: {self.stderr.strip()[-140:]!r}"


def run(args: list[str], file: Path) -> Report:
    command = [*TDLAB, *args]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120, check=False)
    except subprocess.TimeoutExpired:
        done = subprocess.CompletedProcess(args, -1, "", "timed out")
    said: dict[str, dict[int, str]] = defaultdict(dict)
    for name, line, kind, text in LOCATED.findall(done.stderr):
        if Path(name).name == file.name:
            said[kind][int(line)] = f"{said[kind].get(int(line), '')}{text} "
    return Report(done.returncode, done.stderr, said)


def write(name: str, lines: list[str]) -> Path:
    INPUTS.mkdir(parents=True, exist_ok=True)
    (INPUTS / name).write_text("\n".join(lines) + "\n")
    return INPUTS / name


def conclude(what: str, failures: list[str], total: int) -> int:
    print(*(f"FAIL {failure}" for failure in failures[:25]), sep="\n")
    print(f"{what}: {max(total - len(failures), 0)}/{total} right")
    return 1 if failures or not total else 0


@dataclass
class Batch:
    """A module in which no two cases share a name, unless neither declares it."""

    opaque: bool
    lines: list[str] = field(default_factory=PRELUDE.splitlines)
    declared: dict[str, bool] = field(default_factory=dict)
    #: Each case with the line of its declaration and of its call, 0 where it has none.
    placed: list[tuple[Case, int, int]] = field(default_factory=list)

    def add(self, case: Case) -> bool:
        names = [case.name, case.canonical]
        clash = any(name in self.declared and (case.declaration or self.declared[name]) for name in names)
        if clash or case.opaque != self.opaque:
            return False
        self.declared.update(dict.fromkeys(names, bool(case.declaration)))
        body, head = case.body(len(self.placed)) if case.call else [], [case.declaration]
        text = head + body if len(self.placed) % 2 else body + head
        numbers = {line.strip(): number for number, line in enumerate(text, len(self.lines) + 1) if line}
        self.placed.append((case, numbers.get(case.declaration, 0), numbers.get(case.call, 0)))
        self.lines += text
        return True


def fault(case: Case, declaration: int, call: int, report: Report) -> str | None:
    errors, warnings = report.said["error"], report.said["warning"]
    if case.verdict == "bad declaration":
        return None if declaration in errors else "no error on the declaration"
    if case.verdict == "bad call" and call not in errors:
        return "no error on the call"
    for line in [declaration] if case.verdict == "bad call" else [declaration, call]:
        if line in errors:
            return f"false error: {errors[line]}"
    if case.verdict == "ok":
        return next((f"false warning: {warnings[line]}" for line in (declaration, call) if line in warnings), None)
    warning = warnings.get(declaration or call, "")
    if case.verdict == "renamed" and not re.search(re.escape(case.canonical) + r"(?!\.?\w)", warning):
        return f"no warning that names {case.canonical}"
    return "no warning" if case.verdict == "unknown" and not warning else None


def judge_cases(version: int, seed: int, count: int) -> int:
    drawn = cases(version, seed, count)
    batches: list[Batch] = []
    for case in drawn:
        if not any(batch.add(case) for batch in batches):
            batches.append(Batch(case.opaque))
            batches[-1].add(case)
    # The cases without errors once more, on their own: warnings alone must leave the exit status 0.
    sound = Batch(batches[0].opaque)
    for case, _, _ in batches[0].placed:
        if not case.verdict.startswith("bad"):
            sound.add(case)
    failures = []
    for number, batch in enumerate([*batches, sound]):
        file = write(f"llvm{version}-{number}.ll", batch.lines)
        report = run([*definitions(version), "--check-ir", str(file)], file)
        stray = sorted(set(report.said["error"]) - {line for _, *lines in batch.placed for line in lines})
        whole = report.broken(int(any(case.verdict.startswith("bad") for case, _, _ in batch.placed)))
        if whole := whole or next((f"false error on line {line}" for line in stray), None):
            failures += [f"{file}: {whole}"] * (1 if batch is sound else len(batch.placed))
        elif batch is not sound:
            for case, declaration, call in batch.placed:
                if why := fault(case, declaration, call, report):
                    shown = f"{case.declaration}\n     {case.call}".strip()
                    failures.append(f"{file}:{declaration or call}: LLVM: {case.verdict}; {why}\n     {shown}")
    print(shlex.join([*TDLAB, *definitions(version), "--check-ir", f"{INPUTS}/llvm{version}-0.ll"]))
    print(", ".join(f"{n} {verdict}" for verdict, n in Counter(case.verdict for case in drawn).most_common()))
    return conclude(f"intrinsics, LLVM {version}, seed {seed}", failures, len(drawn))


def judge_lints() -> int:
    """The cases; the Intrinsics.td of each LLVM, which must pass; and two uses of a faulty definition."""
    folder = HERE / "intrinsic-lints"
    entries = [(file, int(re.findall(r"// llvm: (\d+)", file.read_text())[0])) for file in sorted(folder.glob("*.td"))]
    entries += [(Path(definitions(version)[0]), version) for version in (14, 21, 22)]
    failures = []
    for file, version in entries:
        lines = file.read_text().splitlines()
        guilty = {number for number, line in enumerate(lines, 1) if line.endswith("// here")}
        args = [str(file), *definitions(version)[1:], "--check-intrinsics"]
        report = run(args, file)
        why = report.broken(int(lines[0] == "// expect: error"))
        if missed := guilty - {*report.said["error"], *report.said["note"]}:
            why = why or f"no error or note on line {min(missed)}"
        if innocent := set(report.said["error"]) - guilty:
            why = why or f"false error on line {min(innocent)}"
        if why:
            failures.append(f"{file.name}: {why}\n     {shlex.join(args)}")
    for name, pointer, errors in [("typed", "i32*", set()), ("opaque", "ptr", {1})]:
        file = write(f"ststep-{name}.ll", [f"declare {pointer} @llvm.colossus.ststep.i32.i16(i16, {pointer}, i32)"])
        args = [str(folder / "overload_behind_pointer.td"), *definitions(14)[1:], "--check-ir", str(file)]
        report = run(args, file)
        wrong = (set(report.said["error"]) ^ errors) | (set(report.said["warning"]) - errors)
        if why := report.broken(len(errors)) or ("wrong verdict" if wrong else None):
            failures.append(f"{file}: {why}\n     {shlex.join(args)}")
    return conclude("intrinsic lints", failures, len(entries) + 2)


def judge_real() -> int:
    """Each module must pass in silence; with an operand added to every other call, just those calls must fail."""
    failures = []
    for name, (source, flags) in BUILDS.items():
        command = [str(llvm(21, "bin/clang")), "--no-default-config", *flags.split(), "-w", "-ffreestanding"]
        command += ["-S", "-emit-llvm", "-o", "-", "-"]
        lines = subprocess.check_output(command, input=source, text=True).splitlines()
        calls = [at for at, line in enumerate(lines) if PLAIN_CALL.match(line)]
        spoilt = list(lines)
        for at in calls[::2]:
            spoilt[at] = re.sub(r"(@llvm\.[\w.]+\()(\))?", lambda m: f"{m[1]}i7 0{m[2] or ', '}", lines[at], count=1)
        for suffix, text, guilty in [("", lines, set()), ("-spoilt", spoilt, {at + 1 for at in calls[::2]})]:
            file = write(f"real-{name}{suffix}.ll", text)
            report = run([*definitions(21), "--check-ir", str(file)], file)
            wrong = (set(report.said["error"]) ^ guilty) | set(report.said["warning"])
            if why := report.broken(int(bool(guilty))) or (f"wrong verdict on line {min(wrong)}" if wrong else None):
                failures.append(f"{file}: {why}")
    return conclude("clang's modules", failures, 2 * len(BUILDS))


def large_module(version: int) -> list[str]:
    """Valid cases, 20 to a function. The intrinsics that care where they are called are left out."""
    drawn = [c for c in cases(version, 1, 2000) if c.verdict == "ok" and c.opaque == (version > 14) and c.declaration]
    fussy = re.compile(r"^$|%tile|experimental|localescape|preallocated|coro|amdgcn\.(cs|init)")
    valid = list({case.name: case for case in drawn if not fussy.search(case.call)}.values())
    lines, random = PRELUDE.splitlines(), Random(1)
    for number in range(SPEED_CALLS // 20):
        values: dict[str, str] = {}
        body = []
        for at, case in enumerate(random.choices(valid, k=20)):
            names = {"%r": f"%r{at}"}
            for type_, name in re.findall(r"(.+?) (%a\d+)(?:, |$)", case.arguments):
                names[name] = values.setdefault(type_, f"%v{len(values)}")
            body.append("  " + "".join(names.get(part, part) for part in re.split(r"(%\w+)", case.call)))
        arguments = ", ".join(f"{type_} {name}" for type_, name in values.items())
        lines += [f"define void @f{number}({arguments}) {{", *body, "  ret void", "}"]
    return lines + [case.declaration for case in valid]


def judge_speed(version: int, runs: int) -> int:
    """Speed counts only where the other modes pass. The module's last line must draw its warning."""
    file = write("speed.ll", [*large_module(version), "declare i9 @llvm.ctpop.misnamed(i9)"])
    theirs = [str(llvm(version, "bin/opt")), "-passes=verify", "-disable-output", str(file)]
    ours = [*TDLAB, *definitions(version), "--check-ir", str(file)]
    pairs = [(seconds(theirs), seconds(ours, must_say=b"llvm.ctpop.i9")) for _ in range(runs)]
    ratio = median(a / b for a, b in pairs)
    print(
        f"{SPEED_CALLS} calls, {file.stat().st_size >> 20} MiB: opt {median(a for a, _ in pairs):.3f} s,"
        f" tdlab {median(b for _, b in pairs):.3f} s"
    )
    print(f"intrinsics speed: {ratio:.2f}x (goal {SPEED_GOAL}x)")
    return int(ratio < SPEED_GOAL)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm", type=int, choices=[22, 21, 14], default=22)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=5, help="of --speed")
    modes = parser.add_mutually_exclusive_group()
    for mode in ("--lints", "--real", "--speed"):
        modes.add_argument(mode, action="store_true")
    options = parser.parse_args()
    if options.lints:
        return judge_lints()
    if options.real:
        return judge_real()
    if options.speed:
        return judge_speed(options.llvm, options.runs)
    return judge_cases(options.llvm, options.seed, options.count)


if __name__ == "__main__":
    sys.exit(main())
