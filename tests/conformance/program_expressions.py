"""Random well-typed TableGen expressions. Types are their own spelling, such as `list<bits<4>>`."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field

NUMBERS = ["int", "bit", "bits<1>", "bits<4>", "bits<30>"]
PLAIN = [*NUMBERS, "int", "int", "string", "string", "dag"]
WORDS = ['""', '"a"', '"Bc"', '"a_b"', '"r0"', '"r1"', "[{c d}]"]
PATTERNS = ['"^r"', '"[0-9]$"', '"a|b"', '"(.)*_"', '"^[^a]+1?$"']


@dataclass
class Parameter:
    name: str
    type: str
    is_optional: bool


@dataclass
class Class:
    name: str
    parameters: list[Parameter] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    #: Itself included.
    ancestors: set[str] = field(default_factory=set)


def element(ty: str) -> str | None:
    return ty[5:-1] if ty.startswith("list<") else None


def width(ty: str) -> int | None:
    return int(ty[5:-1]) if ty.startswith("bits<") else None


class Expressions:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.classes: dict[str, Class] = {}
        #: The class of each def that is known to exist.
        self.defs: dict[str, str] = {}
        #: The type of each name in scope.
        self.scope: dict[str, str] = {}
        self.count = 0

    def fresh(self, prefix: str) -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def type(self, depth: int = 2) -> str:
        if depth and self.chance(0.2):
            return f"list<{self.type(depth - 1)}>"
        return self.random.choice(list(self.classes) if self.classes and self.chance(0.2) else PLAIN)

    def arguments(self, parameters: list[Parameter], depth: int) -> str:
        written, is_named = [], False
        for parameter in parameters:
            if parameter.is_optional and self.chance(0.5):
                is_named = True
                continue
            is_named = is_named or self.chance(0.05)
            value = "?" if not is_named and self.chance(0.01) else self.convertible(parameter.type, depth)
            written.append(f"{parameter.name} = {value}" if is_named else value)
        return f"<{', '.join(written)}>"

    def convertible(self, ty: str, depth: int) -> str:
        """A value that can be stored as `ty`, perhaps of another type."""
        if ty == "int" and self.chance(0.25):
            return self.value(self.random.choice(NUMBERS), depth)
        if ty in NUMBERS and ty != "int" and self.chance(0.3):
            return self.random.choice(["0", "1", f"!and({self.value('int', depth - 1)}, 1)"])
        return self.value(ty, depth)

    def value(self, ty: str, depth: int) -> str:
        names = [name for name, other in self.scope.items() if other == ty]
        if names and self.chance(0.85 if depth <= 0 else 0.3):
            return self.random.choice(names)
        if depth <= 0:
            return self.literal(ty)
        forms = self.general_forms(ty, depth - 1) if self.chance(0.35) else self.special_forms(ty, depth - 1)
        return self.random.choice(forms)()

    def literal(self, ty: str) -> str:
        if ty in self.classes:
            defs = [name for name, parent in self.defs.items() if ty in self.classes[parent].ancestors]
            if defs and self.chance(0.7):
                return self.random.choice(defs)
            return ty + self.arguments(self.classes[ty].parameters, 0)
        if inner := element(ty):
            return f"[{', '.join(self.value(inner, 0) for _ in range(self.random.randrange(4)))}]<{inner}>"
        if size := width(ty):
            return "0b" + "".join(self.random.choice("01") for _ in range(size))
        choices = {
            "int": ["0", "1", "2", "3", "-1", "7", "true", "0x7fffffffffffff01", "300000000"],
            "bit": ["!eq(0, 1)", "!lt(0, 1)"],
            "string": WORDS,
            "dag": ["(op)", "(op 1:$a, $b)", '(op:$n "x", (op 2))'],
        }
        return self.random.choice(choices[ty])

    def with_variables(self, variables: dict[str, str], ty: str, depth: int) -> str:
        outer, self.scope = self.scope, self.scope | variables
        body = self.value(ty, depth)
        self.scope = outer
        return body

    def over_list(self, operator: str, source: str, body: str, depth: int) -> str:
        name = self.fresh("x")
        items = self.value(f"list<{source}>", depth)
        return f"!{operator}({name}, {items}, {self.with_variables({name: source}, body, depth)})"

    def nonempty(self, ty: str, depth: int) -> str:
        return f"!listconcat([{self.value(ty, depth)}]<{ty}>, {self.value(f'list<{ty}>', depth)})"

    def general_forms(self, ty: str, depth: int) -> list[Callable[[], str]]:
        def same() -> str:
            return self.value(ty, depth)

        def test() -> str:
            return self.value(self.random.choice(["int", "bit"]), depth)

        def fold() -> str:
            total, item, source = self.fresh("t"), self.fresh("x"), self.type(0)
            body = self.with_variables({total: ty, item: source}, ty, depth)
            return f"!foldl({same()}, {self.value(f'list<{source}>', depth)}, {total}, {item}, {body})"

        def field_of_record() -> str:
            fields = [(c.name, name) for c in self.classes.values() for name, other in c.fields.items() if other == ty]
            if not fields:
                return same()
            owner, name = self.random.choice(fields)
            return f"!cast<{owner}>({self.value(owner, depth)}).{name}"

        forms: list[Callable[[], str]] = [
            lambda: f"!if({test()}, {same()}, {same()})",
            lambda: f"!cond({test()}: {same()}, {test()}: {same()}, true: {same()})",
            lambda: f"!head({self.nonempty(ty, depth)})",
            lambda: f"!cast<list<{ty}>>({self.nonempty(ty, depth)})[0]",
            lambda: f"!getdagarg<{ty}>((op 0, {same()}:$k), {self.random.choice(['1', chr(34) + 'k' + chr(34)])})",
            field_of_record,
            field_of_record,
        ]
        return forms if any(name in ty for name in self.classes) else [*forms, fold]

    def special_forms(self, ty: str, depth: int) -> list[Callable[[], str]]:
        if inner := element(ty):
            return self.list_forms(inner, depth)
        if ty in self.classes:
            names = [name for name, parent in self.defs.items() if ty in self.classes[parent].ancestors]
            name = f'"{self.random.choice(names)}"' if names and self.chance(0.7) else self.value("string", 0)
            return [
                lambda: ty + self.arguments(self.classes[ty].parameters, depth),
                lambda: f"!if(!exists<{ty}>({name}), !cast<{ty}>({name}), {self.value(ty, depth)})",
                lambda: f"!subst({self.literal(ty)}, {self.literal(ty)}, {self.value(ty, depth)})",
            ]
        if size := width(ty):
            first = self.random.randrange(31 - size)
            last = first + size - 1
            # The blank before a brace keeps it from opening a code block after `[`.
            ranges = self.random.choice([f"{last}...{first}", f"{first}-{last}"])
            return [
                lambda: f"!cast<bits<30>>({self.value('bits<30>', depth)}){{{ranges}}}",
                lambda: f"!cast<{ty}>(!and({self.value('int', depth)}, {2**size - 1}))",
                lambda: (
                    " {" + ", ".join(["?" if self.chance(0.1) else self.value("bit", depth)] + ["1"] * (size - 1)) + "}"
                ),
            ]
        return {"int": self.int_forms, "bit": self.bit_forms, "string": self.string_forms, "dag": self.dag_forms}[ty](
            depth
        )

    def int_forms(self, depth: int) -> list[Callable[[], str]]:
        pick, of = self.random.choice, self.value

        def number() -> str:
            return self.convertible("int", depth)

        def sized() -> str:
            return of(pick(["string", "dag", f"list<{self.type(0)}>"]), depth)

        record = pick(list(self.classes) or ["int"])
        return [
            lambda: (
                f"!{pick(['add', 'mul', 'and', 'or', 'xor'])}({', '.join(number() for _ in range(pick([2, 2, 3])))})"
            ),
            lambda: f"!{pick(['sub', 'and', 'or'])}({number()}, {number()})",
            lambda: f"!div({number()}, {number() if self.chance(0.1) else '3'})",
            lambda: f"!{pick(['shl', 'sra', 'srl'])}({number()}, !and({number()}, 63))",
            lambda: pick([f"!not({number()})", f"!logtwo(!or(!and({number()}, 255), 1))"]),
            lambda: f"!{pick(['size', 'empty'])}({sized()})",
            lambda: f"!find({of('string', depth)}, {of('string', depth)})",
            lambda: f"!initialized({of(self.type(), depth)})",
            lambda: f"!isa<{record}>({of(pick(list(self.classes) or ['bit']), depth)})",
            lambda: f"!exists<{record}>({of('string', depth)})",
        ]

    def bit_forms(self, depth: int) -> list[Callable[[], str]]:
        pick, of = self.random.choice, self.value
        ordered, compared = pick([*NUMBERS, "string"]), pick(["int", "string", *self.classes])
        return [
            lambda: f"!{pick(['lt', 'le', 'gt', 'ge'])}({of(ordered, depth)}, {of(ordered, depth)})",
            lambda: f"!{pick(['eq', 'ne'])}({of(compared, depth)}, {of(compared, depth)})",
            lambda: f"!match({of('string', depth)}, {pick(PATTERNS)})",
            lambda: f"!cast<bit>({of('bits<1>', depth)})",
        ]

    def string_forms(self, depth: int) -> list[Callable[[], str]]:
        pick, of = self.random.choice, self.value

        def text() -> str:
            return of("string", depth)

        def pasted() -> str:
            return of(pick(["string", "string", "int", "bits<4>"]), 0)

        return [
            lambda: f"!strconcat({text()}, {text()}, {text()})",
            lambda: f"!strconcat({pasted()} # {pasted()} # {pasted()}, {text()})",
            lambda: f"!{pick(['tolower', 'toupper'])}({text()})",
            lambda: f'!substr(!strconcat("ab", {text()}), {pick(["1", "0, 1", "2, 9"])})',
            lambda: f"!subst({pick(WORDS[1:])}, {text()}, {text()})",
            lambda: f"!interleave({of(pick(['list<string>', 'list<int>', 'list<bit>']), depth)}, {text()})",
            lambda: f"!cast<string>({of(pick([*NUMBERS, *self.classes]), depth)})",
            lambda: f"!repr({of(self.type(), depth)})",
            lambda: f"!getdagname(!con((op 1:$z), {of('dag', depth)}), 0)",
            lambda: f'!getdagopname(!setdagopname({of("dag", depth)}, "o"))',
        ]

    def dag_forms(self, depth: int) -> list[Callable[[], str]]:
        pick, of = self.random.choice, self.value

        def anything() -> str:
            return of(self.type(), depth)

        def longer() -> str:
            return f"!con((op 0:$z), {of('dag', depth)})"

        name = self.fresh("x")
        return [
            lambda: f"(op 0, {anything()}:$a, {anything()})",
            lambda: f"!con({of('dag', depth)}, {of('dag', depth)})",
            lambda: f"!dag(op, {of(f'list<{self.type(0)}>', depth)}, ?)",
            lambda: f'!dag(op, [1, 2], ["p", {pick(["?", of("string", depth)])}])',
            lambda: f"!setdagop({of('dag', depth)}, !getdagop({of('dag', depth)}))",
            lambda: f"!setdagarg({longer()}, {pick(['0', chr(34) + 'z' + chr(34)])}, {anything()})",
            lambda: f"!setdagname({longer()}, 0, {pick(WORDS[1:])})",
            lambda: f"!foreach({name}, {of('dag', depth)}, !if({of('bit', depth)}, {name}, {name}))",
        ]

    def list_forms(self, inner: str, depth: int) -> list[Callable[[], str]]:
        pick, of = self.random.choice, self.value

        def same() -> str:
            return of(f"list<{inner}>", depth)

        forms: list[Callable[[], str]] = [
            lambda: f"[{', '.join(of(inner, depth) for _ in range(pick([1, 2, 3])))}]",
            lambda: f"!listconcat({same()} # {of(f'list<{inner}>', 0)}, {same()})",
            lambda: f"!listsplat({of(inner, depth)}, !and({of('int', depth)}, 3))",
            lambda: f"!tail({self.nonempty(inner, depth)})",
            lambda: f"!listflatten([{same()}, {same()}])",
            lambda: f"{self.nonempty(inner, depth)}[{pick(['0,', '0, 0', '0...0', '[0], 0'])}]",
            lambda: f"!listremove({same()}, {same()})",
            lambda: self.over_list("foreach", self.type(1), inner, depth),
            lambda: self.over_list("foreach", self.type(0), inner, depth),
            lambda: self.over_list("filter", inner, "bit", depth),
        ]
        if inner == "int":
            forms.append(lambda: f"!range({pick([same(), '3', '5, 0, -2', f'1, !and({of(inner, depth)}, 7)'])})")
        if inner in self.classes:
            forms.append(lambda: f"!instances<{inner}>({pick(['', *PATTERNS])})")
        return forms
