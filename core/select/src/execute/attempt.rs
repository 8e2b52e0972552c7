//! Makes one check at a time on the instructions around a root.

use std::cmp::Ordering;

use tdlab_records::RecordId;
use tdlab_source::{Diagnostic, Span};

use super::facts::Constant;
use super::{HookKind, Need, Question, Run, Verdict};
use crate::hooks::{Answer, immediate};
use crate::mir::{
    Element, Instruction, MemoryOperand, Operand, Register, Type, is_at_least, print, sign_extend, zero_extend,
};
use crate::rule::{AtomicOrdering, InstructionCheck, OperandCheck, OrderingRelation, Place};
use crate::table::Check;
use crate::target::{Llt, Mode, RegClassId};

/// How far above its user a load may be and still be folded into it.
const FARTHEST_FOLDED_LOAD: usize = 20;

#[derive(Clone)]
pub struct Attempt<'a> {
    pub run: &'a Run<'a>,
    pub mode: Option<Mode>,
    pub pointers_as_scalars: bool,
    /// The instruction that each matcher has found so far. The first is the root.
    pub matched: Vec<Option<usize>>,
}

/// What a hook gives: `None` for `no`, and otherwise its operands and their place in the hook file.
pub type Yield = Result<Option<(Vec<Operand>, Span)>, Need>;

impl<'a> Attempt<'a> {
    pub fn new(run: &'a Run<'a>, root: usize, mode: Option<Mode>) -> Attempt<'a> {
        Attempt {
            run,
            mode,
            pointers_as_scalars: run.selector.configuration.pointers_as_scalars,
            matched: vec![Some(root)],
        }
    }

    pub fn index(&self, matcher: u16) -> Option<usize> {
        *self.matched.get(usize::from(matcher))?
    }

    pub fn instruction(&self, matcher: u16) -> Option<&'a Instruction> {
        Some(&self.run.function.instructions[self.index(matcher)?])
    }

    pub fn operand(&self, place: Place) -> Option<&'a Operand> {
        self.instruction(place.matcher)?.operands.get(usize::from(place.operand))
    }

    pub fn type_of(&self, operand: &Operand) -> Option<Type> {
        self.run.registers[operand.as_virtual()?].ty
    }

    pub fn bind(&mut self, matcher: u16, instruction: Option<usize>) {
        let matcher = usize::from(matcher);
        self.matched.resize(self.matched.len().max(matcher + 1), None);
        self.matched[matcher] = instruction;
    }

    pub fn check(&mut self, check: &Check) -> Verdict {
        self.try_check(check).unwrap_or(Verdict::Fails)
    }

    /// Here and below, `None` means that there is no such thing to check, so that the check fails.
    fn try_check(&mut self, check: &Check) -> Option<Verdict> {
        let selector = self.run.selector;
        let known = |truth: Option<bool>, need| truth.map_or(Verdict::Unknown(need), Verdict::from);
        Some(match *check {
            Check::Opcode { matcher, opcode } => (self.run.facts.opcodes[self.index(matcher)?].id() == opcode).into(),
            Check::OperandCount { matcher, count } => (self.instruction(matcher)?.operands.len() == count).into(),
            Check::Instruction { matcher, ref check } => self.check_instruction(matcher, check)?,
            Check::Operand { place, check } => self.check_operand(place, check)?,
            Check::SafeToFold { matcher } => self.obstacle_to_folding(self.index(matcher)?).is_none().into(),
            Check::Mode { rule } => {
                known(self.mode.map(|mode| selector.import.rules[rule].applies_in(mode)), Need::Mode)
            }
            Check::Predicate(predicate) => known(selector.configuration.holds(predicate), Need::Predicate(predicate)),
            Check::Renderer { place, renderer } => self.ask(renderer, HookKind::Renderer, place),
        })
    }

    fn check_instruction(&self, matcher: u16, check: &InstructionCheck) -> Option<Verdict> {
        let (instruction, first) = (self.instruction(matcher)?, Place { matcher, operand: 0 });
        let memory = instruction.memory.first();
        let uses = || Some(self.run.uses[self.operand(first)?.as_virtual()?]);
        Some(match *check {
            InstructionCheck::Immediate(fragment) => {
                let value =
                    if let [_, Operand::Integer { value, .. }] = instruction.operands[..] { Some(value) } else { None };
                self.check_immediate(fragment, first, value.and_then(|value| value.try_into().ok()))
            }
            InstructionCheck::Ordering(relation, wanted) => {
                let [MemoryOperand { ordering, .. }] = instruction.memory[..] else { return None };
                Verdict::from(match relation {
                    OrderingRelation::Exactly => ordering == wanted,
                    OrderingRelation::AtLeast => is_at_least(ordering, wanted),
                    OrderingRelation::WeakerThan => ordering != wanted && is_at_least(wanted, ordering),
                })
            }
            InstructionCheck::MemoryBytes(bytes) => {
                self.with_bits(memory?.ty?, |bits| bits.div_ceil(8) == bytes.into())
            }
            InstructionCheck::MemoryAgainstValue(wanted) => {
                let (stored, value) = (memory?.ty?, self.type_of(self.operand(first)?)?);
                match self.bits(value) {
                    _ if stored == value => (wanted == Ordering::Equal).into(),
                    _ if stored.is_scalable != value.is_scalable => Verdict::Fails,
                    Some(value_bits) => self.with_bits(stored, |bits| bits.cmp(&value_bits) == wanted),
                    None => Verdict::Unknown(Need::PointerBits),
                }
            }
            InstructionCheck::AddressSpace(ref spaces) => spaces.contains(&memory?.address_space).into(),
            InstructionCheck::Alignment(least) => match memory?.alignment {
                Some(alignment) => (alignment >= least.into()).into(),
                None => self.with_bits(memory?.ty?, |bits| bits.div_ceil(8).next_power_of_two() >= least.into()),
            },
            InstructionCheck::NoUse => (uses()? == 0).into(),
            InstructionCheck::OneUse => (uses()? == 1).into(),
            InstructionCheck::Hook(fragment) => {
                self.ask(fragment, HookKind::Predicate { field: "GISelPredicateCode" }, first)
            }
        })
    }

    fn check_operand(&mut self, place: Place, check: OperandCheck) -> Option<Verdict> {
        let (facts, operand) = (&self.run.facts, self.operand(place));
        let through =
            |register: usize, ignores_copies| if ignores_copies { facts.originals[register] } else { register };
        if let OperandCheck::Nested { matcher, ignores_copies } = check {
            let register = operand.and_then(Operand::as_virtual);
            self.bind(matcher, register.and_then(|register| facts.definers[through(register, ignores_copies)]));
            return self.index(matcher).map(|_| Verdict::Holds);
        }
        let operand = operand?;
        Some(match (check, operand) {
            (OperandCheck::Immediate(fragment), &Operand::Immediate(value)) => {
                self.check_immediate(fragment, place, Some(value))
            }
            (OperandCheck::Immediate(fragment), &Operand::Integer { value, .. }) => {
                self.check_immediate(fragment, place, value.try_into().ok())
            }
            (OperandCheck::IsImmediate, Operand::Immediate(_))
            | (OperandCheck::Block, Operand::Block { .. })
            | (OperandCheck::Recorded, _) => Verdict::Holds,
            (OperandCheck::LeafHook(fragment), _) => {
                self.ask(fragment, HookKind::Predicate { field: "GISelLeafPredicateCode" }, place)
            }
            (OperandCheck::Complex(matcher), _) => self.ask(matcher, HookKind::Matcher, place),
            (OperandCheck::Same { place, ignores_copies }, _) => Verdict::from(match (operand, self.operand(place)?) {
                (Operand::Register(a), Operand::Register(b)) => match (a.as_virtual(), b.as_virtual()) {
                    _ if a.sub_register != b.sub_register => false,
                    (Some(a), Some(b)) => through(a, ignores_copies) == through(b, ignores_copies),
                    _ => a.register == b.register,
                },
                (a, b) => a == b,
            }),
            (OperandCheck::Intrinsic(wanted), Operand::Intrinsic(name)) => {
                (facts.intrinsics.get(&name[..]) == Some(&wanted)).into()
            }
            (OperandCheck::Comparison { code, is_float: wants_float }, Operand::Comparison { is_float, name }) => {
                (*is_float == wants_float && *name == self.comparison(code, wants_float)).into()
            }
            (OperandCheck::Splat { is_ones }, _) => {
                let register = operand.as_virtual()?;
                let is_built_here = self.run.function.instructions[facts.definers[register]?].opcode != "COPY";
                let wanted = Constant::Known { value: -i128::from(is_ones), is_splat: true };
                (is_built_here && facts.constants[register] == Some(wanted)).into()
            }
            (OperandCheck::Constant(wanted), _) => {
                let constant = facts.constants[operand.as_virtual()?]?;
                match (constant, self.element_bits(self.type_of(operand)?)) {
                    (Constant::Known { value, .. }, Some(bits)) => {
                        (bits <= 64 && value == sign_extend(wanted.into(), bits)).into()
                    }
                    _ => Verdict::Unknown(Need::PointerBits),
                }
            }
            (OperandCheck::Literal(wanted), &Operand::Immediate(value)) => (value == wanted).into(),
            (OperandCheck::Literal(wanted), &Operand::Integer { bits, value, .. }) => {
                (zero_extend(value, bits) == wanted.cast_unsigned().into()).into()
            }
            (OperandCheck::Type(wanted), _) => self.check_type(self.type_of(operand)?, wanted),
            (OperandCheck::AnyPointer { bits }, _) => match (self.type_of(operand)?, bits) {
                (Type { element: Element::Scalar { .. }, .. } | Type { lanes: Some(_), .. }, _) => Verdict::Fails,
                (pointer, Some(wanted)) => self.with_bits(pointer, |bits| bits == wanted.into()),
                (_, None) => Verdict::Holds,
            },
            (OperandCheck::Bank(class), _) => self.is_in_bank_of(operand.as_virtual()?, class).into(),
            _ => Verdict::Fails,
        })
    }

    fn check_type(&self, ty: Type, wanted: Llt) -> Verdict {
        let (has_shape, wanted_bits) = match wanted {
            Llt::Scalar { bits } | Llt::Pointer { bits, .. } => (ty.lanes.is_none(), bits),
            Llt::Vector { lanes, element_bits, is_scalable } => {
                ((ty.lanes, ty.is_scalable) == (Some(lanes), is_scalable), element_bits)
            }
        };
        let has_kind = match (wanted, ty.element) {
            (Llt::Pointer { address_space, .. }, element) => element == Element::Pointer { address_space },
            (_, Element::Scalar { .. }) => true,
            (_, Element::Pointer { .. }) => self.pointers_as_scalars,
        };
        if has_shape && has_kind {
            self.with_bits(Type { lanes: None, ..ty }, |bits| bits == wanted_bits.into())
        } else {
            Verdict::Fails
        }
    }

    pub fn element_bits(&self, ty: Type) -> Option<u32> {
        match ty.element {
            Element::Scalar { bits } => Some(bits),
            Element::Pointer { address_space } => self.run.selector.configuration.pointer_bits(address_space),
        }
    }

    fn bits(&self, ty: Type) -> Option<u64> {
        Some(u64::from(self.element_bits(ty)?) * u64::from(ty.lanes.unwrap_or(1)))
    }

    fn with_bits(&self, ty: Type, test: impl FnOnce(u64) -> bool) -> Verdict {
        self.bits(ty).map_or(Verdict::Unknown(Need::PointerBits), |bits| test(bits).into())
    }

    /// A register that has a class by now is in any bank that covers that class.
    fn is_in_bank_of(&self, register: usize, wanted: RegClassId) -> bool {
        let registers = &self.run.selector.import.target.registers;
        match self.run.classes[register] {
            Some(class) => {
                registers.banks().any(|bank| registers.covers(bank, class) && registers.covers(bank, wanted))
            }
            None => self.run.facts.banks[register].is_some_and(|bank| registers.covers(bank, wanted)),
        }
    }

    /// As MIR names it: `eq`, `olt`.
    pub fn comparison(&self, code: RecordId, is_float: bool) -> String {
        let name = crate::target::comparison_name(self.run.selector.db.record_by_id(code), is_float);
        name.rsplit('_').next().unwrap_or_default().to_ascii_lowercase()
    }

    /// Why a nested instruction may not move down to the root.
    pub fn obstacle_to_folding(&self, nested: usize) -> Option<&'static str> {
        let (run, root) = (self.run, self.index(0)?);
        let (definition, is_near) = (run.facts.definitions[nested], run.facts.blocks[nested] == run.facts.blocks[root]);
        let is_simple = |memory: &MemoryOperand| !memory.is_volatile && memory.ordering == AtomicOrdering::NotAtomic;
        let distance = run.facts.ordinals[root].saturating_sub(run.facts.ordinals[nested]);
        let mut between = (nested + 1..root).filter(|&index| !run.function.instructions[index].is_debug());
        Some(match () {
            () if is_near && nested + 1 == root => return None,
            () if run.is_barrier(nested) => "it stores, calls or has side effects",
            () if definition.is_convergent && !is_near => "it is convergent and in another block",
            () if definition.may_load != Some(true) => return None,
            () if !is_near => "it is a load in another block",
            () if !run.function.instructions[nested].memory.first().is_some_and(is_simple) => {
                "the load may be volatile or atomic"
            }
            () if distance > FARTHEST_FOLDED_LOAD => "the load is too far above",
            () => between.find(|&index| run.is_barrier(index)).map(|_| "a store, call or side effect lies between")?,
        })
    }

    fn check_immediate(&self, fragment: RecordId, place: Place, value: Option<i64>) -> Verdict {
        let verdict = self.ask(fragment, HookKind::Predicate { field: "ImmediateCode" }, place);
        let record = self.run.selector.db.record_by_id(fragment);
        let takes_an_integer = record.bit("IsAPInt") != Ok(true) && record.bit("IsAPFloat") != Ok(true);
        let is_open = takes_an_integer && matches!(verdict, Verdict::Unknown(Need::Hook(_)));
        let computed = value
            .filter(|_| is_open)
            .and_then(|value| immediate::evaluate(&record.string("ImmediateCode").ok()?, value));
        computed.map_or(verdict, Verdict::from)
    }

    fn ask(&self, hook: RecordId, kind: HookKind, place: Place) -> Verdict {
        self.answer(hook, kind, place).map_or_else(Verdict::Unknown, |answer| answer.is_some().into())
    }

    pub fn question(&self, hook: RecordId, kind: HookKind, place: Place) -> Question {
        let record = self.run.selector.db.record_by_id(hook);
        let function = if kind == HookKind::Renderer { record.string("RendererFn").ok() } else { None };
        let subject = self.operand(place).map_or("*".to_owned(), |operand| print::bare(operand, &self.run.registers));
        Question { record: hook, kind, name: function.unwrap_or(record.name()).into_owned(), subject }
    }

    pub fn answer(&self, hook: RecordId, kind: HookKind, place: Place) -> Yield {
        let question = self.question(hook, kind, place);
        let Some(entry) = self.run.selector.hooks.answer(self.run.section, &question.name, &question.subject) else {
            return Err(Need::Hook(question));
        };
        let error = |message: String| Need::Repair(Diagnostic::error(entry.answer_span, message));
        let operands = match (&entry.answer, kind) {
            (Answer::No, _) => return Ok(None),
            (Answer::Yes, HookKind::Predicate { .. }) => Vec::new(),
            (Answer::Operands(operands), HookKind::Matcher | HookKind::Renderer) => {
                operands.iter().map(|operand| self.bring_in(operand).map_err(error)).collect::<Result<_, _>>()?
            }
            (Answer::Yes, _) => {
                return Err(error(format!("`{}` must be answered with operands, or `no`", question.name)));
            }
            (Answer::Operands(_), _) => {
                return Err(error(format!("`{}` must be answered `yes` or `no`", question.name)));
            }
        };
        Ok(Some((operands, entry.answer_span)))
    }

    /// Turns an operand of the hook file into one of the function.
    fn bring_in(&self, operand: &Operand) -> Result<Operand, String> {
        let (Run { function, facts, selector, .. }, mut operand) = (self.run, operand.clone());
        if let Operand::Register(operand) = &mut operand
            && let Some((name, _)) = operand.as_virtual().and_then(|index| selector.hooks.registers.get_index(index))
        {
            let is_above = |definer: usize| {
                self.index(0).is_some_and(|root| definer < root || facts.blocks[definer] != facts.blocks[root])
            };
            let register =
                function.registers.get_index_of(name).filter(|&index| facts.definers[index].is_some_and(is_above));
            let missing = || format!("`{}` does not define `%{name}` above the instruction that asks", function.name);
            operand.register = Register::Virtual(register.ok_or_else(missing)?);
        }
        Ok(operand)
    }
}
