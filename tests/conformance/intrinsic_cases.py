"""Random intrinsic declarations and calls, each with the verdict of a real LLVM.

The records only steer the choice of intrinsic, overloaded types and operands. LLVM's C library
builds the signature and the name, and its parser and verifier judge the text that comes out.
"""

from __future__ import annotations

import ctypes
import json
import os
import re
import signal
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import count as onwards
from pathlib import Path
from random import Random
from typing import Any

from common import CACHE, cache_key, llvm

PRELUDE = '%struct.pair = type { i32, float }\n%"class.ns::box" = type { %struct.pair }\n@g = global i8 0\n'
INTS = ["i1", "i8", "i16", "i32", "i64"] * 3 + ["i2", "i7", "i24", "i128"]
FLOATS = ["half", "float", "double"] * 2 + ["bfloat", "fp128", "x86_fp80", "ppc_fp128"]
LENGTHS = ["2", "4", "8", "16"] * 2 + ["1", "3", "6", "32", "840"]
SPACES = [""] * 4 + [f" addrspace({n})" for n in (1, 3, 7, 10, 20, 300)]
AGGREGATES = ["{ i32, <2 x half> }", "<{ i8, { i64 } }>", "{}", "[3 x [2 x i16]]", "%struct.pair", '%"class.ns::box"']
EXTENSIONS = [
    'target("aarch64.svcount")',
    'target("riscv.vector.tuple", <vscale x 8 x i8>, 3)',
    'target("spirv.Image", void, 1, 0, 2)',
    'target("acme.box", %struct.pair, { float })',
]
#: Small edits to the spelling of a type: a pattern and what may replace it.
NEAR = [
    (r"\bi\d+\b", INTS),
    (r"\b(half|b?float|double|(ppc_)?fp128)\b", FLOATS),
    (r"\d+(?= x )", LENGTHS),
    (r"\bi16\b", ["half"]),
    (r"\bi32\b", ["float"]),
    (r"\bi64\b", ["double"]),
    (r"\bfloat\b", ["i32"]),
    (r"<(?=\d)", ["<vscale x "]),
    ("vscale x ", [""]),
    (r"^<[^{].* x (.*)>$", [r"\1"]),
    ("svcount", ["count"]),
    (r"^\w+$", [r"<1 x \g<0>>", r"<4 x \g<0>>"]),
    (r" addrspace\(\d+\)", SPACES),
    (r"\*$", ["**", ""]),
    (r"\bptr\b(?! addr)", ["ptr addrspace(1)", "ptr addrspace(0)", "i64"]),
    (r"(?<!\))\*", [" addrspace(1)*"]),
    ("x86_mmx", ["<1 x i64>"]),
    ("x86_amx", ["<256 x i32>"]),
    ("^.*$", ["void", "token", "metadata"]),
]
#: LLVM's behaviour is undefined for a type derived from a vector of other elements than these.
DERIVABLE = {
    "LLVMExtendedType": r"i\d+",
    "LLVMTruncatedType": r"i\d*[02468]|float|double",
    "LLVMSubdivide2VectorType": r"i\d*[02468]|float|double",
    "LLVMVectorOfBitcastsToInt": r"(?!ptr)\w+",
    "LLVMSubdivide4VectorType": r"i(8|16|24|32|64|128)|double",
}
BAD_SIGNATURE = re.compile(r"[^\n]*(incorrect (return|argument) type|with variable arguments|too few arguments)!\n.*@")
BAD_CALL = re.compile(
    r"[^\n]*(immarg (operand|value)|incompatible signature|Invalid user of|defined with type"
    r"|invalid intrinsic signature|unknown intrinsic)"
)
Record = dict[str, Any]


def definitions(version: int) -> list[str]:
    return [str(llvm(version, "include/llvm/IR/Intrinsics.td")), "-I", str(llvm(version, "include"))]


@dataclass(frozen=True)
class Case:
    name: str
    canonical: str
    declaration: str
    arguments: str
    call: str
    #: ok, renamed, unknown, bad declaration or bad call
    verdict: str = ""
    opaque: bool = True

    def body(self, number: int) -> list[str]:
        """A function whose third line is the call."""
        tile = "  %tile = bitcast <256 x i32> zeroinitializer to x86_amx" if "%tile" in self.call else ""
        return [f"define void @f{number}({self.arguments}) {{", tile, f"  {self.call}", "  ret void", "}"]


@dataclass(frozen=True)
class Shape:
    name: str
    results: tuple[str, ...]
    params: tuple[str, ...]
    vararg: bool

    @property
    def result(self) -> str:
        return f"{{ {', '.join(self.results)} }}" if len(self.results) > 1 else (*self.results, "void")[0]

    @property
    def symbol(self) -> str:
        return f"@{self.name}" if re.fullmatch(r"[\w.]+", self.name) else f'@"{self.name}"'

    @property
    def listed(self) -> str:
        return f"({', '.join([*self.params, *['...'] * self.vararg])})"

    @property
    def declaration(self) -> str:
        return f"declare {self.result} {self.symbol}{self.listed}"


class Llvm:
    """The C library. `llvm.Foo(...)` calls LLVMFoo, with every argument and result a machine word."""

    def __init__(self, version: int) -> None:
        self.library = ctypes.CDLL(str(llvm(version, f"lib/libLLVM-{version}.so")))

    def __getattr__(self, name: str) -> Any:
        function = getattr(self.library, f"LLVM{name}")
        function.restype = ctypes.c_size_t
        return lambda *args: function(*(ctypes.c_size_t(a) if isinstance(a, int) else a for a in args))

    @contextmanager
    def parsed(self, text: str) -> Iterator[tuple[int, str]]:
        """The module, or 0 and the parser's complaint."""
        context, module, message = self.ContextCreate(), ctypes.c_size_t(), ctypes.c_char_p()
        source = (PRELUDE + text).encode()
        buffer = self.CreateMemoryBufferWithMemoryRangeCopy(source, len(source), b"case")
        self.ParseIRInContext(context, buffer, ctypes.byref(module), ctypes.byref(message))
        yield module.value, (message.value or b"").decode(errors="replace")
        self.ContextDispose(context)

    def spell(self, type_: int) -> str:
        return ctypes.string_at(self.PrintTypeToString(type_)).decode().split(" = type")[0]

    def items(self, what: str, size: str, owner: int) -> Any:
        found = (ctypes.c_size_t * (getattr(self, size)(owner) & 0xFFFF))()
        getattr(self, what)(owner, found)
        return found

    def lookup(self, name: str) -> int:
        return int(self.LookupIntrinsicID(name.encode(), len(name)) & 0xFFFFFFFF)

    def instantiate(self, base: str, picks: list[str], results: int) -> Shape | None:
        with self.parsed(f"declare void @picks({', '.join(picks)})") as (module, _):
            if not module or not (number := self.lookup(base)):
                return None
            carrier = self.GlobalGetValueType(self.GetFirstFunction(module))
            types = self.items("GetParamTypes", "CountParamTypes", carrier)
            whole = self.IntrinsicGetType(self.GetModuleContext(module), number, types, len(types))
            size = ctypes.c_size_t()
            name = self.IntrinsicCopyOverloadedName2(module, number, types, len(types), ctypes.byref(size))
            result = self.GetReturnType(whole)
            parts = self.items("GetStructElementTypes", "CountStructElementTypes", result) if results > 1 else [result]
            return Shape(
                ctypes.string_at(name, size.value).decode(),
                tuple(map(self.spell, parts))[:results],
                tuple(map(self.spell, self.items("GetParamTypes", "CountParamTypes", whole))),
                bool(self.IsFunctionVarArg(whole) & 1),
            )

    def verify(self, case: Case, shape: Shape) -> tuple[str, str] | None:
        """LLVM's complaint, if any, and its name for the callee; None if it upgraded the callee to another."""
        witness = replace(shape, name="llvm.witness").declaration
        with self.parsed("\n".join([witness, *case.body(0), case.declaration])) as (module, complaint):
            if not module:
                return complaint, shape.name
            first, callee = self.GetFirstFunction(module), self.GetLastFunction(module)
            if self.GetNextFunction(self.GetNextFunction(first)) != callee or not self.GetFirstUse(callee):
                return None
            name = ctypes.string_at(self.GetValueName(callee)).decode()
            same = self.GlobalGetValueType(first) == self.GlobalGetValueType(callee)
            if not same or self.lookup(name) != self.lookup(shape.name):
                return None
            message = ctypes.c_char_p()
            self.VerifyModule(module, 2, ctypes.byref(message))
            return (message.value or b"").decode(errors="replace"), name


class Maker:
    def __init__(self, version: int) -> None:
        command = [str(llvm(version, "bin/llvm-tblgen")), "--dump-json", *definitions(version)]
        self.records: Record = json.loads(subprocess.check_output(command))
        self.version, self.llvm, self.opaque, self.random = version, Llvm(version), True, Random()
        targets, features = defaultdict(list), defaultdict(list)
        for name in self.records["!instanceof"]["Intrinsic"]:
            record = self.records[name]
            targets[record["TargetPrefix"]].append(record)
            found = {f"{len(record['RetTypes'])} results"}
            found |= {p["!superclasses"][-1] for p in self.refs(record, "IntrProperties") if p.get("ArgNo")}
            for type_ in self.refs(record, "RetTypes", "ParamTypes"):
                found.add(type_["!superclasses"][-1] + re.sub(r"v\d+.*", "v", type_["VT"]["def"]))
            for feature in found:
                features[feature].append(record)
        everything = [record for group in targets.values() for record in group]
        ranged = [features["Range"] or features["ImmArg"]]
        by_feature = [features[key] for key in sorted(features) if features[key]] + ranged * 3
        self.draws = [[everything], [targets[""]], list(targets.values()), by_feature, by_feature]

    def refs(self, record: Record, *fields: str) -> list[Record]:
        return [self.records[item["def"]] for field in fields for item in record[field]]

    def pick(self, kind: str) -> str:
        choice, chance = self.random.choice, self.random.random
        if kind == "Any":
            others = AGGREGATES + ["x86_amx"] + (["x86_mmx"] if self.version == 14 else EXTENSIONS * 2)
            return choice(others) if chance() < 0.3 else self.pick(choice(["iAny", "fAny", "vAny", "pAny"]))
        if kind in ("pAny", "iPTRAny"):
            if self.opaque:
                return f"ptr{choice(SPACES)}"
            return f"{choice(['i8', 'i8', self.pick('vAny'), 'i32 (i8*, ...)', *AGGREGATES[::4]])}{choice(SPACES)}*"
        element = choice({"iAny": INTS, "fAny": FLOATS}.get(kind, INTS + FLOATS))
        if kind == "vAny" and chance() < 0.1:
            element = self.pointer_to(element)
        vector = f"<{choice(['', 'vscale x '])}{choice(LENGTHS)} x {element}>"
        return vector if kind == "vAny" or chance() < 0.4 else element

    def pointer_to(self, element: str) -> str:
        space = self.random.choice(SPACES)
        return f"ptr{space}" if self.opaque else f"{element}{space}*"

    def undefined(self, types: list[Record], picks: list[str]) -> bool:
        """Whether LLVM leaves a derived type or the name undefined, given the overloaded types."""
        for type_ in types:
            kind = type_["!superclasses"][-1]
            if "LLVMMatchType" in type_["!superclasses"] and type_["Number"] < len(picks):
                vector = re.fullmatch(r"<(?:vscale x )?(\d+) x (.*)>", source := picks[type_["Number"]])
                parts = type_["Sig"][2] if "OneNth" in kind else 2 if "HalfElements" in kind else 1
                if vector and (int(vector[1]) % parts or not re.fullmatch(DERIVABLE.get(kind, ".*"), vector[2])):
                    return True
                if kind == "LLVMTruncatedType" and re.fullmatch(r"i\d*[13579]", source):
                    return True
        return "token" in picks

    def instance(self, record: Record, types: list[Record]) -> Shape | None:
        for _ in range(30):
            picks = [self.pick("Any" if self.random.random() < 0.04 else t["VT"]["def"]) for t in types if t["isAny"]]
            if not self.undefined(types, picks):
                break
        free, overloads = iter(picks), []
        for type_ in types:
            if type_["isAny"]:
                overloads.append(next(free))
            elif "AnyPointersToElt" in type_["!superclasses"][-1]:
                overloads.append(re.sub(r"(?<= x )\w+(?=>)", lambda m: self.pointer_to(m[0]), picks[type_["Number"]]))
        base = record["LLVMName"] or "llvm." + record["!name"].removeprefix("int_").replace("_", ".")
        return self.llvm.instantiate(base, overloads, len(record["RetTypes"]))

    def retyped(self, shape: Shape, records: list[Record]) -> Shape:
        """One type changed, added, dropped or moved, or the `...` toggled. Derived types are favoured."""
        random = self.random
        if random.random() < 0.06:
            return replace(shape, vararg=not shape.vararg)
        in_results = random.random() < 0.3
        types = list(shape.results if in_results else shape.params)
        kinds = [record["!superclasses"] for record in records[0 if in_results else len(shape.results) :]]
        weights = [6 if "LLVMMatchType" in kind[:-1] else 1 for kind, _ in zip(kinds, types, strict=False)] or [1]
        at, roll = random.choices(range(len(weights)), weights)[0], random.random()
        if not types or roll < 0.07:
            types.insert(random.randint(0, len(types)), random.choice(types or ["i32"]))
        elif roll < 0.14:
            types.pop(random.choice([at, -1]))
        elif roll < 0.2:
            types[at - 1], types[at] = types[at], types[at - 1]
        elif roll < 0.27:
            types[at] = self.pick("Any")
        else:
            near = NEAR + [(r"\bptr\b(.*?)(>?)$", [r"i32\1*\2"])] * (self.version > 14)
            pattern, options = random.choice([edit for edit in near if re.search(edit[0], types[at])])
            types[at] = re.sub(pattern, random.choice(options), types[at], count=1)
        return replace(shape, results=tuple(types)) if in_results else replace(shape, params=tuple(types))

    def renamed(self, shape: Shape) -> Shape:
        name, choice = shape.name, self.random.choice
        head, last = name.rsplit(".", 1)
        bare = re.sub(r"(\.((nx)?v\d+)?(p|i|b?f)\d\w*)+$", "", name)
        other = choice(["i32", "v4f32", "p0", "p0i8", "nxv2i64", "x"])
        names = [head, bare, bare, f"{head}.{other}", f"{name}.{other}", name + "x", name[:-1]]
        names.append(f"{bare}.{last[0]}.{last}")
        return replace(shape, name=choice([n for n in names if re.fullmatch(r"llvm\..*[^.]", n)]))

    def written(self, declared: Shape, called: Shape, record: Record, wild: bool) -> Case:
        """`wild` spoils, or only respells, one operand that has a property."""
        choice = self.random.choice
        properties = self.refs(record, "IntrProperties")
        ranges = {p["ArgNo"] - 1: (p["Lower"], p["Upper"]) for p in properties if "Lower" in p and p["ArgNo"]}
        marked = [p["ArgNo"] - 1 for p in properties if "ImmArg" in p["!superclasses"]]
        victim = choice([*marked, *ranges, *ranges] or [0]) if wild else None
        extra = [self.pick("iAny") for _ in range(choice([0, 1, 3]) * called.vararg)]
        arguments, operands = [], []
        for at, type_ in enumerate([*called.params, *extra]):
            low, high = ranges.get(at, (0, 2))
            value = {"token": "none", "metadata": "!{}", "x86_amx": "%tile"}.get(type_, f"%a{at}")
            if value == f"%a{at}":
                arguments.append(f"{type_} {value}")
            if at == victim:
                values = [value, "undef", "poison", "zeroinitializer"]
                if re.fullmatch(r"i\d+", type_):
                    values += [f"ptrtoint ({'ptr' if self.opaque else 'i8*'} @g to {type_})", f"u0x{high:X}", "-1"]
                    values += [str(n) for n in (low - 1, low, high - 1, high, high)] * (1 + 2 * (at in ranges))
                value = choice(values)
            elif at in marked and type_ in INTS + FLOATS[:3]:
                number = self.random.randrange(low, high)
                value = ["false", "true"][number & 1] if type_ == "i1" else f"{number}{'.0' * (type_ in FLOATS)}"
            operands.append(f"{type_} {value}")
        explicit = f" {called.listed}" if called.vararg or self.random.random() < 0.1 else ""
        call = f"{choice(['', '', 'tail '])}call {called.result}{explicit} {declared.symbol}({', '.join(operands)})"
        call = call if called.result == "void" else f"%r = {call}"
        return Case(declared.name, "", declared.declaration, ", ".join(arguments), call, opaque=self.opaque)

    def attempt(self) -> Case | None:
        choice = self.random.choice
        record = choice(choice(choice(self.draws)))
        types = self.refs(record, "RetTypes", "ParamTypes")
        pointees = [self.records[t["ElTy"]["def"]] for t in types if "AddrSpace" in t]
        if self.opaque and any(re.match(r"(nx)?v\d", pointee["VT"]["def"]) for pointee in pointees):
            return None  # LLVM 14 cannot match `ptr` against a pointer to a vector: a bug since fixed.
        if not (valid := self.instance(record, types)):
            return None
        marked = any("ImmArg" in p["!superclasses"] for p in self.refs(record, "IntrProperties"))
        edit = choice(["none"] * 4 + ["type"] * 7 + ["name"] * 3 + ["call"] + ["operand"] * (8 if marked else 1))
        shape = self.retyped(valid, types) if edit == "type" else self.renamed(valid) if edit == "name" else valid
        spelt = zip(types, shape.results + shape.params, strict=False)
        if self.undefined(types, [text for type_, text in spelt if type_["isAny"]]):
            return None
        # First the declaration, under a harmless call.
        case = self.written(shape, shape, record, wild=False)
        if not (answer := self.llvm.verify(case, shape)):
            return None
        complaint, canonical = answer
        if complaint and not (BAD_SIGNATURE.match(complaint) and canonical == shape.name):
            return None
        good = "unknown" if not self.llvm.lookup(shape.name) else "ok" if canonical == shape.name else "renamed"
        verdict = "bad declaration" if complaint else good
        # Then the call: spoilt, or left without its declaration.
        spoilt = edit in ("call", "operand") and verdict == "ok"
        if spoilt:
            called = self.retyped(shape, types) if edit == "call" else shape
            case = self.written(shape, called, record, wild=edit == "operand")
        if undeclared := self.version > 14 and edit != "call" and self.random.random() < 0.12:
            case = replace(case, declaration="")
        if spoilt or undeclared:
            answer = self.llvm.verify(case, shape)
            if not answer or answer[1] != canonical or (answer[0] and not BAD_CALL.match(answer[0])):
                return None
            verdict = "bad call" if answer[0] else good
        elif self.random.random() < 0.2:
            case = replace(case, call="")
        return replace(case, canonical=canonical, verdict=verdict)

    def stream(self, seed: int, opaque: bool) -> Iterator[Case]:
        """Attempts run in a child process, started again after the attempt on which LLVM crashed."""
        self.opaque, done = opaque, 0
        while True:
            reader, writer = os.pipe()
            if not (child := os.fork()):
                try:
                    os.close(reader)
                    self.serve(seed, done, writer)
                finally:
                    os._exit(3)
            try:
                os.close(writer)
                with open(reader) as lines:
                    for line in lines:
                        done += 1
                        if "error" in (fields := json.loads(line)):
                            raise RuntimeError(fields["error"])
                        if fields:
                            yield Case(**fields)
            finally:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
            done += 1

    def serve(self, seed: int, start: int, pipe: int) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        if self.version == 14 and self.opaque:
            self.llvm.ParseCommandLineOptions(2, (ctypes.c_char_p * 2)(b"judge", b"-opaque-pointers"), b"")
        for number in onwards(start):
            signal.alarm(20)
            self.random.seed(f"{seed}/{self.opaque}/{number}")
            try:
                fields = asdict(case) if (case := self.attempt()) else {}
            except Exception as error:
                fields = {"error": f"attempt {number}: {error!r}"}
            os.write(pipe, json.dumps(fields).encode() + b"\n")


def cases(version: int, seed: int, count: int) -> list[Case]:
    """Under LLVM 14 half have typed pointers and half opaque ones. No name is used more than 6 times in a half."""
    stamp = cache_key([str(llvm(version, "bin/llvm-tblgen"))], Path(__file__))
    saved = CACHE / "intrinsics" / f"{version}-{seed}-{count}-{stamp}.json"
    if not saved.exists():
        maker = Maker(version)
        found: list[Case] = []
        for opaque, goal in [(False, count // 2), (True, count)][version > 14 :]:
            uses: Counter[str] = Counter()
            stream = maker.stream(seed, opaque)
            while len(found) < goal:
                case = next(stream)
                if max(uses[case.name], uses[case.canonical]) < 6:
                    uses.update({case.name, case.canonical})
                    found.append(case)
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps([asdict(case) for case in found]))
    return [Case(**fields) for fields in json.loads(saved.read_text())]
