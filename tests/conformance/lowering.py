#!/usr/bin/env python3
"""Hold the product's --lower against clang 21, function by function; see docs/builtins.md.

Where clang accepts a function, the product's module must pass LLVM's verifier and the function must
have the same normal form. Where clang rejects one, the product must exit 1 with an error on the
same line, and with none in the functions around it; the wording is the product's own.
"""

from __future__ import annotations

import argparse
import difflib
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from common import CACHE, HERE, TDLAB, cache_key, llvm, seconds
from lowering_cases import DESCRIPTIONS, FLAGS, SETS, preamble, x86

#: On one function, and on the whole MVE set.
SPEED_GOALS = 1, 2
ARM = ["--target=thumbv8.1m.main-none-eabihf", "-march=armv8.1-m.main+mve.fp" + "".join(f"+cdecp{n}" for n in range(8))]
ARM_LAYOUT = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
X86_LAYOUT = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
PASSES = "simplifycfg," + "sroa,early-cse,instcombine<no-verify-fixpoint>," * 2 + "adce"
NOISE = re.compile(r" (?:noundef|signext|zeroext|dso_local|local_unnamed_addr|nonnull|tail|#\d+)\b|, ![\w.]+ !\d+")
DEFINE = re.compile(r"^\s*define ([^@]*)@(\w+)(\([^\n]*\))[^\n]*\n(.*?)^\s*}", re.MULTILINE | re.DOTALL)
VALUE = re.compile(r'%(?:[\w.$-]+|"[^"]*")')
INTRINSIC = re.compile(r"@llvm\.[\w.]+")
MEMBER = re.compile(r"(extract|insert)value .*?[}\]] (%\S+|poison|undef)(?:, .* (%\S+))?((?:, \d+)+)")
COMMUTES = re.compile(r"((?:f?add|f?mul|and|or|xor) .*) (%\S+), (%\S+)")


@dataclass
class Expected:
    description: str
    name: str
    source: str
    #: The normal form, or the line within `source`, from 0, of clang's first error.
    want: list[str] | int


class Refused(Exception):
    """A whole module could not be judged."""


def run(command: list[str], stdin: str = "") -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, input=stdin, capture_output=True, errors="replace", timeout=300, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, -1, "", str(error))


def clang(description: str, file: Path, *flags: str) -> list[str]:
    target = ARM
    if description == "x86":
        target = ["--target=x86_64-linux-gnu"]
        target += [word for feature in x86()[1] for word in ("-Xclang", "-target-feature", "-Xclang", f"+{feature}")]
    return [str(llvm(21, "bin/clang")), "--no-default-config", *target, "-ffreestanding", str(file), *flags]


def product(description: str, file: Path) -> list[str]:
    return [*TDLAB, str(DESCRIPTIONS[description]), *FLAGS, "--lower", str(file)]


def write(file: Path, description: str, sources: dict[str, str]) -> dict[int, tuple[str, int]]:
    """Write a C file. Gives the function, and the line within it, of each line of the file."""
    body = "\n".join(sources.values())
    head = preamble(description, body) + "\n"
    file.write_text(head + body)
    lines = [(name, n) for name, source in sources.items() for n in range(source.count("\n") + 1)]
    return dict(enumerate(lines, head.count("\n") + 1))


def errors(stderr: str, file: Path, owners: dict[int, tuple[str, int]]) -> dict[str, tuple[int, str]]:
    """The first error in each function: its line there and its text."""
    found = re.findall(rf"^\S*{re.escape(file.name)}:(\d+):[1-9]\d*: error: (.+)$", stderr, re.MULTILINE)
    return {owners[int(n)][0]: (owners[int(n)][1], text) for n, text in reversed(found) if int(n) in owners}


def opt(module: str, passes: str) -> str:
    done = run([str(llvm(21, "bin/opt")), "-S", f"-passes={passes}"], module)
    if done.returncode:
        raise Refused(f"opt refuses the module: {done.stderr.strip()[:400]}")
    return done.stdout


def normal_form(signature: str, body: str, memory: dict[str, str]) -> list[str]:
    """Effects in their order, each after the values it needs; so names and the order of pure work drop out.

    A read is marked with the number of effects before it, and `%1#0` is the first member of `%1`.
    """
    names = {name: f"%arg{n}" for n, name in enumerate(VALUE.findall(signature))}
    values: dict[str, str] = {}
    effects: list[tuple[str, str]] = []
    for line in filter(None, map(str.strip, body.splitlines())):
        name, _, text = line.rpartition(" = ")
        text = re.sub(r"(?<=getelementptr)( inbounds| nuw| nusw)+", "", text)
        callee = INTRINSIC.search(text)
        access = memory.get(callee[0], "write") if callee else "none"
        if access == "write" or "volatile" in text or not (name or text.endswith(":")):
            effects.append((name, text))
        elif name:
            reads = access == "read" or text.startswith("load")
            values[name] = f"{text} ; after {len(effects)} effects" if reads else text
    texts: dict[str, str] = {}

    def member(name: str, path: tuple[str, ...]) -> str:
        if found := MEMBER.fullmatch(values.get(name, "")):
            kind, whole, part, at = *found.groups()[:3], tuple(re.findall(r"\d+", found[4]))
            if kind == "extract":
                return member(whole, at + path)
            if part and len(path) >= len(at):
                return member(part, path[len(at) :]) if path[: len(at)] == at else member(whole, path)
        if name in values and name not in names:
            text = spell(values[name])
            names[name] = f"%{hashlib.sha256(text.encode()).hexdigest()[:16]}"
            texts[names[name]] = text
        return "#".join([names.get(name, name), *path])

    def spell(text: str) -> str:
        if found := re.fullmatch(r"(ret { \[(\d+) x .*}) (%\S+)", text):
            return f"{found[1]} " + ", ".join(member(found[3], ("0", str(n))) for n in range(int(found[2])))
        text = VALUE.sub(lambda found: member(found[0], ()), text)
        found = COMMUTES.fullmatch(text)
        return f"{found[1]} {', '.join(sorted(found.groups()[1:]))}" if found else text

    lines = [VALUE.sub(lambda found: names[found[0]], signature)]
    numbers: dict[str, str] = {}

    def number(name: str) -> str:
        if name in texts and name not in numbers:
            text = VALUE.sub(lambda found: number(found[0]), texts[name])
            numbers[name] = f"%{len(lines)}"
            lines.append(f"{numbers[name]} = {text}")
        return numbers.get(name, name)

    for n, (name, text) in enumerate(effects):
        text, names[name] = VALUE.sub(lambda found: number(found[0]), spell(text)), f"%effect{n}"
        lines.append(f"%effect{n} = {text}" if name else text)
    return lines


def normalise(description: str, module: str) -> dict[str, list[str]]:
    layout = X86_LAYOUT if description == "x86" else ARM_LAYOUT
    # Without a triple opt leaves target intrinsics alone.
    parsed = opt(f'target datalayout = "{layout}"\n' + re.sub(r"(?m)^\s*target .*", "", module), "verify")
    # LLVM's parser repairs a wrong type suffix without a word.
    if renamed := set(INTRINSIC.findall(re.sub(";.*", "", module))) - set(INTRINSIC.findall(parsed)):
        raise Refused(f"wrongly mangled: {', '.join(sorted(renamed)[:5])}")
    module = opt(NOISE.sub("", re.sub(r"(?m)^attributes .*", "", parsed)), PASSES)
    groups = dict(re.findall(r"^attributes (#\d+) = .*memory\((none|(?:argmem: )?read)\)", module, re.MULTILINE))
    declared = re.findall(r"^declare .*(@llvm\.[\w.]+).* (#\d+)$", module, re.MULTILINE)
    memory = {name: groups.get(group, "write").split()[-1] for name, group in declared}
    structs = dict(re.findall(r"^(%\S+) = type (.*)", module, re.MULTILINE))
    module = VALUE.sub(lambda found: structs.get(found[0], found[0]), NOISE.sub("", module))
    return {name: normal_form(result + params, body, memory) for result, name, params, body in DEFINE.findall(module)}


def consult_clang(name: str, seed: int, file: Path) -> list[Expected]:
    cases, expected = list(SETS[name](seed)), []
    for description in sorted({case[0] for case in cases}):
        drafts = {f"test_{label}": texts for kind, label, texts in cases if kind == description}
        sources: dict[str, str] = {}
        rejected = dict.fromkeys(drafts, (0, ""))
        while fresh := {key: text.replace("@", key) for key in rejected if (text := next(drafts[key], ""))}:
            sources |= fresh
            owners = write(file, description, fresh)
            done = run(clang(description, file, "-fsyntax-only", "-ferror-limit=0", "-fno-caret-diagnostics"))
            rejected = {key: why for key, why in rejected.items() if key not in fresh}
            rejected |= errors(done.stderr, file, owners)
        if rejected and name != "immediates":
            sys.exit(f"clang takes no draft of {rejected}")
        write(file, description, {key: text for key, text in sources.items() if key not in rejected})
        done = run(clang(description, file, "-w", "-S", "-emit-llvm", "-Xclang", "-disable-O0-optnone", "-o-"))
        if done.returncode:
            sys.exit(f"clang failed: {done.stderr[:2000]}")
        forms = normalise(description, done.stdout)
        expected += [
            Expected(description, key, text, rejected[key][0] if key in rejected else forms[key])
            for key, text in sources.items()
        ]
    return expected


def expectations(name: str, seed: int, scratch: Path) -> list[Expected]:
    key = cache_key([str(llvm(21, "bin/clang")), *FLAGS], *sorted(HERE.glob("lowering*.py")))
    saved = CACHE / "lowering" / f"{name}-{seed}-{key}.json"
    if not saved.exists():
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps([asdict(case) for case in consult_clang(name, seed, scratch / "draft.c")]))
    return [Expected(**case) for case in json.loads(saved.read_text())]


def judge_errors(cases: list[Expected], file: Path) -> dict[str, str]:
    description = cases[0].description
    owners = write(file, description, {case.name: case.source for case in cases})
    done = run(product(description, file))
    found, faults = errors(done.stderr, file, owners), {}
    for case in cases:
        if isinstance(case.want, list):
            if case.name in found:
                faults[case.name] = f"rejected beside bad functions: {found[case.name][1]}"
        elif done.returncode != 1:
            faults[case.name] = f"exit {done.returncode}, where a clean error is right"
        elif found.get(case.name, (-1, ""))[0] != case.want:
            faults[case.name] = f"no error on line {case.want + 1} of the function, or one before it"
    return faults


def judge_output(cases: list[Expected], file: Path, retries: int = 2) -> dict[str, str]:
    """Functions that the product rejects fail, and the rest are tried again without them."""
    if not cases:
        return {}
    description = cases[0].description
    owners = write(file, description, {case.name: case.source for case in cases})
    done = run(product(description, file))
    if done.returncode == 1 and retries and (found := errors(done.stderr, file, owners)):
        rest = [case for case in cases if case.name not in found]
        rejected = {name: f"rejected: {text}" for name, (_, text) in found.items()}
        return rejected | judge_output(rest, file.with_stem(f"{file.stem}-rest"), retries - 1)
    try:
        if done.returncode:
            raise Refused(f"exit {done.returncode}: {done.stderr.strip()[:200]!r}")
        forms = normalise(description, done.stdout)
    except Refused as why:
        return {case.name: str(why) for case in cases}
    faults = {}
    for case in cases:
        if isinstance(case.want, list) and (got := forms.get(case.name, [])) != case.want:
            changes = list(difflib.unified_diff(case.want, got, lineterm=""))[3:]
            faults[case.name] = "differs (- clang, + tdlab)\n" + "\n".join(changes[:16]) if got else "not in the module"
    return faults


def speed(seed: int, runs: int, scratch: Path) -> int:
    """Whole processes, turn about. Speed counts only where the `mve` and `struct` sets agree."""
    one = [case for case in expectations("struct", seed, scratch) if case.name == "test_vld2q_u16_assign"]
    file, ratios = scratch / "speed.c", []
    for title, cases in (("one function", one), ("whole MVE set", expectations("mve", seed, scratch))):
        write(file, "mve", {case.name: case.source for case in cases})
        commands = clang("mve", file, "-w", "-S", "-emit-llvm", "-o-"), product("mve", file)
        pairs = [[seconds(command) for command in commands] for _ in range(runs)]
        ratios.append(median(theirs / ours for theirs, ours in pairs))
        theirs, ours = map(median, zip(*pairs, strict=True))
        print(f"{title:14} {ratios[-1]:6.2f}x   clang {theirs:6.3f} s   tdlab {ours:6.3f} s")
    print(
        f"lowering speed: {ratios[0]:.2f}x on one function, {ratios[1]:.2f}x on the MVE set"
        f" (goals {SPEED_GOALS[0]}x and {SPEED_GOALS[1]}x)"
    )
    return int(any(ratio < goal for ratio, goal in zip(ratios, SPEED_GOALS, strict=True)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(SETS), help=" ".join(SETS))
    parser.add_argument("--seed", type=int, default=0, help="another seed gives other immediates, types and statements")
    parser.add_argument("--only", default="", help="regex on function names")
    parser.add_argument("--keep", type=Path, help="leave the C files in this folder")
    parser.add_argument("--speed", action="store_true", help="time the product beside clang -S -emit-llvm")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.sets) - set(SETS):
        parser.error(f"no such set: {', '.join(sorted(unknown))}")
    failures: dict[str, str] = {}  # One function is shown for each distinct fault.
    tallies, passed, total = [], 0, 0
    with tempfile.TemporaryDirectory() as temporary:
        scratch = options.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        if options.speed:
            return speed(options.seed, options.runs, scratch)
        for name in options.sets:
            cases = [c for c in expectations(name, options.seed, Path(temporary)) if re.search(options.only, c.name)]
            failed = 0
            for description in sorted({case.description for case in cases}):
                batch = [case for case in cases if case.description == description]
                good = [case for case in batch if isinstance(case.want, list)]
                faults = judge_errors(batch, scratch / f"{name}-{description}-bad.c") if good != batch else {}
                faults |= judge_output(good, scratch / f"{name}-{description}.c")
                failed += len(faults)
                for case in (case for case in batch if case.name in faults):
                    why = faults[case.name]
                    failures.setdefault(why, f"FAIL {name} {case.name}: {why}\n{case.source}")
            tallies.append(f"{name} {len(cases) - failed}/{len(cases)}")
            passed, total = passed + len(cases) - failed, total + len(cases)
    print(*list(failures.values())[:10], sep="\n")
    print(f"lowering, seed {options.seed}: {passed}/{total} agree with clang ({', '.join(tallies)})")
    return int(passed < total or not total)


if __name__ == "__main__":
    sys.exit(main())
