//! Builds the instructions of a rule that has matched, and gives their registers classes.

use tdlab_records::RecordId;
use tdlab_source::{Diagnostic, limits};

use super::attempt::Attempt;
use super::facts::Constant;
use super::{HookKind, Need, Run, Selector};
use crate::mir::{Instruction, Operand, Register, RegisterOperand, VirtualRegister};
use crate::rule::{Build, Constraints, OperandCheck, Place, Renderer, Rule};
use crate::target::{self, Mode, RegClassId, Target};

impl Run<'_> {
    /// A failure leaves the function as it was.
    pub(super) fn build(
        &mut self,
        rule: &Rule,
        root: usize,
        matched: &[Option<usize>],
    ) -> Result<Vec<Instruction>, Need> {
        let built_bytes = &self.selector.spent.built_bytes;
        if built_bytes.get() > limits::BUILT_BYTES {
            let message =
                format!("the rules build more than the limit of {} MiB of operands", limits::BUILT_BYTES >> 20);
            return Err(Need::Repair(Diagnostic::error(self.function.instructions[root].span, message)));
        }
        let attempt = Attempt { matched: matched.to_vec(), ..Attempt::new(self, root, None) };
        let builder = Builder { attempt, rule, root, first_temporary: self.registers.len() };
        let rendered = rule.builds.iter().map(|build| builder.instruction(build)).collect::<Result<Vec<_>, _>>()?;
        for _ in &rule.temporaries {
            self.new_register(None);
        }
        let mut built = Vec::with_capacity(rendered.len());
        for (mut instruction, classes) in rendered {
            built_bytes.update(|bytes| bytes + operand_bytes(&instruction));
            self.count_uses(&instruction, 1);
            let mut after = Vec::new();
            for (index, class) in classes {
                let copy = self.constrain(&mut instruction, index, class);
                if index < instruction.definitions { after.extend(copy) } else { built.extend(copy) }
            }
            built.push(instruction);
            built.append(&mut after);
        }
        Ok(built)
    }

    fn new_register(&mut self, class: Option<RegClassId>) -> usize {
        self.classes.push(class);
        self.uses.push(0);
        let numbers = self.next_register_number..;
        let number =
            numbers.into_iter().find(|number| !self.registers.contains_key(&number.to_string())).unwrap_or_default();
        self.next_register_number = number + 1;
        self.registers.insert_full(number.to_string(), VirtualRegister::default()).0
    }

    /// If the operand's register cannot take the class, it gets a new one, and the result is the `COPY` between them.
    fn constrain(&mut self, instruction: &mut Instruction, index: usize, wanted: RegClassId) -> Option<Instruction> {
        let registers = &self.selector.import.target.registers;
        let Operand::Register(operand) = instruction.operands.get_mut(index)? else { return None };
        let register = operand.as_virtual()?;
        let class = match (self.classes[register], self.facts.banks.get(register).copied().flatten()) {
            (Some(class), _) => registers.common_subclass(class, wanted),
            (None, bank) => bank.is_none_or(|bank| registers.covers(bank, wanted)).then_some(wanted),
        };
        if class.is_some() {
            self.classes[register] = class;
            return None;
        }
        let new = Register::Virtual(self.new_register(Some(wanted)));
        let mut operands = vec![Operand::register(new.clone()), Operand::register(Register::Virtual(register))];
        operand.register = new;
        if index < instruction.definitions {
            operands.reverse();
        }
        Some(Instruction { opcode: "COPY".to_owned(), operands, definitions: 1, ..Instruction::default() })
    }
}

/// As [`limits::BUILT_BYTES`] counts them. A folded instruction's text is copied into each of its users.
fn operand_bytes(instruction: &Instruction) -> usize {
    let text_bytes = |operand: &Operand| match operand {
        Operand::Integer { text, .. }
        | Operand::Block { text, .. }
        | Operand::Intrinsic(text)
        | Operand::Other(text) => text.len(),
        Operand::Register(_) | Operand::Immediate(_) | Operand::Comparison { .. } => 0,
    };
    let texts = instruction.operands.iter().map(text_bytes).chain(instruction.memory.iter().map(|it| it.text.len()));
    texts.map(|bytes| bytes + 16).sum()
}

struct Builder<'a> {
    attempt: Attempt<'a>,
    rule: &'a Rule,
    root: usize,
    first_temporary: usize,
}

/// The class that each of some operands must get.
type Classes = Vec<(usize, RegClassId)>;

impl Builder<'_> {
    fn instruction(&self, build: &Build) -> Result<(Instruction, Classes), Need> {
        let Run { selector, function, facts, .. } = self.attempt.run;
        let (db, import) = (selector.db, selector.import);
        let record = db.record_by_id(build.opcode);
        let definition = import.target.instructions.get(record).map_err(Need::Repair)?;
        let root = self.root;
        let mut instruction = Instruction {
            opcode: record.name().into_owned(),
            operands: Vec::with_capacity(build.operands.len()),
            flags: function.instructions[root].flags.clone(),
            annotations: function.instructions[root].annotations.clone(),
            ..Instruction::default()
        };
        for (number, &renderer) in (0..).zip(&build.operands) {
            instruction.operands.extend(self.render(renderer).map_err(Need::Repair)?);
            if number < build.definitions {
                instruction.definitions = instruction.operands.len();
            }
        }
        let cannot_trap = definition.may_raise_fp_exception && !facts.definitions[root].may_raise_fp_exception;
        if cannot_trap && !instruction.flags.iter().any(|flag| flag == "nofpexcept") {
            instruction.flags.push("nofpexcept".to_owned());
        }
        for (flag, registers) in [("implicit-def", &definition.defs), ("implicit", &definition.uses)] {
            instruction.implicit.extend(registers.iter().map(|&register| {
                let register = self.physical(Some(register));
                Operand::Register(RegisterOperand { register, sub_register: None, flags: vec![flag], tied_to: None })
            }));
        }
        let mut memory =
            self.attempt.matched.iter().flatten().flat_map(|&index| &function.instructions[index].memory).peekable();
        if memory.peek().is_some() && import.accesses_memory(db, build.opcode) {
            instruction.memory = memory.cloned().collect();
        }
        let classes = match &build.constraints {
            Constraints::Listed(classes) => classes.iter().map(|&(index, class)| (index.into(), class)).collect(),
            Constraints::Declared => self.declared_classes(definition)?,
        };
        Ok((instruction, classes))
    }

    /// The mode is needed if one of them differs from mode to mode.
    fn declared_classes(&self, definition: &target::Instruction) -> Result<Classes, Need> {
        let Selector { db, import, configuration, .. } = self.attempt.run.selector;
        let Target { registers, modes, .. } = &import.target;
        let is_possible = |&mode: &Mode| configuration.mode.is_none_or(|given| given == mode);
        let mut classes = Classes::new();
        for (index, &operand) in definition.operands.iter().flat_map(target::Operand::flattened).enumerate() {
            let Some(named) = registers.class_of(db.record_by_id(operand)) else { continue };
            let mut choices = modes.all().filter(is_possible).filter_map(|mode| mode.pick(&named.by_mode));
            let class = if named.is_by_mode { choices.next() } else { Some(&named.first) };
            if named.is_by_mode && choices.any(|other| Some(other) != class) {
                return Err(Need::Mode);
            }
            classes.extend(class.and_then(|&class| registers.allocatable_subclass(class)).map(|class| (index, class)));
        }
        Ok(classes)
    }

    fn render(&self, renderer: Renderer) -> Result<Vec<Operand>, Diagnostic> {
        let value_of = |matcher| self.copy(Place { matcher, operand: 1 });
        Ok(vec![match renderer {
            Renderer::Copy(place) => self.copy(place)?,
            Renderer::CopyOrZero { place, zero } => {
                let operand = self.copy(place)?;
                match operand.as_virtual().and_then(|register| self.attempt.run.facts.constants[register]) {
                    Some(Constant::Known { value: 0, is_splat: false }) => Operand::register(self.physical(Some(zero))),
                    _ => operand,
                }
            }
            Renderer::CopySubRegister { place, index } => self.part(self.copy(place)?, Some(index)),
            Renderer::ConstantValue { matcher } => match value_of(matcher)? {
                Operand::Integer { value, .. } => Operand::Immediate(value as i64),
                other => other,
            },
            Renderer::FloatValue { matcher } => value_of(matcher)?,
            Renderer::Immediate(value) => Operand::Immediate(value),
            Renderer::Register(register) => Operand::register(self.physical(register)),
            Renderer::SubRegisterIndex(index) => Operand::Other(format!("%subreg.{}", self.name(index))),
            Renderer::Temporary { number, index } => {
                self.part(Operand::register(Register::Virtual(self.first_temporary + usize::from(number))), index)
            }
            Renderer::Complex { place, output, index } => {
                let checks = &self.rule.matchers[usize::from(place.matcher)].operands[usize::from(place.operand)];
                let hook = checks
                    .iter()
                    .find_map(|check| if let OperandCheck::Complex(hook) = check { Some(*hook) } else { None });
                let operands = self.yielded(hook.ok_or_else(|| self.unmatched())?, HookKind::Matcher, place, output)?;
                return Ok(operands.into_iter().map(|operand| self.part(operand, index)).collect());
            }
            Renderer::CustomOfInstruction { renderer, matcher } => {
                return self.yielded(renderer, HookKind::Renderer, Place { matcher, operand: 0 }, None);
            }
            Renderer::CustomOfOperand { renderer, place } => {
                return self.yielded(renderer, HookKind::Renderer, place, None);
            }
        }])
    }

    /// One of the operands that a hook gives, or all.
    fn yielded(
        &self,
        hook: RecordId,
        kind: HookKind,
        place: Place,
        output: Option<u16>,
    ) -> Result<Vec<Operand>, Diagnostic> {
        let (operands, span) = self.attempt.answer(hook, kind, place).ok().flatten().ok_or_else(|| self.unmatched())?;
        let Some(output) = output.map(usize::from) else { return Ok(operands) };
        let too_few = || {
            let message = format!(
                "the pattern uses operand {} of `{}`, but this answer has {}",
                output + 1,
                self.name(hook),
                operands.len()
            );
            Diagnostic::error(span, message).with_note(self.pattern().span(), "the pattern")
        };
        Ok(vec![operands.get(output).ok_or_else(too_few)?.clone()])
    }

    fn copy(&self, place: Place) -> Result<Operand, Diagnostic> {
        let mut operand = self.attempt.operand(place).ok_or_else(|| self.unmatched())?.clone();
        if let Operand::Register(operand) = &mut operand {
            operand.flags.retain(|&flag| flag == "undef");
        }
        Ok(operand)
    }

    fn part(&self, mut operand: Operand, index: Option<RecordId>) -> Operand {
        if let (Operand::Register(operand), Some(index)) = (&mut operand, index) {
            operand.sub_register = Some(self.name(index));
        }
        operand
    }

    fn physical(&self, register: Option<RecordId>) -> Register {
        Register::Physical(register.map_or("noreg".to_owned(), |register| self.name(register).to_lowercase()))
    }

    fn name(&self, record: RecordId) -> String {
        self.attempt.run.selector.db.record_by_id(record).name().into_owned()
    }

    fn pattern(&self) -> tdlab_records::Record<'_> {
        self.attempt.run.selector.db.record_by_id(self.rule.pattern)
    }

    fn unmatched(&self) -> Diagnostic {
        self.pattern().error("this pattern's result uses an operand that its source did not match")
    }
}
