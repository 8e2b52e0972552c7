"""Random TableGen programs, with one statement or body item on each line so that they shrink by lines."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from program_expressions import Class, Expressions, Parameter, width

#: Every class derives from this one, so that any `let` of these fields suits any record.
BASE = Class("Base", [], {"Size": "int", "Text": "string", "Word": "bits<30>", "Ints": "list<int>"}, {"Base"})
PRELUDE = [
    "def op;",
    'class Base { int Size = 1; string Text = "t"; bits<30> Word = 0; list<int> Ints = [1]; }',
    "class Tag<int n> { int Tagged = n; }",
]


@dataclass
class Multiclass:
    name: str
    parameters: list[Parameter]


class Program(Expressions):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.classes["Base"] = BASE
        self.multiclasses: list[Multiclass] = []
        self.lines = list(PRELUDE)
        #: The variables of the enclosing loops, which keep the names of defs apart.
        self.turns: list[str] = []
        self.is_template = False
        for _ in range(self.random.randrange(4, 10)):
            self.random.choice([self.class_, self.class_, self.multiclass, self.defset, *[self.statement] * 3])()

    @contextmanager
    def block(self, opening: str, names: dict[str, str], is_template: bool = False) -> Iterator[None]:
        outer = self.scope, self.is_template
        self.scope, self.is_template = self.scope | names, self.is_template or is_template
        self.lines.append(opening + " {")
        yield
        self.lines.append("}")
        self.scope, self.is_template = outer

    def depth(self) -> int:
        return self.random.choice([0, 0, 1, 1, 2, 3])

    def header(self) -> tuple[list[Parameter], str]:
        """Declares parameters in the scope."""
        parameters, written = [], []
        for _ in range(self.random.randrange(4)):
            name, ty = self.fresh("p"), self.type()
            default = f" = {self.value(ty, self.random.randrange(2))}" if self.chance(0.3) else ""
            parameters.append(Parameter(name, ty, bool(default)))
            written.append(f"{ty} {name}{default}")
            self.scope = self.scope | {name: ty}
        return parameters, f"<{', '.join(written)}>" if written else ""

    def record(self, opening: str, record: Class) -> None:
        outer, parents = self.scope, []
        for parent in self.random.sample(
            list(self.classes.values()), min(len(self.classes), self.random.choice([1, 1, 2]))
        ):
            if parent.name not in record.ancestors:
                parents.append(parent.name + self.arguments(parent.parameters, self.depth()))
                record.ancestors |= parent.ancestors
                record.fields |= parent.fields
        # A field may use only those before it, so that few programs have a cycle.
        with self.block(f"{opening} : {', '.join(parents)}", record.fields):
            for _ in range(self.random.randrange(5)):
                self.item(record)
        self.scope = outer

    def item(self, record: Class) -> None:
        kind = self.random.random()
        if kind < 0.55:
            name, ty = self.fresh("f"), self.type()
            is_operand = width(ty) is not None and self.chance(0.3)
            value = "" if is_operand else f" = {self.convertible(ty, self.depth())}"
            self.lines.append(f"  {'field ' if self.chance(0.4) else ''}{ty} {name}{value};")
            record.fields[name] = ty
            self.scope = self.scope | {name: ty}
        elif kind < 0.85:
            name = self.random.choice(list(record.fields))
            later = list(record.fields)[list(record.fields).index(name) :]
            outer, self.scope = (
                self.scope,
                {other: ty for other, ty in self.scope.items() if other not in later or name == "Word" != other},
            )
            self.lines.append(f"  let {self.assignment(name, record.fields[name], '{}')};")
            self.scope = outer
        else:
            self.random.choice([self.defvar, self.defvar, self.check])()

    def assignment(self, name: str, ty: str, brackets: str) -> str:
        if ty == "bits<30>" and self.chance(0.8):
            part = self.random.choice(["bit", "bits<1>", "bits<4>"])
            first = self.random.randrange(26)
            name, ty = f"{name}{brackets[0]}{first + (width(part) or 1) - 1}...{first}{brackets[1]}", part
        return f"{name} = {self.convertible(ty, self.depth())}"

    def defvar(self) -> None:
        name, ty = self.fresh("v"), self.type()
        self.lines.append(f"defvar {name} = {self.value(ty, self.depth())};")
        self.scope = self.scope | {name: ty}

    def check(self) -> None:
        text = self.value("string", 1)
        self.lines.append(f"dump {text};" if self.chance(0.5) else f"assert !or({self.value('int', 1)}, 1), {text};")

    def class_(self) -> None:
        record, outer = Class(self.fresh("K")), self.scope
        self.scope = self.scope | ({"NAME": "string"} if self.chance(0.1) else {})
        record.parameters, header = self.header()
        self.record(f"class {record.name}{header}", record)
        record.ancestors.add(record.name)
        self.classes[record.name], self.scope = record, outer

    def multiclass(self) -> None:
        name, outer = self.fresh("M"), self.scope
        parameters, header = self.header()
        parent = f" : {self.multiclass_reference()}" if self.multiclasses and self.chance(0.25) else ""
        with self.block(f"multiclass {name}{header}{parent}", {"NAME": "string"}, is_template=True):
            self.statements(1)
        self.multiclasses.append(Multiclass(name, parameters))
        self.scope = outer

    def multiclass_reference(self) -> str:
        chosen = self.random.choice(self.multiclasses)
        return chosen.name + self.arguments(chosen.parameters, self.depth())

    def defset(self) -> None:
        name = self.fresh("s")
        with self.block(f"defset list<Base> {name} =", {}):
            self.statements(1)
        self.scope = self.scope | {name: "list<Base>"}

    def statements(self, nesting: int) -> None:
        for _ in range(self.random.randrange(1, 4)):
            self.statement(nesting)

    def record_name(self) -> str:
        if self.chance(0.2):
            return ""
        name = "#_#".join([self.fresh("r"), *self.turns])
        return f"{name}#NAME" if "NAME" in self.scope and self.chance(0.2) else name

    def statement(self, nesting: int = 0) -> None:
        kinds = ["def", "def", "def", "defvar", "check"] + ["defm"] * 3 * bool(self.multiclasses)
        match self.random.choice(kinds + ["foreach", "if", "let"] * (nesting < 3)):
            case "def":
                name, record = self.record_name(), Class("")
                self.record(f"def {name}", record)
                if name and not self.is_template:
                    self.defs[name] = max(
                        record.ancestors, key=lambda parent: (len(self.classes[parent].ancestors), parent)
                    )
            case "defm":
                tag = f", {self.fresh_tag()}" if self.chance(0.1) else ""
                self.lines.append(f"defm {self.record_name()} : {self.multiclass_reference()}{tag};")
            case "foreach":
                name = self.fresh("i")
                values = self.random.choice(["0...1", "{2, 4-3}", f"!range({self.value('list<int>', self.depth())})"])
                self.turns.append(name)
                with self.block(f"foreach {name} = {values} in", {name: "int"}, is_template=True):
                    self.statements(nesting + 1)
                self.turns.pop()
            case "if":
                with self.block(f"if {self.value('bit', self.depth())} then", {}, is_template=True):
                    self.statements(nesting + 1)
                if self.chance(0.4):
                    with self.block("else", {}, is_template=True):
                        self.statements(nesting + 1)
            case "let":
                name = self.random.choice(list(BASE.fields))
                with self.block(f"let {self.assignment(name, BASE.fields[name], '<>')} in", {}):
                    self.statements(nesting + 1)
            case "defvar":
                self.defvar()
            case _:
                self.check()

    def fresh_tag(self) -> str:
        return f"Tag<{self.value('int', 1)}>"
