//! The checks of a rule.

use super::{Lowering, skip_at};
use crate::import::failure::Skip;
use crate::import::operators::{Kind, Operator, Role};
use crate::import::signatures::{Equivalent, Opcode};
use crate::import::tree::{Head, Tree};
use crate::import::type_sets::Types;
use crate::rule::{AtomicOrdering, InstructionCheck, Matcher, OperandCheck, OrderingRelation, Place};
use crate::target::{Llt, Operand, comparison_name};

/// What an opcode or intrinsic declares of an operand.
#[derive(Clone, Copy, Default)]
struct Declared {
    is_pointer: bool,
    is_immediate: bool,
}

impl Declared {
    fn of(operand: Option<&Operand>) -> Declared {
        operand.map(|it| Declared { is_pointer: it.is_pointer, is_immediate: it.is_immediate }).unwrap_or_default()
    }
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn match_root(&mut self, source: Tree<'a>, ignores_copies: bool) -> Result<(), Skip> {
        self.bind(source.name, |binding| binding.matcher = Some(0));
        match source.head {
            Head::Call(operator) => self.match_instruction(source, operator, ignores_copies),
            Head::Integer(value) => {
                let opcode = self.opcode_named("G_CONSTANT")?;
                let operands = vec![vec![self.type_check(source.types(), false)?], vec![OperandCheck::Literal(value)]];
                self.rule.matchers.push(Matcher { opcode, checks: Vec::new(), operands, results: 1 });
                Ok(())
            }
            _ => Err(skip_at(source, "it matches only the leaf `{}`", "it matches only a name")),
        }
    }

    fn match_instruction(&mut self, node: Tree<'a>, operator: &Operator<'a>, ignores_copies: bool) -> Result<(), Skip> {
        let (equivalent, intrinsic) = match operator.kind {
            Kind::Node(node) => (node.equivalent.as_ref(), None),
            Kind::Intrinsic(intrinsic) => (intrinsic.equivalent.as_ref(), Some(intrinsic)),
            _ => return Err(Skip::at(operator.record, "its root is the complex pattern `{}`")),
        };
        let equivalent = equivalent.ok_or_else(|| operator.lacks_equivalent())?;
        let opcode = self.choose_opcode(node, equivalent, intrinsic.is_some_and(|intrinsic| intrinsic.is_convergent));
        let (outs, ins) = opcode.definition.operands.split_at(opcode.definition.outs);
        let mut operands = Vec::with_capacity(node.slots.len() + node.children.len().max(1) + intrinsic.iter().len());
        for (index, types) in node.all_types().enumerate() {
            operands.push(checks_from(self.type_check(types, Declared::of(outs.get(index)).is_pointer)?));
        }
        let checks = self.instruction_checks(node, equivalent)?;
        let matcher = self.rule.matchers.len() as u16;
        self.rule.matchers.push(Matcher {
            opcode: opcode.record.id(),
            checks,
            operands,
            results: node.slots.len() as u16,
        });
        let mut children = node.children();
        let first = match (opcode.record.name_bytes(), intrinsic) {
            (b"G_CONSTANT" | b"G_FCONSTANT" | b"G_FRAME_INDEX", _) => {
                let place = self.add_operand(matcher);
                if opcode.record.name_bytes() == b"G_FRAME_INDEX" {
                    self.bind(node.name, |binding| binding.operand = binding.operand.or(Some(place)));
                }
                return Ok(());
            }
            (b"G_ICMP", _) => Some(comparison(children.next_back(), false)?),
            (b"G_FCMP", _) => Some(comparison(children.next_back(), true)?),
            (_, Some(_)) => Some(OperandCheck::Intrinsic(operator.record.id())),
            (name, None)
                if name.starts_with(b"G_INTRINSIC") && name.ends_with(b"_EFFECTS") || name == b"G_INTRINSIC" =>
            {
                return Err(Skip::at(operator.record, "`{}` is used without an `Intrinsic` record"));
            }
            _ => None,
        };
        if let Some(check) = first {
            let place = self.add_operand(matcher);
            self.check(place, check);
        }
        let ignores_copies = node.ignores_copies.unwrap_or(ignores_copies);
        for (index, child) in children.enumerate() {
            let declared = match intrinsic.map(|intrinsic| intrinsic.places[intrinsic.results + index]) {
                Some(place) => Declared { is_pointer: place.is_pointer, is_immediate: place.is_immediate },
                None => Declared::of(ins.get(index)),
            };
            let place = self.add_operand(matcher);
            self.match_operand(child, place, declared, ignores_copies)?;
        }
        Ok(())
    }

    fn choose_opcode(&self, node: Tree<'a>, equivalent: &Equivalent<'a>, is_convergent: bool) -> Opcode<'a> {
        let is_float = |child: Tree| self.vt(child.types()).is_some_and(|vt| self.importer.types.table[vt].is_float);
        let extending = || node.predicates.iter().find_map(|call| extending(equivalent, call.predicate.extends_sign));
        (equivalent.if_float.filter(|_| node.child(0).is_some_and(is_float)))
            .or(equivalent.if_convergent.filter(|_| is_convergent))
            .or_else(extending)
            .unwrap_or(equivalent.plain)
    }

    fn instruction_checks(&mut self, node: Tree<'a>, equivalent: &Equivalent) -> Result<Vec<InstructionCheck>, Skip> {
        let mut checks = Vec::new();
        checks.extend(equivalent.is_atomic.map(|is_atomic| match is_atomic {
            true => InstructionCheck::Ordering(OrderingRelation::AtLeast, AtomicOrdering::Unordered),
            false => InstructionCheck::Ordering(OrderingRelation::Exactly, AtomicOrdering::NotAtomic),
        }));
        for predicate in node.predicates.iter().map(|call| call.predicate) {
            let id = predicate.record.id();
            if predicate.is_immediate {
                checks.push(InstructionCheck::Immediate(id));
                continue;
            }
            let is_extended = !predicate.memory_comes_first && extending(equivalent, predicate.extends_sign).is_some();
            if let Some(obstacle) = predicate.obstacle(is_extended) {
                return Err(obstacle);
            }
            checks.extend(predicate.memory.filter(|_| !is_extended).and_then(|memory| memory.check()));
            checks.extend(predicate.has_no_use.then_some(InstructionCheck::NoUse));
            checks.extend(predicate.has_one_use.then_some(InstructionCheck::OneUse));
            checks.extend(predicate.has_hook.then_some(InstructionCheck::Hook(id)));
            if predicate.has_hook && predicate.uses_operands {
                self.unrecorded = predicate.record.dag("Operands").map_or(0, |operands| operands.arguments().len());
            }
        }
        Ok(checks)
    }

    fn add_operand(&mut self, matcher: u16) -> Place {
        let operands = &mut self.rule.matchers[usize::from(matcher)].operands;
        operands.push(Vec::new());
        Place { matcher, operand: operands.len() as u16 - 1 }
    }

    pub(super) fn check(&mut self, place: Place, check: OperandCheck) {
        let checks = &mut self.rule.matchers[usize::from(place.matcher)].operands[usize::from(place.operand)];
        if checks.is_empty() { *checks = checks_from(check) } else { checks.push(check) }
    }

    fn type_check(&self, types: Types, is_pointer: bool) -> Result<OperandCheck, Skip> {
        let (sets, vt) = (&self.importer.types, self.vt(types));
        if let Some(vt) = vt.filter(|&vt| [sets.pointer, sets.capability].contains(&Some(vt))) {
            let reason = "it has `{}` on an operand that the generic opcode does not declare a pointer";
            let unfit = Skip::at(self.record(sets.table[vt].record), reason);
            return if is_pointer { Ok(OperandCheck::AnyPointer { bits: None }) } else { Err(unfit) };
        }
        let (llt, bits) = (self.llt(types)?, vt.map_or(0, |vt| sets.table[vt].bits));
        Ok(match sets.address_space(types) {
            _ if is_pointer => OperandCheck::AnyPointer { bits: Some(bits) },
            Some(address_space) => OperandCheck::Type(Llt::Pointer { address_space, bits }),
            None => OperandCheck::Type(llt),
        })
    }

    /// The place where the same value was matched before. Otherwise it is known by this place from now on.
    fn earlier_place(&mut self, node: Tree<'a>, place: Place) -> Option<Place> {
        if matches!(node.call(), Some(Kind::Complex { .. })) {
            let names = |call: Tree<'a>| call.children().map(|child| child.name);
            let earlier =
                self.complex_calls.iter().find(|(call, _)| call.head == node.head && names(call).eq(names(node)));
            let earlier = earlier.map(|entry| entry.1);
            self.complex_calls.extend(earlier.is_none().then_some((node, place)));
            return earlier;
        }
        let earlier = self.binding(node.name).operand;
        self.bind(node.name, |binding| binding.operand = earlier.or(Some(place)));
        earlier
    }

    fn match_operand(
        &mut self,
        node: Tree<'a>,
        place: Place,
        declared: Declared,
        ignores_copies: bool,
    ) -> Result<(), Skip> {
        if let Some(earlier) = self.earlier_place(node, place) {
            self.check(place, OperandCheck::Same { place: earlier, ignores_copies });
            return Ok(());
        }
        if node.slots.len() != 1 {
            return Err(skip_at(node, "the operand `{}` does not have exactly one result", "an operand has no result"));
        }
        if self.match_non_register(node, place) {
            return Ok(());
        }
        if !declared.is_immediate {
            self.check(place, self.type_check(node.types(), declared.is_pointer)?);
        }
        if node.is_recorded && self.unrecorded > 0 {
            self.unrecorded -= 1;
            self.check(place, OperandCheck::Recorded);
        }
        match node.head {
            Head::Call(operator) if matches!(operator.kind, Kind::Complex { .. }) => {
                self.match_complex(node, operator, place)
            }
            Head::Call(operator) => {
                let matcher = self.rule.matchers.len() as u16;
                self.check(place, OperandCheck::Nested { matcher, ignores_copies });
                self.bind(node.name, |binding| binding.matcher = binding.matcher.or(Some(matcher)));
                self.match_instruction(node, operator, ignores_copies)
            }
            _ if !node.predicates.is_empty() => node.predicates.iter().try_for_each(|call| {
                let record = call.predicate.record;
                self.check(place, OperandCheck::LeafHook(record.id()));
                let unfit = Skip::at(record, "`{}` has a predicate but no `GISelLeafPredicateCode`");
                if call.predicate.has_leaf_hook { Ok(()) } else { Err(unfit) }
            }),
            Head::Integer(value) => {
                let check = if declared.is_immediate { OperandCheck::Literal } else { OperandCheck::Constant };
                self.check(place, check(value));
                Ok(())
            }
            Head::Leaf(operator) => self.match_leaf(node, operator, place),
            Head::Unset => Err(Skip::because("an operand is only a name; give it a register class or a type")),
        }
    }

    /// Whether it is a block, an immediate or a type, which have no type to check.
    fn match_non_register(&mut self, node: Tree<'a>, place: Place) -> bool {
        match (node.role(), node.head) {
            (Role::Block, _) => self.check(place, OperandCheck::Block),
            (Role::Immediate, _) => {
                self.check(place, OperandCheck::IsImmediate);
                for call in node.predicates.iter().filter(|call| call.predicate.is_immediate) {
                    self.check(place, OperandCheck::Immediate(call.predicate.record.id()));
                }
            }
            (_, Head::Leaf(&Operator { kind: Kind::ValueType, types, .. })) if node.name.is_none() => {
                let bits = self.vt(types).map_or(0, |vt| self.importer.types.table[vt].element_bits);
                self.check(place, OperandCheck::Literal(bits.into()));
            }
            _ => return false,
        }
        true
    }

    fn match_complex(&mut self, node: Tree<'a>, operator: &Operator, place: Place) -> Result<(), Skip> {
        let Kind::Complex { matcher: Some(matcher), .. } = operator.kind else {
            return Err(operator.lacks_equivalent());
        };
        self.check(place, OperandCheck::Complex(matcher));
        for (output, child) in node.children().enumerate() {
            if self.binding(child.name).output.is_some_and(|(owner, _)| owner != place) {
                return Err(Skip::at(operator.record, "an output of `{}` has the name of another complex pattern's"));
            }
            self.bind(child.name, |binding| binding.output = binding.output.or(Some((place, output as u16))));
        }
        Ok(())
    }

    fn match_leaf(&mut self, node: Tree<'a>, operator: &Operator<'a>, place: Place) -> Result<(), Skip> {
        let (record, registers) = (operator.record, &self.importer.target.registers);
        let check = match operator.kind {
            Kind::Complex { .. } => return self.match_complex(node, operator, place),
            Kind::ValueType | Kind::SourceValue => return Ok(()),
            Kind::Splat { is_ones } => OperandCheck::Splat { is_ones },
            Kind::Class { class, .. } => OperandCheck::Bank(class.first),
            Kind::Register => {
                if node.name.is_none() && self.physical_inputs.iter().all(|input| input.0 != record.id()) {
                    self.physical_inputs.push((record.id(), place));
                }
                let class = self.vt(node.types()).and_then(|vt| registers.smallest_class(record.id(), vt));
                OperandCheck::Bank(class.ok_or(Skip::at(record, "no register class has `{}` with this type"))?)
            }
            _ => return Err(Skip::at(record, "GlobalISel cannot match the leaf `{}`; use a register class or a type")),
        };
        self.check(place, check);
        Ok(())
    }
}

/// Nearly every operand has a type and one more check.
fn checks_from(first: OperandCheck) -> Vec<OperandCheck> {
    let mut checks = Vec::with_capacity(2);
    checks.push(first);
    checks
}

/// The opcode that extends in this way, if there is one.
fn extending<'a>(equivalent: &Equivalent<'a>, extends_sign: Option<bool>) -> Option<Opcode<'a>> {
    if extends_sign? { equivalent.if_sign_extend } else { equivalent.if_zero_extend }
}

fn comparison(condition: Option<Tree>, is_float: bool) -> Result<OperandCheck, Skip> {
    let Some(Head::Leaf(&Operator { kind: Kind::CondCode, record, .. })) = condition.map(|node| node.head) else {
        return Err(Skip::because("the condition of a comparison is not a fixed `CondCode`"));
    };
    if comparison_name(record, is_float).is_empty() {
        return Err(Skip::at(record, "the condition `{}` has no counterpart in this kind of generic comparison"));
    }
    Ok(OperandCheck::Comparison { code: record.id(), is_float })
}
