#!/usr/bin/env python3
"""Hold the product's imported selection rules against llvm-tblgen 21 -gen-global-isel.

`tdlab TARGET.td -I... --list-rules` prints one rule a line, in the order they are tried (the format
is in docs/pattern-import.md). `--show` prints the reference's rules in that same format.
"""

from __future__ import annotations

import argparse
import re
import shlex
import subprocess
import sys
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

from common import CACHE, TDLAB, Entry, cache_key, llvm, seconds, targets

#: Least recall and precision, then least order agreement.
GOAL, LOWER_GOALS = (0.995, 0.99), {"AMDGPU": (0.98, 0.98)}
MEAN_SPEEDUP, WORST_SPEEDUP = 5, 3

#: One match table entry: its opcode, then its arguments without C++ wrapping or namespaces.
Step = list[str]
NOISE = re.compile(r"/\*.*?\*/|GIMT_Encode\d|uint8_t|\w+::|GILLT_|GICP_|[() ]")
#: A line comment, or a number of several bytes with its value in a comment before them.
ASIDE = re.compile(r"// .*|/\* (\d+)\(\*/.*?/\*\)\*/")


def tblgen() -> list[str]:
    return [str(llvm(21, "bin/llvm-tblgen")), "-gen-global-isel"]


def selectors() -> list[Entry]:
    """The targets that define register banks, each through the file its selector is generated from."""
    entries = []
    for entry in targets():
        if any(entry.file.parent.rglob("*RegisterBanks.td")):
            own = entry.file.with_name(f"{entry.name}GISel.td")
            entries.append(Entry(entry.name, own if own.exists() else entry.file, entry.flags))
    return entries


def table_rules(text: str) -> Iterator[list[Step]]:
    """The rules of an unoptimised match table, with the Root short forms spelled out."""
    for rule in text[text.index("MatchTable0[] =") :].split("GIM_Try,")[1:]:
        steps = []
        for line in re.findall(r"\bGI[MR]_\w+,.*", ASIDE.sub(r"\1", rule)):
            op, *args = NOISE.sub("", line).rstrip(",").split(",")
            if op == "GIR_RootToRootCopy":
                op, args = "GIR_Copy", ["0", "0", *args]
            elif "Root" in op and "Erase" not in op:
                op, args = op.replace("Root", ""), ["0", *args]
            steps.append([op[4:], *args])
        yield steps


def feature_sets(text: str) -> dict[str, tuple[list[str], str]]:
    """Each GIFBS_ name's predicates and hardware mode. The table does not keep the modes' names."""
    modes = {
        name: "DefaultMode" if test.startswith("!(") else "NamedMode"
        for test, name in re.findall(r"if \((.*)\)\n\s*Features.set\(Feature_(HwMode\d+)Bit", text)
    }
    head, sets = text[: text.index("MatchTable0[] =")], {}
    members = re.findall(r"^  \{((?:Feature_\w+, )*)\},", head, re.MULTILINE)
    for name, bits in zip(re.findall(r"^  (GIFBS_\w+),", head, re.MULTILINE), members, strict=True):
        names = re.findall(r"Feature_(\w+)Bit", bits)
        sets[name] = [n for n in names if n not in modes], next((modes[n] for n in names if n in modes), "-")
    return sets


def signed(literal: str) -> int:
    return (int(literal.rstrip("u")) + 2**63) % 2**64 - 2**63


def describe(steps: list[Step], features: dict[str, tuple[list[str], str]]) -> str:
    opcodes: dict[str, str] = {}
    operands: dict[str, list[str]] = {}
    built: dict[int, str] = {}
    predicates: list[str] = []
    mode = "-"
    for step in steps:
        match step:
            case ["CheckFeatures", name]:
                predicates, mode = features[name]
            case ["CheckNumOperands", insn, count]:
                operands[insn] = ["_"] * int(count)
            case ["CheckOpcode", insn, opcode]:
                opcodes[insn] = opcode
            case ["CheckIsBuildVectorAllOnes" | "CheckIsBuildVectorAllZeros" as op, insn]:
                opcodes[insn] = "ones" if op.endswith("Ones") else "zeros"
            case ["CheckType" | "CheckIntrinsicID" | "CheckCmpPredicate", insn, index, name] if insn in operands:
                operands[insn][int(index)] = re.sub(r"^(p\d+)s\d+$", r"\1", name)
            case ["CheckPointerToAny", insn, index, _]:
                operands[insn][int(index)] = "ptr"
            case ["CheckConstantInt" | "CheckConstantInt8" | "CheckLiteralInt", insn, index, value]:
                operands[insn][int(index)] = str(signed(value))
            case ["CheckIsImm" | "CheckIsMBB" as op, insn, index]:
                operands[insn][int(index)] = "imm" if op == "CheckIsImm" else "bb"
            case ["CheckIsSameOperand" | "CheckIsSameOperandIgnoreCopies", insn, index, _, _]:
                operands[insn][int(index)] = "same"
            case ["CheckComplexPattern", insn, index, _, name]:
                operands[insn][int(index)] = f"@{name}"
            case ["RecordInsn" | "RecordInsnIgnoreCopies", inner, insn, index]:
                operands[insn][int(index)] = f"#{inner}"
            case ["BuildMI", out, opcode] | ["MutateOpcode", out, _, opcode]:
                built[int(out)] = opcode

    def shape(insn: str) -> str:
        if insn not in operands:
            return opcodes[insn]
        return f"{opcodes[insn]}({', '.join(shape(o[1:]) if o[0] == '#' else o for o in operands[insn])})"

    return " | ".join([shape("0"), " ".join(built[out] for out in sorted(built)), " ".join(predicates) or "-", mode])


def reference(entry: Entry) -> list[str]:
    command = [*tblgen(), "-optimize-match-table=false", *entry.args]
    saved = CACHE / "rules" / f"{entry.name}-{cache_key(command, Path(__file__))}.txt"
    if not saved.exists():
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        features = feature_sets(text)
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text("".join(describe(steps, features) + "\n" for steps in table_rules(text)))
    return saved.read_text().splitlines()


def numbered(lines: list[str]) -> list[tuple[str, int]]:
    """Each rule in a normal form, with a count that tells rules of the same text apart."""
    seen: Counter[str] = Counter()
    rules = []
    for line in filter(str.strip, lines):
        fields = re.sub(r"anonymous_\d+", "anonymous", line).split("|")
        shape, built, predicates, mode = (field.split() for field in [*fields, "", "", ""][:4])
        mode = mode if mode in ([], ["-"], ["DefaultMode"]) else ["NamedMode"]
        text = " | ".join(["".join(shape), *map(" ".join, (built[:1] + sorted(built[1:]), sorted(predicates), mode))])
        seen[text] += 1
        rules.append((text, seen[text]))
    return rules


def rivals(text: str) -> tuple[str, ...]:
    """What rules that may compete for an instruction share: opcode, first operand, intrinsic, mode."""
    shape, *_, mode = text.split(" | ")
    opcode, *operands = re.split(r"[(,)]", shape)
    intrinsic = [o for o in operands if "_" in o[1:]][:1] if opcode.startswith("G_INTRINSIC") else []
    return opcode, *operands[:1], *intrinsic, mode


def order(want: list[tuple[str, int]], got: list[tuple[str, int]]) -> tuple[float, str]:
    """The share of pairs of rivals that both sides try in the same order, and one pair that is not."""
    place = {rule: index for index, rule in enumerate(got)}
    groups: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    pairs, swapped, example = 0, 0, ""
    for rule in want:
        if rule in place:
            earlier = groups[rivals(rule[0])]
            at = bisect(earlier, place[rule])
            pairs, swapped = pairs + len(earlier), swapped + len(earlier) - at
            if at < len(earlier) and not example:
                example = f"  too early: {rule[0]}\n  belongs after: {got[earlier[at]][0]}"
            earlier.insert(at, place[rule])
    return 1 - swapped / max(pairs, 1), example


def judge(entry: Entry, examples: int) -> bool:
    command = [*TDLAB, *entry.args, "--list-rules"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        print(f"{entry.name:8} FAIL {type(error).__name__}: {shlex.join(command)}")
        return False
    want, got = numbered(reference(entry)), numbered(done.stdout.splitlines())
    shared = set(want) & set(got)
    recall, precision = (len(shared) / len(side) if side else float(want == got) for side in (want, got))
    agreement, example = order(want, got)
    least, least_order = LOWER_GOALS.get(entry.name, GOAL)
    good = min(recall, precision) >= least and agreement >= least_order
    print(
        f"{entry.name:8} {len(got):6}/{len(want):<6} recall {recall:.2%}  precision {precision:.2%}"
        f"  order {agreement:.4f}{'' if good else '  FAIL'}"
    )
    for label, side in (("missing", want), ("extra", got)):
        for text, _ in [rule for rule in side if rule not in shared][:examples]:
            print(f"  {label}: {text}")
    if example and examples:
        print(example)
    return good


def speed(entries: list[Entry], runs: int) -> int:
    """Counts only where the rules agree on the same targets."""
    speedups = []
    for entry in entries:
        pairs = [
            (seconds([*tblgen(), *entry.args]), seconds([*TDLAB, *entry.args, "--list-rules"])) for _ in range(runs)
        ]
        speedups.append(median(theirs / ours for theirs, ours in pairs))
        print(f"{entry.name:8} {speedups[-1]:7.2f}x   llvm-tblgen {pairs[-1][0]:7.3f} s   tdlab {pairs[-1][1]:7.3f} s")
    mean, worst = geometric_mean(speedups), min(speedups)
    print(f"import speed: {mean:.2f}x (goal {MEAN_SPEEDUP}x), worst {worst:.2f}x (goal {WORST_SPEEDUP}x)")
    return int(mean < MEAN_SPEEDUP or worst < WORST_SPEEDUP)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="regex on target names")
    parser.add_argument("--examples", type=int, default=3, help="missing and extra rules shown for each target")
    parser.add_argument("--show", action="store_true", help="print the reference's rules and judge nothing")
    parser.add_argument("--speed", action="store_true", help="time the import beside llvm-tblgen, turn about")
    parser.add_argument("--runs", type=int, default=1, help="pairs of runs for --speed")
    options = parser.parse_args()
    entries = [entry for entry in selectors() if re.search(options.only, entry.name)]
    if not entries:
        sys.exit("no target matches")
    if options.show:
        print(*(line for entry in entries for line in reference(entry)), sep="\n")
        return 0
    if options.speed:
        return speed(entries, options.runs)
    passed = sum(judge(entry, options.examples) for entry in entries)
    print(f"rules: {passed}/{len(entries)} targets reach their goals")
    return int(passed < len(entries))


if __name__ == "__main__":
    sys.exit(main())
