//! Selects a function as LLVM's `instruction-select` pass does, but goes on past what it cannot select.

mod attempt;
mod build;
mod configuration;
mod explain;
mod facts;
mod listing;
mod walk;
mod wording;

use std::cell::Cell;

pub use configuration::{Configuration, Options};
pub use explain::{Step, Trial};
pub use listing::Line;
use tdlab_records::{Database, RecordId};
use tdlab_source::{Diagnostic, IndexSet};

use self::facts::Facts;
use self::walk::{Found, Visit};
use crate::hooks::{Hooks, Section};
use crate::import::Import;
use crate::mir::{Function, Instruction, Operand, VirtualRegisters};
use crate::rule::AtomicOrdering;
use crate::table::{Check, Table};
use crate::target::RegClassId;

/// Inline assembly has its properties in an operand. These bits say `sideeffect`, `mayload` and `maystore`.
const ASSEMBLY_WITH_EFFECTS: i64 = 1 | 8 | 16;

/// All that selection depends on, but for the function.
#[derive(Clone, Copy)]
pub struct Selector<'a> {
    pub db: &'a Database,
    pub import: &'a Import,
    /// Of the rules of `import`.
    pub table: &'a Table,
    pub configuration: &'a Configuration,
    pub hooks: &'a Hooks,
    pub spent: &'a Spent,
}

/// How much of their limits the functions of a file have used.
#[derive(Default)]
pub struct Spent {
    suggestions: Cell<usize>,
    built_bytes: Cell<usize>,
}

/// The selection of one function. Instructions are named by their index in [`Function::instructions`].
pub struct Run<'a> {
    selector: Selector<'a>,
    function: &'a Function,
    section: Option<Section>,
    facts: Facts<'a>,
    /// The function's and the new ones, which the next two run parallel to.
    registers: VirtualRegisters,
    classes: Vec<Option<RegClassId>>,
    uses: Vec<u32>,
    next_register_number: u64,
    /// For each instruction, a root whose rule took it in.
    folded_into: Vec<Option<usize>>,
    /// In the order of their visits, which is bottom up. The last is next.
    unvisited: Vec<usize>,
    pub fates: Vec<Fate>,
    /// The instructions that could not be selected, in the order of their visits.
    pub obstacles: Vec<usize>,
    /// The subtarget predicates of the rules that fitted otherwise.
    pub consulted_predicates: IndexSet<RecordId>,
}

#[derive(Debug, Clone)]
pub enum Fate {
    /// It is not generic, or has not been visited.
    Kept,
    /// Nothing uses it, perhaps because the rule for another instruction took it in.
    Erased {
        folded_into: Option<usize>,
    },
    Unreachable,
    /// A hint to the optimiser, whose source takes the place of its result.
    Bypassed,
    Selected {
        rule: usize,
        built: Vec<Instruction>,
    },
    NoRule,
    /// No check of this rule fails, but some cannot be made.
    Undecided {
        rule: usize,
        needs: Vec<Need>,
    },
}

/// What tdlab would have to guess.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    Mode,
    PointerBits,
    Predicate(RecordId),
    Hook(Question),
    /// The answer in the hook file cannot be used, or a record is broken.
    Repair(Diagnostic),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub record: RecordId,
    pub kind: HookKind,
    /// These two start the answer's line in a hook file.
    pub name: String,
    pub subject: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HookKind {
    /// Answered with `yes` or `no`. The field holds its C++.
    Predicate { field: &'static str },
    /// Answered with operands or `no`.
    Matcher,
    /// Answered with operands.
    Renderer,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails,
    Unknown(Need),
}

impl From<bool> for Verdict {
    fn from(holds: bool) -> Verdict {
        if holds { Verdict::Holds } else { Verdict::Fails }
    }
}

impl<'a> Run<'a> {
    /// Fails if the function names what the target lacks, or is not in SSA form.
    pub fn new(selector: Selector<'a>, function: &'a Function) -> Result<Run<'a>, Vec<Diagnostic>> {
        let facts = Facts::new(selector, function)?;
        let blocks = facts.post_order.iter().rev();
        let unvisited: Vec<usize> = blocks.flat_map(|&block| function.blocks[block].instructions.clone()).collect();
        let mut fates = vec![Fate::Unreachable; function.instructions.len()];
        unvisited.iter().for_each(|&index| fates[index] = Fate::Kept);
        let numbers = function.registers.keys().filter_map(|name| name.parse::<u32>().ok());
        let mut run = Run {
            selector,
            function,
            section: selector.hooks.section(&function.name),
            folded_into: vec![None; function.instructions.len()],
            registers: function.registers.clone(),
            classes: facts.classes.clone(),
            uses: vec![0; function.registers.len()],
            next_register_number: numbers.max().map_or(0, |last| u64::from(last) + 1),
            facts,
            unvisited,
            fates,
            obstacles: Vec::new(),
            consulted_predicates: IndexSet::default(),
        };
        function.instructions.iter().for_each(|instruction| run.count_uses(instruction, 1));
        Ok(run)
    }

    pub fn finish(&mut self) {
        self.advance_to(usize::MAX);
    }

    /// Visits the instructions that come before `stop`, so that registers have the classes that it would meet.
    pub fn advance_to(&mut self, stop: usize) {
        while let Some(index) = self.unvisited.pop_if(|next| *next != stop) {
            self.visit(index);
        }
    }

    fn visit(&mut self, index: usize) {
        let function = self.function;
        let fate = if self.is_dead(index) {
            Fate::Erased { folded_into: self.folded_into[index] }
        } else if let Some((result, source)) = function.instructions[index].as_hint() {
            self.classes[source] = self.classes[result].or(self.classes[source]);
            self.uses[source] += self.uses[result];
            Fate::Bypassed
        } else if self.facts.definitions[index].is_generic {
            self.select(index)
        } else {
            Fate::Kept
        };
        match fate {
            Fate::Erased { .. } | Fate::Bypassed | Fate::Selected { .. } => {
                self.count_uses(&function.instructions[index], -1)
            }
            Fate::NoRule | Fate::Undecided { .. } => self.obstacles.push(index),
            Fate::Kept | Fate::Unreachable => {}
        }
        self.fates[index] = fate;
    }

    fn select(&mut self, root: usize) -> Fate {
        let mut consulted = Vec::new();
        let (found, _) = self.decide(root, &mut |_, visit| {
            if let Visit::Check { check: Check::Predicate(predicate), .. } = visit {
                consulted.push(*predicate);
            }
        });
        self.consulted_predicates.extend(consulted);
        let Some(Found { rule, needs, matched }) = found else { return Fate::NoRule };
        if !needs.is_empty() {
            return Fate::Undecided { rule, needs };
        }
        match self.build(&self.selector.import.rules[rule], root, &matched) {
            Ok(built) => {
                matched.iter().skip(1).flatten().for_each(|&nested| self.folded_into[nested] = Some(root));
                Fate::Selected { rule, built }
            }
            Err(need) => Fate::Undecided { rule, needs: vec![need] },
        }
    }

    fn count_uses(&mut self, instruction: &Instruction, change: i32) {
        for register in instruction.virtual_uses().filter(|_| !instruction.is_debug()) {
            self.uses[register] = self.uses[register].saturating_add_signed(change);
        }
    }

    fn is_dead(&self, index: usize) -> bool {
        let (instruction, definition) = (&self.function.instructions[index], self.facts.definitions[index]);
        let mut results = instruction.registers().filter(|&(_, is_defined)| is_defined).peekable();
        // Labels, debug values and lifetime markers define nothing, and yet stay.
        let is_marker = !definition.is_generic && results.peek().is_none();
        let is_unused = results.all(|(result, _)| result.as_virtual().is_some_and(|result| self.uses[result] == 0));
        let is_ordered_load = definition.may_load == Some(true)
            && (instruction.memory.is_empty()
                || instruction.memory.iter().any(|memory| {
                    memory.is_volatile
                        || !matches!(memory.ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered)
                }));
        let may_trap = definition.may_raise_fp_exception && !instruction.flags.iter().any(|flag| flag == "nofpexcept");
        is_unused && !(is_marker || is_ordered_load || may_trap || definition.is_terminator || self.is_barrier(index))
    }

    /// Whether it stores, calls or has side effects, so that no load may move past it.
    fn is_barrier(&self, index: usize) -> bool {
        let (instruction, definition) = (&self.function.instructions[index], self.facts.definitions[index]);
        if let ("INLINEASM", [_, Operand::Immediate(properties), ..]) =
            (&instruction.opcode[..], &instruction.operands[..])
        {
            return properties & ASSEMBLY_WITH_EFFECTS != 0;
        }
        definition.may_store == Some(true) || definition.is_call || definition.has_side_effects != Some(false)
    }
}
