#!/usr/bin/env python3
"""Hold the product's instruction selection against recorded runs of llc 21 -run-pass=instruction-select.

Each file of cases is one target configuration and one run of `tdlab --select`. The command line and the
hook file are in docs/selector.md. The runs were recorded with LLVM 21.1.8, so LLVM_SRC must be that release.
`--keep DIR` leaves the input files there, to run by hand.
"""

from __future__ import annotations

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from common import HERE, TDLAB, checkout, target

TIERS = ("plain", "predicate", "hook", "refusal")
VREG = re.compile(r"%(?!bb\.|subreg\.|stack\.|ir\.)\w+")
#: What follows a virtual register's name: its class or bank, then its type.
ANNOTATED = re.compile(rf"({VREG.pattern})(\.\w+)?(?::(\w+))?(?:\(([sp]\d+|<[^>]*>)\))?")
HARMLESS = re.compile(r"/\*.*?\*/|;.*|\b(?:dead|killed|renamable|early-clobber) |\(tied-def \d+\)")
INSTRUCTION = re.compile(r"(?:(.*?) = )?((?:[a-z-]+ )*?)(\w*[A-Z]\w*)(?: (.*?))?(?: :: (.*))?")
REPORT = re.compile(r"^# tdlab: (no rule|needs hook \w+)", re.MULTILINE)


@dataclass
class Case:
    name: str
    tier: str
    #: The rule that selects the last generic instruction, or what stands in its way.
    about: str
    body: list[str]
    #: The selected body, or the report that is due: `no rule` or `needs hook NAME`.
    expect: list[str] | str
    hooks: list[str] = field(default_factory=list)


@dataclass
class Instruction:
    block: int
    defs: list[str]
    flags: list[str]
    opcode: str
    uses: list[str]
    memory: list[str]

    def __str__(self) -> str:
        defs, uses, memory = (", ".join(part) for part in (self.defs, self.uses, self.memory))
        return " ".join(filter(None, [defs and f"{defs} =", *self.flags, self.opcode, uses, memory and f":: {memory}"]))


def commas(text: str | None) -> list[str]:
    return [part.strip() for part in re.findall(r"(?:\((?:[^()]|\([^()]*\))*\)|[^,()])+", text or "")]


def parse(lines: list[str]) -> tuple[list[Instruction], dict[str, str]]:
    """The instructions of a body, and each virtual register's class or bank."""
    instructions, block = [], 0
    classes: dict[str, str] = {}
    for line in lines:
        line = " ".join(HARMLESS.sub("", line).split())
        if label := re.match(r"bb\.(\d+)", line):
            block = int(label[1])
        elif line and not line.startswith(("liveins:", "successors:")):
            classes |= {name: kind for name, _, kind, _ in ANNOTATED.findall(line) if kind}
            parts = INSTRUCTION.fullmatch(ANNOTATED.sub(r"\1\2", line))
            if not parts:
                raise ValueError(f"unreadable line: {line}")
            defs, flags, opcode, uses, memory = parts.groups()
            instructions.append(Instruction(block, commas(defs), flags.split(), opcode, commas(uses), commas(memory)))
    return instructions, classes


def canonical(lines: list[str]) -> tuple[list[str], dict[str, str]]:
    """A body with each value computed just before its first use, and registers numbered in that order."""
    instructions, classes = parse(lines)
    source: dict[str, int] = {}
    for index, instruction in enumerate(instructions):
        for name in VREG.findall(" ".join(instruction.uses)):
            if name not in source:
                raise ValueError(f"{name} is used before it is defined")
        for name in VREG.findall(" ".join(instruction.defs)):
            if source.setdefault(name, index) != index:
                raise ValueError(f"{name} is defined twice")
    names: dict[str, str] = {}
    placed: dict[int, str] = {}

    def place(index: int) -> None:
        if index not in placed:
            one = instructions[index]
            for name in VREG.findall(" ".join(one.uses)):
                place(source[name])
            one.flags.sort()
            one.memory.sort()
            one.uses.sort(key=lambda operand: operand if operand.startswith("implicit") and "$" in operand else "")
            text = VREG.sub(lambda found: names.setdefault(found[0], f"%{len(names)}"), str(one))
            placed[index] = f"bb.{one.block}: {text}"

    def pinned(one: Instruction) -> bool:
        """Whether its place matters beyond the flow of virtual registers."""
        physical = set(re.findall(r"\$\w+", str(one)))
        moves = bool(physical if one.opcode == "COPY" else physical & written)
        return moves or bool(one.memory) or not any(map(VREG.match, one.defs))

    written = {one.defs[0] for one in instructions if one.opcode == "COPY" and one.defs}
    for index in sorted(range(len(instructions)), key=lambda index: not pinned(instructions[index])):
        place(index)
    return list(placed.values()), {new: classes[old] for old, new in names.items() if old in classes}


def difference(want: list[str], got: list[str]) -> str | None:
    """A register that has no class in `want` got its class from target C++, and may have any."""
    wanted, wanted_classes = canonical(want)
    try:
        found, found_classes = canonical(got)
    except ValueError as error:
        return str(error)
    for left, right in zip([*wanted, "nothing"], [*found, "nothing"], strict=False):
        if left != right:
            return f"want `{left}`, got `{right}`"
    for name, kind in wanted_classes.items():
        if found_classes.get(name) != kind:
            where = next(line for line in wanted if name in VREG.findall(line))
            return f"want class {kind}, got {found_classes.get(name)}, for {name} in `{where}`"
    return None


def document(name: str, body: list[str]) -> str:
    lines = "".join(f"  {line}\n" if line.startswith("bb.") else f"    {line}\n" for line in body)
    return f"---\nname: {name}\nlegalized: true\nregBankSelected: true\nbody: |\n{lines}...\n"


def documents(text: str) -> dict[str, str]:
    named = ((re.search(r"^name: *(\S+)", part, re.MULTILINE), part) for part in re.split(r"(?m)^---.*\n", text))
    return {name[1]: part for name, part in named if name}


def body_of(text: str) -> list[str]:
    found = re.search(r"^body: *\|.*\n((?:[ \t].*\n|\n)*)", text + "\n", re.MULTILINE)
    return found[1].splitlines() if found else []


def fault(case: Case, text: str | None) -> str | None:
    if text is None:
        return "not in the output"
    report = REPORT.search(text)
    selected = re.search(r"^selected: *true", text, re.MULTILINE)
    if isinstance(case.expect, str):
        if selected:
            return f"WRONG SELECTION where `{case.expect}` is right"
        return None if report and report[1] == case.expect else f"want `{case.expect}`, got `{report and report[1]}`"
    if report or not selected:
        return f"not selected: {report and report[1]}"
    return difference(case.expect, body_of(text))


def run(config: dict[str, Any], cases: list[Case], folder: Path) -> tuple[dict[str, str], str]:
    """The product's document for each function, and a complaint about the run as a whole."""
    mir, hooks = folder / f"{config['name']}.mir", folder / f"{config['name']}.hooks"
    mir.write_text("".join(document(case.name, case.body) for case in cases))
    hooks.write_text("".join("\n".join([f"[{case.name}]", *case.hooks, "", ""]) for case in cases if case.hooks))
    command = [*TDLAB, *target(checkout("llvm/lib/Target") / config["file"]).args, "--select", str(mir)]
    command += ["--hooks", str(hooks), "--pointer-bits", str(config["pointer_bits"]), "--hw-mode", config["hw_mode"]]
    command += ["--predicates", ",".join(config["predicates"])]
    (folder / f"{config['name']}.sh").write_text(shlex.join(command) + "\n")
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return {}, type(error).__name__
    status = 2 if REPORT.search(done.stdout) else 0
    if done.returncode != status:
        return {}, f"exit {done.returncode}, where {status} fits the output: {done.stderr.strip()[:200]!r}"
    return documents(done.stdout), ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=HERE / "select")
    parser.add_argument("--only", default="", help="regex on case names, which begin with the configuration's")
    parser.add_argument("--tier", choices=TIERS, action="append")
    parser.add_argument("--goal", type=float, default=100, help="least percentage of cases")
    parser.add_argument("--keep", type=Path, help="folder for each run's .mir, .hooks and .sh")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    failures, wrong = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for file in sorted(options.cases.glob("*.json")):
            config = json.loads(file.read_text())
            cases = [Case(**case) for case in config["cases"]]
            cases = [c for c in cases if re.search(options.only, c.name) and c.tier in (options.tier or TIERS)]
            if not cases:
                continue
            output, complaint = run(config, cases, folder)
            faults = [(case, fault(case, output.get(case.name))) for case in cases]
            total.update(case.tier for case in cases)
            passed.update(case.tier for case, why in faults if not why)
            wrong += sum(bool(why and why.startswith("WRONG")) for _, why in faults)
            failures += [f"FAIL {c.name}: {why}\n     {c.about}" for c, why in faults if why and not complaint][:5]
            print(f"{config['name']:14} {sum(not why for _, why in faults):4}/{len(cases):<4} {complaint}")
    print(*failures, sep="\n")
    tiers = ", ".join(f"{tier} {passed[tier]}/{total[tier]}" for tier in TIERS if total[tier])
    print(f"selection: {passed.total()}/{total.total()} agree with llc ({tiers}), {wrong} wrongly selected")
    return int(not total or wrong > 0 or 100 * passed.total() < options.goal * total.total())


if __name__ == "__main__":
    sys.exit(main())
