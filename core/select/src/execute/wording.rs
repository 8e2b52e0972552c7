//! Puts checks and their outcomes into words.

use std::cmp::Ordering;

use tdlab_records::{Database, RecordId};

use super::attempt::Attempt;
use super::facts::Constant;
use super::{HookKind, Need, Verdict};
use crate::mir::{Element, ORDERINGS, Operand, Type, print};
use crate::rule::{InstructionCheck, OperandCheck, OrderingRelation, Place};
use crate::table::Check;
use crate::target::{Llt, intrinsic_name};

impl Need {
    /// As in "needs hook `GIAddrRegImm`", without the first word.
    pub fn describe(&self, db: &Database) -> String {
        match self {
            Need::Mode => "--hw-mode NAME".to_owned(),
            Need::PointerBits => "--pointer-bits N".to_owned(),
            Need::Predicate(predicate) => format!("--predicates {}", db.record_by_id(*predicate).name()),
            Need::Hook(question) => format!("hook {} {}", question.name, question.subject),
            Need::Repair(error) => format!("a correction ({})", error.message),
        }
    }
}

impl Attempt<'_> {
    /// As in "%1 must be s32, but it is p0".
    pub fn describe(&self, check: &Check, verdict: &Verdict) -> String {
        let (wanted, found) = self.wanted_and_found(check);
        match verdict {
            Verdict::Holds => wanted,
            Verdict::Fails if found.is_empty() => wanted,
            Verdict::Fails => format!("{wanted}, but {found}"),
            Verdict::Unknown(Need::Hook(_)) => format!("{wanted}, which only its C++ can tell"),
            Verdict::Unknown(Need::Mode | Need::Predicate(_)) => format!("{wanted}, which is not given"),
            Verdict::Unknown(Need::PointerBits) => format!("{wanted}, and the pointer width is not given"),
            Verdict::Unknown(Need::Repair(error)) => format!("{wanted}, but {}", error.message),
        }
    }

    /// What a switch with this case looks at.
    pub fn describe_switch(&self, case: &Check) -> String {
        match *case {
            Check::Operand { place, check: OperandCheck::Type(_) } => {
                format!("the type of {}", self.operand_name(place))
            }
            Check::Operand { .. } => "the intrinsic".to_owned(),
            Check::Opcode { matcher, .. } => format!("the opcode that defines {}", self.result_name(matcher)),
            _ => format!("the number of operands of {}", self.instruction_name(case.matcher())),
        }
    }

    fn wanted_and_found(&self, check: &Check) -> (String, String) {
        let import = self.run.selector.import;
        let (subject, instruction) = (self.instruction_name(check.matcher()), self.instruction(check.matcher()));
        match *check {
            Check::Opcode { matcher, opcode } => (
                format!("{} must come from a {}", self.result_name(matcher), self.name(opcode)),
                format!("it comes from a {}", instruction.map_or("", |one| &one.opcode)),
            ),
            Check::OperandCount { count, .. } => (
                format!("{subject} must have {count} operands"),
                format!("it has {}", instruction.map_or(0, |one| one.operands.len())),
            ),
            Check::Instruction { matcher, ref check } => self.about_instruction(matcher, check),
            Check::Operand { place, check } => self.about_operand(place, check),
            Check::SafeToFold { matcher } => (
                format!("{subject} must be safe to fold"),
                self.index(matcher).and_then(|index| self.obstacle_to_folding(index)).unwrap_or_default().to_owned(),
            ),
            Check::Mode { rule } => {
                let name = |mode: Option<_>| mode.map_or("", |mode| import.target.modes.name(mode));
                (format!("the mode must be {}", name(import.rules[rule].mode)), format!("it is {}", name(self.mode)))
            }
            Check::Predicate(predicate) => (format!("{} must hold", self.name(predicate)), "it does not".to_owned()),
            Check::Renderer { place, renderer } => self.about_hook(renderer, HookKind::Renderer, place),
        }
    }

    fn about_instruction(&self, matcher: u16, check: &InstructionCheck) -> (String, String) {
        let (first, result) = (Place { matcher, operand: 0 }, self.result_name(matcher));
        let uses = self.operand(first).and_then(Operand::as_virtual).map_or(0, |register| self.run.uses[register]);
        let wanted = match *check {
            InstructionCheck::Immediate(fragment) => {
                return self.about_immediate(fragment, first, Place { matcher, operand: 1 });
            }
            InstructionCheck::Hook(fragment) => {
                return self.about_hook(fragment, HookKind::Predicate { field: "" }, first);
            }
            InstructionCheck::NoUse => return (format!("{result} must have no use"), format!("it has {uses}")),
            InstructionCheck::OneUse => return (format!("{result} must have one use"), format!("it has {uses}")),
            InstructionCheck::Ordering(relation, ordering) => {
                let name = ORDERINGS.iter().find(|(_, one)| *one == ordering).map_or("non-atomic", |(name, _)| name);
                match relation {
                    OrderingRelation::Exactly => name.to_owned(),
                    OrderingRelation::AtLeast => format!("at least {name}"),
                    OrderingRelation::WeakerThan => format!("weaker than {name}"),
                }
            }
            InstructionCheck::MemoryBytes(bytes) => format!("{} bits wide", u64::from(bytes) * 8),
            InstructionCheck::MemoryAgainstValue(Ordering::Equal) => format!("as wide as {result}"),
            InstructionCheck::MemoryAgainstValue(Ordering::Less) => format!("narrower than {result}"),
            InstructionCheck::MemoryAgainstValue(Ordering::Greater) => format!("wider than {result}"),
            InstructionCheck::AddressSpace(ref spaces) => {
                format!("in address space {}", spaces.iter().map(u32::to_string).collect::<Vec<_>>().join(" or "))
            }
            InstructionCheck::Alignment(bytes) => format!("aligned to {bytes} bytes"),
        };
        let found = match self.instruction(matcher).map_or(&[][..], |one| &one.memory) {
            [memory] => format!("it is {}", memory.text),
            all => format!("it has {} memory operands", all.len()),
        };
        (format!("the access of {} must be {wanted}", self.instruction_name(matcher)), found)
    }

    fn about_operand(&self, place: Place, check: OperandCheck) -> (String, String) {
        let (run, operand) = (self.run, self.operand(place));
        let register = operand.and_then(Operand::as_virtual);
        let has_type = || {
            operand.and_then(|one| self.type_of(one)).map_or("it has no type".to_owned(), |ty| format!("it is {ty}"))
        };
        let is_not = "it is not".to_owned();
        let (wanted, found) = match check {
            OperandCheck::Immediate(fragment) => return self.about_immediate(fragment, place, place),
            OperandCheck::LeafHook(hook) | OperandCheck::Complex(hook) => {
                return self.about_hook(hook, HookKind::Matcher, place);
            }
            OperandCheck::Intrinsic(wanted) => {
                let wanted = intrinsic_name(run.selector.db.record_by_id(wanted));
                return (format!("the intrinsic must be {wanted}"), format!("it is {}", self.operand_name(place)));
            }
            OperandCheck::Comparison { code, is_float } => {
                let wanted = self.comparison(code, is_float);
                return (format!("the comparison must be {wanted}"), format!("it is {}", self.operand_name(place)));
            }
            OperandCheck::Literal(value) => {
                return (
                    format!("operand {} must be {value}", place.operand),
                    format!("it is {}", self.operand_name(place)),
                );
            }
            OperandCheck::IsImmediate => ("an immediate".to_owned(), is_not),
            OperandCheck::Block => ("a block".to_owned(), is_not),
            OperandCheck::Recorded => ("there".to_owned(), is_not),
            OperandCheck::Same { place, .. } => (format!("the same as {}", self.operand_name(place)), is_not),
            OperandCheck::Nested { .. } => ("defined by an instruction".to_owned(), is_not),
            OperandCheck::Splat { is_ones } => {
                (format!("a G_BUILD_VECTOR of all {}", if is_ones { "ones" } else { "zeros" }), is_not)
            }
            OperandCheck::Constant(wanted) => match register.and_then(|register| run.facts.constants[register]) {
                Some(Constant::Known { value, .. }) => (format!("the constant {wanted}"), format!("it is {value}")),
                _ => (format!("the constant {wanted}"), "it is no constant".to_owned()),
            },
            OperandCheck::Type(wanted @ Llt::Pointer { bits, .. }) => (format!("{wanted} of {bits} bits"), has_type()),
            OperandCheck::Type(Llt::Vector { lanes, element_bits: bits, is_scalable }) => {
                (Type { element: Element::Scalar { bits }, lanes: Some(lanes), is_scalable }.to_string(), has_type())
            }
            OperandCheck::Type(wanted) => (wanted.to_string(), has_type()),
            OperandCheck::AnyPointer { bits: Some(bits) } => (format!("a pointer of {bits} bits"), has_type()),
            OperandCheck::AnyPointer { bits: None } => ("a pointer".to_owned(), has_type()),
            OperandCheck::Bank(class) => {
                let class_now = register.and_then(|register| run.classes[register]).map(|class| run.class_name(class));
                let bank = register.and_then(|register| run.registers[register].bank_or_class.clone());
                let home = class_now.or(bank.map(|(bank, _)| bank));
                let found = home.map_or("it has no bank".to_owned(), |home| format!("it is in {home}"));
                (format!("in a bank that covers {}", run.class_name(class)), found)
            }
        };
        (format!("{} must be {wanted}", self.operand_name(place)), found)
    }

    fn about_immediate(&self, fragment: RecordId, subject: Place, value: Place) -> (String, String) {
        let (wanted, found) = self.about_hook(fragment, HookKind::Matcher, subject);
        if self.answer(fragment, HookKind::Predicate { field: "" }, subject) == Ok(None) {
            return (wanted, found);
        }
        let code = self.run.selector.db.record_by_id(fragment).string("ImmediateCode").unwrap_or_default();
        let code = code.split_whitespace().collect::<Vec<_>>().join(" ");
        (wanted, format!("`{code}` is false for {}", self.operand_name(value)))
    }

    fn about_hook(&self, hook: RecordId, kind: HookKind, place: Place) -> (String, String) {
        let question = self.question(hook, kind, place);
        let verb = if kind == HookKind::Renderer { "render" } else { "accept" };
        (format!("{} must {verb} {}", question.name, question.subject), "the hook file says no".to_owned())
    }

    fn name(&self, record: RecordId) -> String {
        self.run.selector.db.record_by_id(record).name().into_owned()
    }

    fn operand_name(&self, place: Place) -> String {
        self.operand(place)
            .map_or_else(|| format!("operand {}", place.operand), |one| print::bare(one, &self.run.registers))
    }

    fn result_name(&self, matcher: u16) -> String {
        self.operand_name(Place { matcher, operand: 0 })
    }

    fn instruction_name(&self, matcher: u16) -> String {
        let opcode = self.instruction(matcher).map_or("instruction", |one| &one.opcode);
        if matcher == 0 { format!("the {opcode}") } else { format!("the {opcode} of {}", self.result_name(matcher)) }
    }
}
