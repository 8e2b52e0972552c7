//! Checks a function against the target, and works out once what the rules will ask of it.

use rustc_hash::FxHashMap;
use tdlab_records::{Database, Record, RecordId, Value};
use tdlab_source::{Diagnostic, Span, limits, nearest};

use super::Selector;
use crate::mir::{Element, Function, Instruction, Operand, sign_extend, zero_extend};
use crate::target::{self, BankId, RegClassId};

const UNTYPED: &str = "has no type, such as `(s32)`, which a generic instruction needs";

#[derive(Default)]
pub struct Facts<'a> {
    // For each instruction:
    pub opcodes: Vec<Record<'a>>,
    pub definitions: Vec<&'a target::Instruction>,
    pub blocks: Vec<usize>,
    /// How many instructions stand above it, not counting debug ones.
    pub ordinals: Vec<usize>,
    // For each of the function's own registers:
    pub banks: Vec<Option<BankId>>,
    pub classes: Vec<Option<RegClassId>>,
    pub definers: Vec<Option<usize>>,
    /// The register that it is a copy of, however distant, or itself.
    pub originals: Vec<usize>,
    pub constants: Vec<Option<Constant>>,

    pub intrinsics: FxHashMap<&'a str, RecordId>,
    /// The reachable blocks.
    pub post_order: Vec<usize>,
    errors: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Constant {
    /// Sign-extended from the width of the register, or of its lanes.
    Known { value: i128, is_splat: bool },
    /// It passed through a pointer of unknown width.
    NeedsPointerBits,
}

impl<'a> Facts<'a> {
    pub fn new(selector: Selector<'a>, function: &'a Function) -> Result<Facts<'a>, Vec<Diagnostic>> {
        let count = function.registers.len();
        let mut facts = Facts {
            blocks: (0..)
                .zip(&function.blocks)
                .flat_map(|(at, block)| block.instructions.clone().map(move |_| at))
                .collect(),
            definers: vec![None; count],
            originals: (0..count).collect(),
            constants: vec![None; count],
            ..Facts::default()
        };
        facts.look_up_registers(selector, function);
        let mut ordinal = 0;
        for (index, instruction) in function.instructions.iter().enumerate() {
            facts.ordinals.push(ordinal);
            ordinal += usize::from(!instruction.is_debug());
            facts.look_up_instruction(selector, instruction);
            facts.note_definitions(function, index);
        }
        if facts.errors.is_empty() {
            facts.order_blocks(function);
            facts.follow_values(selector, function);
        }
        if facts.errors.is_empty() { Ok(facts) } else { Err(facts.errors) }
    }

    fn report(&mut self, error: Diagnostic) {
        // One past the limit tells the caller that there are too many.
        if self.errors.len() <= limits::DIAGNOSTICS {
            self.errors.push(error);
        }
    }

    fn report_unknown(
        &mut self,
        selector: Selector,
        span: Span,
        kind: &str,
        name: &str,
        known: impl FnOnce() -> Vec<String>,
    ) {
        let searches = &selector.spent.suggestions;
        let known = if searches.replace(searches.get() + 1) < limits::SUGGESTIONS { known() } else { Vec::new() };
        let near = nearest(name.as_bytes(), known.iter().map(String::as_bytes));
        self.report(Diagnostic::error(span, format!("the target has no {kind} `{name}`")).with_suggestion(near));
    }

    fn look_up_registers(&mut self, selector: Selector, function: &Function) {
        let registers = &selector.import.target.registers;
        for register in function.registers.values() {
            let (mut class, mut bank) = (None, None);
            if let Some((name, span)) = &register.bank_or_class {
                class = registers.class_named(name);
                bank = registers.bank_named(name).filter(|_| class.is_none());
                if class.is_none() && bank.is_none() {
                    self.report_unknown(selector, *span, "register bank or class", name, || {
                        let banks = registers.banks().map(|bank| registers.bank_name(bank).to_owned());
                        banks
                            .chain(registers.classes().map(|class| registers.class(class).name.to_lowercase()))
                            .collect()
                    });
                }
            }
            self.classes.push(class);
            self.banks.push(bank);
        }
    }

    fn look_up_instruction(&mut self, selector: Selector<'a>, instruction: &'a Instruction) {
        let Selector { db, import, table, .. } = selector;
        let Some(opcode) = db.record(&instruction.opcode).filter(|record| record.is("Instruction")) else {
            return self.report_unknown(selector, instruction.opcode_span, "instruction", &instruction.opcode, || {
                target::definitions(db, "Instruction").iter().map(|record| record.name().into_owned()).collect()
            });
        };
        let definition = match import.target.instructions.get(opcode) {
            Ok(definition) => definition,
            Err(error) => return self.report(error.with_note(instruction.opcode_span, "the instruction is used here")),
        };
        self.opcodes.push(opcode);
        self.definitions.push(definition);
        for operand in &instruction.operands {
            let Operand::Intrinsic(name) = operand else { continue };
            // The name may go on with the overloaded types.
            let mut bases = std::iter::successors(Some(&name[..]), |name| Some(name.rsplit_once('.')?.0)).take(32);
            match bases.find_map(|base| table.intrinsics(db).get(base)) {
                Some(&record) => drop(self.intrinsics.insert(name, record)),
                None => self.report_unknown(selector, instruction.span, "intrinsic", name, || {
                    let mut names: Vec<String> = table.intrinsics(db).keys().cloned().collect();
                    names.sort();
                    names
                }),
            }
        }
        // llc holds only LLVM's own generic opcodes to their declarations, and some of a target's do stray.
        if definition.is_generic
            && opcode.get("Namespace").and_then(Value::as_bytes) == Some(b"TargetOpcode")
            && let Some(problem) = operand_problem(db, instruction, definition)
        {
            self.report(Diagnostic::error(instruction.span, format!("`{}` {problem}", instruction.opcode)));
        }
    }

    fn note_definitions(&mut self, function: &Function, index: usize) {
        for register in function.instructions[index].virtual_definitions() {
            if let Some(earlier) = self.definers[register].replace(index) {
                let message = format!("`%{}` is defined twice", name_of(function, register));
                let error = Diagnostic::error(function.instructions[index].span, message);
                self.report(error.with_note(function.instructions[earlier].span, "it was first defined here"));
            }
        }
    }

    fn order_blocks(&mut self, function: &Function) {
        let mut by_number = FxHashMap::default();
        for (index, block) in function.blocks.iter().enumerate() {
            if by_number.insert(block.number, index).is_some() {
                self.report(Diagnostic::error(block.span, format!("there is already a block `bb.{}`", block.number)));
            }
        }
        let mut successors = Vec::new();
        for (index, block) in function.blocks.iter().enumerate() {
            let mut find = |(number, span): (u32, Span)| {
                let found = by_number.get(&number).copied();
                if found.is_none() {
                    self.report(Diagnostic::error(span, format!("there is no block `bb.{number}`")));
                }
                found
            };
            let mut targets = Vec::new();
            for instruction in &function.instructions[block.instructions.clone()] {
                for operand in &instruction.operands {
                    let Operand::Block { number, .. } = *operand else { continue };
                    targets.extend(find((number, instruction.span)).filter(|_| !is_phi(instruction)));
                }
            }
            if let Some(listed) = &block.successors {
                targets = listed.iter().copied().filter_map(find).collect();
            } else if !block
                .instructions
                .clone()
                .last()
                .is_some_and(|last| self.opcodes[last].bit("isBarrier") == Ok(true))
            {
                targets.extend(Some(index + 1).filter(|&next| next < function.blocks.len()));
            }
            successors.push(Some(targets.into_iter()));
        }
        let mut stack = Vec::from_iter(successors.first_mut().and_then(Option::take).map(|next| (0, next)));
        while let Some((block, next)) = stack.last_mut() {
            match next.next() {
                Some(successor) => stack.extend(successors[successor].take().map(|next| (successor, next))),
                None => {
                    self.post_order.push(*block);
                    stack.pop();
                }
            }
        }
    }

    /// Goes from definitions to uses, so that no chain of copies is walked twice.
    fn follow_values(&mut self, selector: Selector, function: &Function) {
        let mut is_defined = vec![false; function.registers.len()];
        for index in
            self.post_order.clone().into_iter().rev().flat_map(|block| function.blocks[block].instructions.clone())
        {
            let (instruction, is_generic) = (&function.instructions[index], self.definitions[index].is_generic);
            for (operand, _) in instruction.registers().filter(|&(_, is_result)| !is_result && !instruction.is_debug())
            {
                let Some(register) = operand.as_virtual().filter(|_| !operand.flags.contains(&"undef")) else {
                    continue;
                };
                let problem = match self.definers[register] {
                    None => "is never defined",
                    Some(_) if !is_defined[register] && !is_phi(instruction) => "is used before it is defined",
                    Some(_) if is_generic && function.registers[register].ty.is_none() => UNTYPED,
                    Some(_) => continue,
                };
                self.report(Diagnostic::error(
                    instruction.span,
                    format!("`%{}` {problem}", name_of(function, register)),
                ));
            }
            for register in instruction.virtual_definitions() {
                is_defined[register] = true;
                if is_generic && function.registers[register].ty.is_none() {
                    self.report(Diagnostic::error(
                        instruction.span,
                        format!("`%{}` {UNTYPED}", name_of(function, register)),
                    ));
                }
            }
            let Some(result) = instruction.operands.first().and_then(Operand::as_virtual) else { continue };
            if instruction.definitions == 1 {
                self.constants[result] = self.constant(selector, function, instruction, result);
            }
            let assertion = instruction.as_hint().filter(|_| instruction.opcode.starts_with("G_ASSERT_"));
            if let Some((_, source)) = instruction.as_virtual_copy().or(assertion) {
                self.originals[result] = self.originals[source];
            }
        }
    }

    fn constant(
        &self,
        selector: Selector,
        function: &Function,
        instruction: &Instruction,
        result: usize,
    ) -> Option<Constant> {
        let width = |register: usize| {
            function.registers[register].ty.map(|ty| match ty.element {
                Element::Scalar { bits } => Some(bits),
                Element::Pointer { address_space } => selector.configuration.pointer_bits(address_space),
            })
        };
        let (opcode, sources) = (instruction.opcode.as_str(), &instruction.operands[1..]);
        let constant_of = |operand: &Operand| self.constants[operand.as_virtual()?];
        let value = match (opcode, sources) {
            ("G_CONSTANT", [Operand::Integer { value, .. }]) => {
                return Some(Constant::Known { value: *value, is_splat: false });
            }
            ("COPY", _) => return self.constants[instruction.as_virtual_copy()?.1],
            ("G_INTTOPTR" | "G_TRUNC" | "G_SEXT" | "G_ZEXT", [source]) => constant_of(source)?,
            ("G_BUILD_VECTOR" | "G_BUILD_VECTOR_TRUNC", [first, ..]) => {
                constant_of(first).filter(|&lane| sources.iter().all(|other| constant_of(other) == Some(lane)))?
            }
            _ => return None,
        };
        let (Constant::Known { value, is_splat }, Some(from), Some(to)) =
            (value, width(sources[0].as_virtual()?)?, width(result)?)
        else {
            return Some(Constant::NeedsPointerBits);
        };
        let value = if matches!(opcode, "G_ZEXT" | "G_INTTOPTR") { zero_extend(value, from) } else { value };
        (!is_splat).then(|| Constant::Known { value: sign_extend(value, to), is_splat: opcode.starts_with("G_BUILD") })
    }
}

/// How the operands of a generic instruction differ from those that it declares.
fn operand_problem(db: &Database, instruction: &Instruction, definition: &target::Instruction) -> Option<String> {
    let (given, declared) = (instruction.operands.len(), definition.operands.len());
    if given < declared || (given > declared && !definition.is_variadic) {
        let least = if definition.is_variadic { "at least " } else { "" };
        return Some(format!("has {least}{declared} operands, counting results, not {given}"));
    }
    if instruction.opcode == "G_CONSTANT" && !matches!(instruction.operands.last(), Some(Operand::Integer { .. })) {
        return Some("takes an integer with its type, such as `i32 5`".to_owned());
    }
    let is_typed = |operand: &target::Operand| {
        let kind = db.record_by_id(operand.record).get("OperandType").and_then(Value::as_bytes);
        matches!(kind.and_then(|kind| kind.strip_prefix(b"OPERAND_GENERIC_")), Some([b'0'..=b'9']))
    };
    let mut pairs = instruction.operands.iter().zip(&definition.operands);
    let wrong = pairs.position(|(given, declared)| given.as_virtual().is_none() && is_typed(declared))?;
    Some(format!("takes a virtual register as operand {wrong}, counting from 0 with the results"))
}

fn is_phi(instruction: &Instruction) -> bool {
    matches!(&instruction.opcode[..], "PHI" | "G_PHI")
}

fn name_of(function: &Function, register: usize) -> &str {
    function.registers.get_index(register).map_or("", |(name, _)| name)
}
