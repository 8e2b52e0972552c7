//! The body of a function after selection.

use super::{Fate, Run};
use crate::mir::{Instruction, print};

pub struct Line {
    /// Indented as inside `body:`.
    pub text: String,
    /// The input instruction that it stands for. `None` for a label and the like.
    pub origin: Option<usize>,
}

impl Run<'_> {
    pub fn listing(&self) -> Vec<Line> {
        // LLVM ends by removing each copy within one class.
        let mut renamed: Vec<usize> = (0..self.registers.len()).collect();
        let (mut is_defined, mut is_generic) = (vec![false; renamed.len()], vec![false; renamed.len()]);
        let blocks = self.facts.post_order.iter().rev();
        for index in blocks.flat_map(|&block| self.function.blocks[block].instructions.clone()) {
            if let Some((result, source)) = self.function.instructions[index].as_hint() {
                renamed[result] = renamed[source];
            }
            for instruction in self.outcome(index) {
                if let Some((result, source)) = self.needless_copy(instruction) {
                    renamed[result] = renamed[source];
                }
                instruction.virtual_definitions().for_each(|register| is_defined[register] = true);
                if matches!(self.fates[index], Fate::NoRule | Fate::Undecided { .. }) {
                    let registers = instruction.registers().filter_map(|(operand, _)| operand.as_virtual());
                    registers.for_each(|register| is_generic[renamed[register]] = true);
                }
            }
        }

        let mut lines = Vec::new();
        for block in &self.function.blocks {
            lines.push(Line { text: block.label.clone(), origin: None });
            lines.extend(block.preamble.iter().map(|line| Line { text: format!("  {line}"), origin: None }));
            for index in block.instructions.clone() {
                for instruction in self.outcome(index).iter().filter(|one| self.needless_copy(one).is_none()) {
                    let spell = |register: usize, is_result: bool| match renamed[register] {
                        register if !is_defined[register] && instruction.is_debug() => {
                            ("$noreg".to_owned(), String::new())
                        }
                        register => self.spell(register, is_result || !is_defined[register], is_generic[register]),
                    };
                    lines.push(Line {
                        text: format!("  {}", print::instruction(instruction, &spell)),
                        origin: Some(index),
                    });
                }
            }
        }
        lines
    }

    /// What stands in the place of an input instruction.
    fn outcome(&self, index: usize) -> &[Instruction] {
        match &self.fates[index] {
            Fate::Selected { built, .. } => built,
            Fate::Erased { .. } | Fate::Unreachable | Fate::Bypassed => &[],
            Fate::Kept | Fate::NoRule | Fate::Undecided { .. } => &self.function.instructions[index..=index],
        }
    }

    fn needless_copy(&self, instruction: &Instruction) -> Option<(usize, usize)> {
        let (result, source) = instruction.as_virtual_copy()?;
        (self.classes[result]? == self.classes[source]?).then_some((result, source))
    }

    /// A register with a class shows its type only while a generic instruction needs it.
    fn spell(&self, index: usize, with_details: bool, is_generic: bool) -> (String, String) {
        let Some((name, register)) = self.registers.get_index(index) else { return Default::default() };
        let mut details = String::new();
        if with_details {
            let class = self.classes[index].map(|class| self.class_name(class));
            let ty = register.ty.filter(|_| is_generic || class.is_none());
            let home = class.or_else(|| register.bank_or_class.clone().map(|(bank, _)| bank));
            details.extend(home.or(ty.map(|_| "_".to_owned())).map(|home| format!(":{home}")));
            details.extend(ty.map(|ty| format!("({ty})")));
        }
        (format!("%{name}"), details)
    }

    pub(super) fn class_name(&self, class: crate::target::RegClassId) -> String {
        self.selector.import.target.registers.class(class).name.to_lowercase()
    }
}
