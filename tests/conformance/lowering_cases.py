"""The C functions that lowering.py judges. A case is a run of drafts, of which the first that clang takes counts."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from common import checkout, includes, llvm

BASIC = checkout("clang/include/clang/Basic")
FLAGS = includes(checkout("llvm/include"), checkout("clang/include"), BASIC)
DESCRIPTIONS = {"mve": BASIC / "arm_mve.td", "cde": BASIC / "arm_cde.td"}
DESCRIPTIONS["x86"] = checkout("llvm/include") / "llvm/IR/Intrinsics.td"
INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
#: Lane type of each MVE vector type.
VECTORS = {f"{t[:-2]}x{128 // int(re.sub('[^0-9]', '', t))}_t": t for t in [*INTEGERS, "float16_t", "float32_t"]}
X86_LANES = {"char": ("qi", 1), "short": ("hi", 2), "int": ("si", 4), "long long int": ("di", 8)}
X86_LANES |= {f"unsigned {lane}": (f"u{tag}", size) for lane, (tag, size) in X86_LANES.items()}
X86_LANES |= {"float": ("sf", 4), "double": ("df", 8), "_Float16": ("hf", 2), "__bf16": ("bf", 2)}
#: Lane type and bytes of each vector typedef in the x86 cases.
X86_VECTORS = {
    f"v{total // size}{tag}": (lane, total) for lane, (tag, size) in X86_LANES.items() for total in (16, 32, 64, 1024)
}

#: Description, case name, and drafts in which `@` stands for the function's name.
Case = tuple[str, str, Iterator[str]]


@dataclass(frozen=True)
class Builtin:
    label: str
    name: str
    result: str
    params: tuple[str, ...]
    #: Values to draw from, by argument position.
    immediates: dict[int, Sequence[int]] = field(default_factory=dict)


def preamble(description: str, source: str) -> str:
    if description != "x86":
        return f"#include <arm_{description}.h>\n"
    used = set(re.findall(r"\bv\d+\w+", source))
    typedefs = [
        f"typedef {lane} {name} __attribute__((vector_size({size})));\n"
        for name, (lane, size) in X86_VECTORS.items()
        if name in used
    ]
    return "#include <stddef.h>\n#include <stdint.h>\n" + "".join(typedefs)


def records(file: Path, parent: str) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    command = [str(llvm(21, "bin/llvm-tblgen")), str(file), *FLAGS, "--dump-json"]
    table = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return table, [table[name] for name in table["!instanceof"][parent]]


def legal(table: dict[str, Any], immediate: dict[str, Any], bits: int) -> Sequence[int]:
    bounds, extra = table[immediate["bounds"]["def"]], immediate["extra"] or ""
    if extra.startswith("ShiftedByte"):
        shifted = {byte << shift for byte in range(256) for shift in range(0, bits, 8)}
        return sorted(shifted | {byte << 8 | 255 for byte in range(256) if extra.endswith("XXFF")})
    if extra == "Power2":
        return [1, 2, 4, 8]
    if "lo" in bounds:
        return range(bounds["lo"], bounds["hi"] + 1, int(immediate["extraarg"]) if extra else 1)
    if "base" in bounds:
        return range(bounds["base"], bounds["base"] + (bits if bounds["type"]["def"] == "Scalar" else bits // 2))
    return range(128 // bits)


@cache
def arm(description: str) -> list[Builtin]:
    """Every prototype of the header that clang installs, with the immediates that the records give it."""
    table, families = records(DESCRIPTIONS[description], "Intrinsic")
    immediates = {}
    for family in families:
        kinds = [table[kind["def"]] for kind, _ in family["args"]["args"]]
        for param in (table[p["def"]] for p in family["params"]):
            suffix = f"_{family['overrideKindLetter'] or param['kind']}{param['size']}" if "size" in param else ""
            immediates[family.get("basename", family["!name"]) + suffix] = {
                i: legal(table, kind, param.get("size", 0)) for i, kind in enumerate(kinds) if "bounds" in kind
            }
    header = llvm(21, f"lib/clang/21/include/arm_{description}.h").read_text()
    found = re.findall(r"alias\(__builtin_arm_..._(\w+)\)+\n(.*?) ?__arm_(\w+)\((.*)\);", header)
    builtins = [
        Builtin(
            full if name == full else f"{full}_poly",
            f"__arm_{name}",
            result,
            tuple(filter(None, params.split(", "))),
            immediates[full],
        )
        for full, result, name, params in found
    ]
    for macro in re.findall(r"#define (__arm_\w+)\(", header):
        builtins += [
            replace(b, label=b.label.replace("_impl", "_macro"), name=macro)
            for b in builtins
            if b.name == f"{macro}_impl"
        ]
    return builtins


def x86_type(text: str) -> str:
    text = " ".join(text.replace("_Constant", "").split())
    vector = re.fullmatch(r"_Vector<(\d+), (.*?)((?: const)?(?: \*)?)>", text)
    return f"v{vector[1]}{X86_LANES[vector[2]][0]}{vector[3]}" if vector else text


@cache
def x86() -> tuple[list[Builtin], list[str]]:
    """The builtins that clang declares and Intrinsics.td ties to an intrinsic, and the features they need."""
    table, tied = records(DESCRIPTIONS["x86"], "ClangBuiltin")
    intrinsics = {record["ClangBuiltinName"]: record for record in tied if record["TargetPrefix"] == "x86"}
    builtins, features = [], set()
    for record in (r for file in ("BuiltinsX86.td", "BuiltinsX86_64.td") for r in records(BASIC / file, "Builtin")[1]):
        label = record["Spellings"][0]
        intrinsic = intrinsics.get(f"__builtin_ia32_{label}")
        if intrinsic and not label.endswith("eflags_u32"):  # Those two exist on 32-bit targets only.
            result, *params = filter(str.strip, re.split(r"[()]|,(?![^<]*>)", record["Prototype"]))
            properties = [table[p["def"]] for p in intrinsic["IntrProperties"]]
            fixed = {p["ArgNo"] - 1 for p in properties if "ImmArg" in p["!superclasses"]}
            fixed |= {i for i, param in enumerate(params) if "_Constant" in param}
            builtins.append(
                Builtin(
                    label,
                    f"__builtin_ia32_{label}",
                    x86_type(result),
                    tuple(map(x86_type, params)),
                    {i: range(256) for i in sorted(fixed)},
                )
            )
            features |= set(re.findall(r"[\w.-]+", record["Features"]))
    return builtins, sorted(features)


def declare(kind: str, name: str) -> str:
    return f"{kind}{name}" if kind.endswith("*") else f"{kind} {name}"


def suffix(vector: str) -> str:
    return re.sub(r"(.)\D*(\d+).*", r"\1\2", vector).replace("i", "s")


class Function:
    """One function around one call. With `plain`, every operand is a parameter of the right type."""

    def __init__(self, rng: Random, description: str, plain: bool) -> None:
        self.rng, self.description, self.plain = rng, description, plain
        self.params: list[str] = []
        self.before: list[str] = []
        self.after: list[str] = []

    def param(self, kind: str) -> str:
        name = "abcdefghijklmnopqrstuvwxyz"[len(self.params)]
        self.params.append(declare(kind, name))
        return name

    def local(self, kind: str, value: str) -> str:
        name = f"t{len(self.before)}"
        self.before.append(f"{declare(kind, name)} = {value};")
        return name

    def constant(self, value: int) -> str:
        part, zeros = self.rng.randint(1, 9), max((value & -value).bit_length() - 1, 0)
        forms = [str(value), str(value), str(value), hex(value)]
        if 0 < value < 1 << 30:
            forms += [
                f"{value}u",
                f"({value + part} - {part})",
                f"{value >> zeros} << {zeros}",
                f"{value // part} * {part} + {value % part}",
                f"{value & 0x55555555} | {value & 0x2AAAAAAA}",
            ]
        return str(value) if self.plain else self.rng.choice(forms)

    def operand(self, kind: str, written_back: bool = False) -> str:
        rng, param, k = self.rng, self.param, self.rng.randint(1, 3)
        lane, size = X86_VECTORS.get(kind, ("", 16))
        if size > 64:  # The x86-64 calling convention would show in a parameter of this size.
            return "*" + param(f"const {kind} *")
        if self.plain or rng.random() < 0.6:
            return param(kind)
        if kind.endswith("*"):
            if written_back and k == 1:
                name = self.local(kind[:-2], param(kind[:-2]))
                self.after.append(f"*{param(kind)} = {name};")
                return f"&{name}"
            if "void" in kind:
                return param(rng.choice(INTEGERS) + " *")
            given, form = rng.choice(
                [(kind, f"$ + {k}"), (kind, f"&$[{k}]"), (kind.replace("const ", ""), "$"), ("void *", f"({kind})$")]
            )
            return form.replace("$", param(given))
        forms: list[Callable[[], str]] = [
            lambda: self.local(kind, param(kind)),
            lambda: "*" + param(f"const {kind} *"),
            lambda: f"{param(kind + ' *')}[{k}]",
        ]
        if lane:
            other = rng.choice([name for name, shape in X86_VECTORS.items() if shape[1] == size])
            forms += [lambda: f"({kind}){param(other)}"]
            forms += [lambda: param(other)] * (kind[-1] == other[-1] == "i")
            forms += [lambda: f"__builtin_ia32_maxps({param(kind)}, {param(kind)})"] * (kind == "v4sf")
        elif kind in VECTORS:
            other = rng.choice([name for name in VECTORS if name != kind])
            forms += [lambda: f"({kind}){param(other)}"]
            if self.description == "mve":
                forms += [
                    lambda: f"vreinterpretq_{suffix(kind)}({param(other)})",
                    lambda: f"{param(kind[:-2] + 'x4_t')}.val[{k}]",
                ]
                forms += [
                    lambda: f"vdupq_n_{suffix(kind)}({param(VECTORS[kind])})",
                    lambda: f"vld1q({param(f'const {VECTORS[kind]} *')})",
                ] * ("64" not in kind)
        elif "float" in kind:
            forms += [lambda: rng.choice(["1.5", "-0.25f", "0.1", "3", "1e2f"]), lambda: param("float")]
        elif kind == "mve_pred16_t":
            forms += [lambda: hex(rng.getrandbits(16))]
            forms += [lambda: f"vctp{4 << k}q({param('uint32_t')})", lambda: f"vcmpgtq({param('int16x8_t')}, {k})"] * (
                self.description == "mve"
            )
        else:
            other = rng.choice(INTEGERS)
            forms += [lambda: param(other), lambda: f"({rng.choice(INTEGERS)}){param(other)}"]
            if self.description != "x86" or self.params:  # Clang folds some x86 calls whose operands are all constant.
                forms += [lambda: self.constant(rng.randint(-100, 300))]
        return rng.choice(forms)()

    def call(self, builtin: Builtin, given: dict[int, str]) -> str:
        name, kinds = builtin.name, builtin.params
        if self.description == "mve" and self.rng.random() < 0.9:
            name = name.removeprefix("__arm_")
        if "_macro" in builtin.label:  # These take any vector where the builtin behind them takes bytes.
            kinds = tuple(self.rng.choice(list(VECTORS)) if i > 1 and t in VECTORS else t for i, t in enumerate(kinds))
        fixed = {
            i: self.constant(self.rng.choice([values[0], values[-1], *self.rng.choices(values, k=4)]))
            for i, values in builtin.immediates.items()
        } | given
        written_back = bool(re.search("_wb_|^vadc|^vsbc|^vshlc", builtin.label))
        return f"{name}({', '.join(fixed.get(i) or self.operand(t, written_back) for i, t in enumerate(kinds))})"

    def finish(self, kind: str, call: str) -> str:
        shape = "return" if self.plain else self.rng.choice(["return", "return", "init", "assign", "store", "widen"])
        if kind == "void":
            body = [f"{call};", *self.after]
        elif shape == "store" or X86_VECTORS.get(kind, ("", 16))[1] > 64:
            place = self.rng.choice(["*{}", "{}[0]", "{}[2]"]).format(self.param(kind + " *"))
            kind, body = "void", [f"{place} = {call};", *self.after]
        elif shape == "assign":
            body = [f"{declare(kind, 'result')};", f"result = {call};", *self.after, "return result;"]
        elif shape == "init" or self.after:
            body = [f"{declare(kind, 'result')} = {call};", *self.after, "return result;"]
        else:
            body = [f"return {call};"]
            if shape == "widen" and self.description != "x86" and kind in INTEGERS:
                kind = "int64_t"
        return layout(kind, ", ".join(self.params) or "void", *self.before, *body)


def layout(result: str, params: str, *statements: str) -> str:
    return f"{declare(result, '@')}({params})\n{{\n" + "".join(f"    {line}\n" for line in statements) + "}\n"


def drafts(rng: Random, description: str, builtin: Builtin) -> Iterator[str]:
    """Varied first, then plain. No record holds the range of an x86 immediate, so ever safer ones are tried."""
    pools: list[Sequence[int]] = [range(256), range(32), range(1, 12), (1, 2, 4, 8), (4, 8), range(4), (4,), (1,), ()]
    for attempt, pool in enumerate(pools if description == "x86" else [(), (), ()]):
        if description == "x86":
            builtin = replace(builtin, immediates={i: pool or [2 * n] for n, i in enumerate(builtin.immediates)})
        function = Function(rng, description, plain=description != "x86" and attempt == 2)
        yield function.finish(builtin.result, function.call(builtin, {}))


def every(description: str) -> Callable[[int], Iterator[Case]]:
    def cases(seed: int) -> Iterator[Case]:
        for builtin in x86()[0] if description == "x86" else arm(description):
            yield description, builtin.label, drafts(Random(f"{seed} {builtin.label}"), description, builtin)

    return cases


#: Result, parameters and statements. S is the struct, V its vector, E their lane; LD and ST load and store an S.
STRUCT_USES: dict[str, tuple[str, ...]] = {
    "assign": ("void", "const E *p, V *out", "S v;", "v = LD(p);", "out[0] = v.val[I];", "out[1] = v.val[J];"),
    "init": ("V", "const E *p", "const S v = LD(p + K); // de-interleave", "return vsubq(v.val[I], v.val[J]);"),
    "member": ("V", "const E *p", "return LD(p).val[I];"),
    "lane": ("E", "const E *p", "return LD(p).val[I][K];"),
    "return": ("S", "const E *p", "return LD(p);"),
    "discard": ("V", "E *p, V x", "LD(p);", "(void)LD(p + K);", "vst1q(p, x);", "return (LD(p)).val[J];"),
    "pass_on": ("void", "E *q, const E *p", "ST(q, LD(p));"),
    "pass_param": ("void", "E *q, S v", "ST(&q[K], v);"),
    "swap": ("void", "E *p", "S v = LD(p), w = v;", "w.val[I] = v.val[J];", "w.val[J] = v.val[I];", "ST(p, w);"),
    "braces": ("void", "E *q, V x, V y", "S v = {{ALL}};", "/* interleave */ ST(q, v);"),
    "to_memory": ("void", "const E *p, S *out", "out[K] = LD(p);"),
    "from_memory": ("V", "E *q, const S *in", "ST(q, *in);", "return in->val[I];"),
    "two_calls": ("V", "const E *p, const E *q", "return vsubq(LD(p).val[I], LD(q).val[J]);"),
    "copy": ("V", "E *p, E *q", "S v = LD(p);", "S w = v;", "v = LD(q);", "return vsubq(v.val[I], w.val[I]);"),
    "chain": ("S", "const E *p, V *out", "S v, w;", "v = w = LD(p);", "*out = w.val[I];", "return v;"),
    "update": ("S", "S v, const E *p", "v.val[I] = vmulq(v.val[J], LD(p).val[I]);", "return v;"),
    "overwritten": ("V", "E *p, V x", "S v = LD(p);", "vst1q(p, x);", "return vsubq(v.val[I], LD(p).val[I]);"),
    "typedef": ("V", "const E *p", "typedef S group;", "group v = LD(p);", "return v.val[J];"),
    "unevaluated": ("V", "const E *p, S *out", "return vuninitializedq((*out = LD(p)).val[I]);"),
}


def structs(seed: int) -> Iterator[Case]:
    for load in (b for b in arm("mve") if re.match("vld[24]q", b.label)):
        vector, count, name = load.result[:-4] + "_t", int(load.label[3]), load.name.removeprefix("__arm_")
        for use, parts in STRUCT_USES.items():
            rng = Random(f"{seed} {load.label} {use}")
            i, j = rng.sample(range(count), 2)
            members = rng.sample(["x", "y", "vsubq(x, y)", "vsubq(y, x)"], count)
            words = {
                "S": load.result,
                "V": vector,
                "E": VECTORS[vector],
                "LD": name,
                "ST": name.replace("ld", "st"),
                "I": i,
                "J": j,
                "K": rng.randrange(4),
                "ALL": ", ".join(members),
            }
            source = "".join(str(words.get(word, word)) for word in re.split(r"(\w+)", layout(*parts)))
            yield "mve", f"{load.label}_{use}", iter([source])


def immediates(seed: int) -> Iterator[Case]:
    """One builtin for each set of legal values, tried at both ends, past them and in a gap; then other misuse."""
    rng = Random(seed)

    def case(description: str, builtin: Builtin, what: str, given: dict[int, str]) -> Case:
        function = Function(rng, description, plain=True)
        if "count" in given.values() and rng.random() < 0.5:
            function.params.append("int count")
        elif "count" in given.values():
            function.before.append("const int count = 4;")
        source = function.finish(builtin.result, function.call(builtin, given))
        return description, f"{builtin.label}_{what}", iter([source])

    for description in ("mve", "cde"):
        groups: dict[tuple[Any, ...], list[tuple[Builtin, int]]] = {}
        for builtin in arm(description):
            for i, values in builtin.immediates.items():
                groups.setdefault((values[0], values[-1], len(values), builtin.params[i]), []).append((builtin, i))
        for builtin, i in map(rng.choice, groups.values()):
            values = builtin.immediates[i]
            tries = {"low": values[0], "high": values[-1], "below": values[0] - 1, "above": values[-1] + 1}
            gaps = [value + 1 for value, following in pairwise(values) if following > value + 1]
            for what, value in (tries | ({"gap": rng.choice(gaps)} if gaps else {}) | {"variable": "count"}).items():
                yield case(description, builtin, f"arg{i}_{what}", {i: str(value)})
    for builtin in (b for b in arm("mve") if re.fullmatch(r"vshrq_n_.\d+", b.label)):
        yield case("mve", builtin, "whole_lane", {1: str(builtin.immediates[1][-1])})
    for builtin in rng.sample([b for b in x86()[0] if re.match("round|dpp|pcmp.str", b.label)], 8):
        yield case("x86", builtin, "variable", dict.fromkeys(builtin.immediates, "count"))
    binary = [b for b in arm("mve") if re.match("v(add|sub|mul)q_[su]", b.label)]
    for builtin in rng.sample(binary, 3):
        yield case("mve", replace(builtin, params=builtin.params[:1]), "too_few", {})
        yield case("mve", replace(builtin, params=builtin.params * 2), "too_many", {})
        yield case("mve", replace(builtin, name=builtin.name + "x"), "unknown", {})
        yield case("mve", replace(builtin, params=(builtin.params[0], "float32x4x2_t")), "wrong_type", {})


SETS = {"mve": every("mve"), "struct": structs, "cde": every("cde"), "x86": every("x86"), "immediates": immediates}
