//! `PatFrags` records: their trees, inlined and typed once, and what their predicates ask for.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use tdlab_records::{Record, Value};

use super::Importer;
use super::failure::{Failure, Skip};
use super::operators::Kind;
use super::tree::{Head, Name, Node, Tree, Trees};
use crate::rule::{AtomicOrdering, InstructionCheck, OrderingRelation};
use crate::target::{Mode, flag, optional_record, text, tristate};

pub struct Fragment<'a> {
    pub parameters: &'a [Name],
    pub alternatives: &'a [Tree<'a>],
    pub predicate: Option<&'a Predicate<'a>>,
    pub ignores_copies: Option<bool>,
    /// Why no alternative can be imported, whatever the arguments.
    pub obstacle: Option<Skip>,
    /// Each alternative has each parameter.
    pub keeps_arguments: bool,
}

pub struct Predicate<'a> {
    pub record: Record<'a>,
    pub is_immediate: bool,
    /// `Some(true)` for a sign-extending load, `Some(false)` for a zero-extending one.
    pub extends_sign: Option<bool>,
    /// The first of its memory properties that GlobalISel checks, leaving aside the way that it extends.
    pub memory: Option<Memory<'a>>,
    /// `memory` is checked even if the opcode takes care of extending.
    pub memory_comes_first: bool,
    pub has_no_use: bool,
    pub has_one_use: bool,
    pub has_hook: bool,
    pub has_leaf_hook: bool,
    pub uses_operands: bool,
}

#[derive(Clone, Copy)]
pub enum Memory<'a> {
    AddressSpaces(&'a [u32]),
    Alignment(u32),
    AgainstValue(Ordering),
    Bytes(u32),
    /// `MemoryVT` has no size in MIR.
    Unsized,
    /// True of every generic load and store.
    Unindexed,
    Ordering(OrderingRelation, AtomicOrdering),
}

impl Memory<'_> {
    pub fn check(self) -> Option<InstructionCheck> {
        Some(match self {
            Memory::AddressSpaces(spaces) => InstructionCheck::AddressSpace(spaces.into()),
            Memory::Alignment(bytes) => InstructionCheck::Alignment(bytes),
            Memory::AgainstValue(ordering) => InstructionCheck::MemoryAgainstValue(ordering),
            Memory::Bytes(bytes) => InstructionCheck::MemoryBytes(bytes),
            Memory::Ordering(relation, ordering) => InstructionCheck::Ordering(relation, ordering),
            Memory::Unsized | Memory::Unindexed => return None,
        })
    }
}

impl Predicate<'_> {
    /// Why it cannot be checked on an instruction, given whether the opcode already extends as it asks.
    pub fn obstacle(&self, is_extended: bool) -> Option<Skip> {
        let has_check = self.memory.is_some() || self.has_no_use || self.has_one_use || self.has_hook;
        if self.is_immediate || is_extended {
            None
        } else if matches!(self.memory, Some(Memory::Unsized)) {
            Some(Skip::at(self.record, "the `MemoryVT` of `{}` has no counterpart in MIR"))
        } else {
            (!has_check).then(|| Skip::at(self.record, "`{}` has a predicate but no `GISelPredicateCode`"))
        }
    }
}

impl PartialEq for Predicate<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

impl Eq for Predicate<'_> {}

impl Hash for Predicate<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.record.hash(state);
    }
}

impl<'a> Node<'a> {
    /// The name of a `node:$x` or `$x` leaf, which in a fragment stands for an argument.
    pub fn parameter(&self) -> Option<Name> {
        self.name.filter(|_| self.head == Head::Unset || matches!(self.leaf(), Some(Kind::Placeholder)))
    }
}

/// The outermost record of a dag, leaving casts aside.
fn root_of(mut value: Value<'_>) -> Option<Record<'_>> {
    while let Some(dag) = value.as_dag() {
        match dag.operator().as_record() {
            Some(operator) if !operator.is("ValueType") => return Some(operator),
            _ => value = dag.arguments().next()?.value,
        }
    }
    value.as_record()
}

/// What a record that is also a `GISelFlags` says of copies.
pub fn ignores_copies(record: Record) -> Option<bool> {
    tristate(record, "GIIgnoreCopies")
}

impl<'a> Importer<'a> {
    pub(super) fn read_fragment(&mut self, record: Record<'a>) -> Result<&'a Fragment<'a>, Failure> {
        let parameters = record.dag("Operands")?.arguments().map(|operand| self.name(operand.name));
        let Some(parameters) = parameters.collect::<Option<Vec<Name>>>() else {
            return Err(self.error(format!("each operand of `{}` needs a name, as in `node:$x`", record.name())));
        };
        let transform = optional_record(record, "OperandTransform").filter(|it| text(*it, "XFormFunction").is_some());
        let transform = transform.map(|transform| self.operator(transform)).transpose()?;
        let mut alternatives = Trees::new();
        for body in record.list("Fragments")?.iter() {
            // As in LLVM, the transform is lost with a root that is itself inlined.
            let transform = transform.filter(|_| !root_of(body).is_some_and(|root| root.is("PatFrags")));
            for tree in self.expand(body, None)? {
                let marked = Node { transform: transform.or(tree.transform), ..*tree };
                alternatives.push(self.finish(marked, &tree.children().collect::<Trees>())?);
            }
        }
        self.infer_alone(&mut alternatives)?;
        let mut keeps_arguments = true;
        for tree in &alternatives {
            self.spend(u64::from(tree.summary.size) * (parameters.len() as u64 + 1))?;
            if let Some(stray) = tree.find(&mut |node| node.parameter().filter(|name| !parameters.contains(name))) {
                return Err(self.error(format!(
                    "`{}` is not an operand of `{}`",
                    self.show_name(stray),
                    record.name()
                )));
            }
            let has = |&name: &Name| tree.find(&mut |node| node.parameter().filter(|&it| it == name)).is_some();
            keeps_arguments &= parameters.iter().all(has);
        }
        let predicate = self.read_predicate(record)?;
        let obstacles: Option<Vec<Skip>> = alternatives.iter().map(|tree| tree.obstacle(predicate)).collect();
        Ok(self.arena.alloc(Fragment {
            parameters: self.arena.alloc_slice_copy(&parameters),
            alternatives: self.arena.alloc_slice_copy(&alternatives),
            predicate,
            ignores_copies: ignores_copies(record),
            obstacle: obstacles.and_then(|obstacles| obstacles.last().copied()),
            keeps_arguments,
        }))
    }

    fn read_predicate(&mut self, record: Record<'a>) -> Result<Option<&'a Predicate<'a>>, Failure> {
        let (is, has) = (|field| flag(record, field), |field| text(record, field).is_some());
        let (may_load, has_no_use, has_one_use) = (is("IsLoad") || is("IsAtomic"), is("HasNoUse"), is("HasOneUse"));
        let accesses_memory = may_load || is("IsStore");
        if !(accesses_memory || has_no_use || has_one_use || has("PredicateCode") || has("ImmediateCode")) {
            return Ok(None);
        }
        let early = if accesses_memory { self.read_early_memory(record)? } else { None };
        let late = if accesses_memory { self.read_late_memory(record)? } else { None };
        Ok(Some(self.arena.alloc(Predicate {
            record,
            is_immediate: has("ImmediateCode"),
            extends_sign: (may_load && (is("IsSignExtLoad") || is("IsZeroExtLoad"))).then(|| is("IsSignExtLoad")),
            memory: early.or(late),
            memory_comes_first: early.is_some(),
            has_no_use,
            has_one_use,
            has_hook: has("GISelPredicateCode"),
            has_leaf_hook: has("GISelLeafPredicateCode"),
            uses_operands: is("PredicateCodeUsesOperands"),
        })))
    }

    fn read_early_memory(&mut self, record: Record<'a>) -> Result<Option<Memory<'a>>, Failure> {
        let is = |field| flag(record, field);
        let spaces = record.get("AddressSpaces").and_then(Value::as_list).into_iter().flat_map(|list| list.iter());
        let spaces: Vec<u32> = spaces.filter_map(|space| Some(space.as_int()? as u32)).collect();
        let alignment = record.get("MinAlignment").and_then(Value::as_int).filter(|&bytes| bytes > 0);
        let may_load = is("IsLoad") || is("IsAtomic");
        Ok(Some(match (alignment, tristate(record, "IsTruncStore").filter(|_| is("IsStore"))) {
            _ if !spaces.is_empty() => Memory::AddressSpaces(self.arena.alloc_slice_copy(&spaces)),
            (Some(bytes), _) => Memory::Alignment(bytes as u32),
            _ if may_load && is("IsNonExtLoad") => Memory::AgainstValue(Ordering::Equal),
            _ if may_load && is("IsAnyExtLoad") => Memory::AgainstValue(Ordering::Less),
            (_, Some(true)) => self.read_memory_size(record)?.unwrap_or(Memory::AgainstValue(Ordering::Less)),
            (_, Some(false)) => Memory::AgainstValue(Ordering::Equal),
            (_, None) => return Ok(None),
        }))
    }

    fn read_late_memory(&mut self, record: Record<'a>) -> Result<Option<Memory<'a>>, Failure> {
        const EXACT: [(&str, AtomicOrdering); 5] = [
            ("IsAtomicOrderingMonotonic", AtomicOrdering::Monotonic),
            ("IsAtomicOrderingAcquire", AtomicOrdering::Acquire),
            ("IsAtomicOrderingRelease", AtomicOrdering::Release),
            ("IsAtomicOrderingAcquireRelease", AtomicOrdering::AcquireRelease),
            ("IsAtomicOrderingSequentiallyConsistent", AtomicOrdering::SequentiallyConsistent),
        ];
        const BOUNDS: [(&str, AtomicOrdering); 2] = [
            ("IsAtomicOrderingAcquireOrStronger", AtomicOrdering::Acquire),
            ("IsAtomicOrderingReleaseOrStronger", AtomicOrdering::Release),
        ];
        let is = |field| flag(record, field);
        let exact = |(field, ordering)| is(field).then_some(Memory::Ordering(OrderingRelation::Exactly, ordering));
        let bound = |(field, ordering)| {
            let is_at_least = tristate(record, field)?;
            Some(Memory::Ordering(
                if is_at_least { OrderingRelation::AtLeast } else { OrderingRelation::WeakerThan },
                ordering,
            ))
        };
        let ordering = || EXACT.into_iter().find_map(exact).or_else(|| BOUNDS.into_iter().find_map(bound));
        let unindexed = ((is("IsLoad") || is("IsStore")) && is("IsUnindexed")).then_some(Memory::Unindexed);
        Ok(self.read_memory_size(record)?.or(unindexed).or_else(|| is("IsAtomic").then(ordering).flatten()))
    }

    fn read_memory_size(&mut self, record: Record<'a>) -> Result<Option<Memory<'a>>, Failure> {
        let Some(ty) = optional_record(record, "MemoryVT") else { return Ok(None) };
        let types = self.value_type(ty)?;
        let ty = self.types.in_mode(types, Mode::DEFAULT).first().map(|&vt| &self.types.table[vt]);
        Ok(Some(ty.filter(|ty| ty.llt().is_some()).map_or(Memory::Unsized, |ty| Memory::Bytes(ty.bits.div_ceil(8)))))
    }
}
