//! Type inference.
//!
//! The order of the steps is LLVM's, because an address space sticks to whichever set is filled first.

use smallvec::SmallVec;

use super::Importer;
use super::clash::{Cause, Link};
use super::failure::Failure;
use super::operators::{Kind, Operator, Role};
use super::relations::Relation;
use super::signatures::{Constraint, Demand, InstructionSignature, Pseudo};
use super::tree::{Head, Name, Slot, Tree};
use super::type_sets::Types;

/// One result of a node.
type Place<'a> = (Tree<'a>, usize);

/// The named nodes of some trees, with those of one name together and in the order of the trees.
type Named<'a> = SmallVec<[(Name, Tree<'a>); 16]>;

fn named<'a>(trees: &[Tree<'a>]) -> Named<'a> {
    let mut named = Named::new();
    for tree in trees {
        tree.for_each(&mut |node| named.extend(node.name.filter(|_| !node.slots.is_empty()).map(|name| (name, node))));
    }
    named.sort_by_key(|entry| entry.0);
    named
}

impl<'a> Importer<'a> {
    /// Infers what the trees say of themselves.
    pub(super) fn infer_alone(&mut self, trees: &mut [Tree<'a>]) -> Result<(), Failure> {
        self.spend(trees.iter().map(|tree| u64::from(tree.summary.size)).sum())?;
        let own = named(trees);
        self.settle(trees, &own, None)
    }

    /// Infers the alternatives of a pattern together with their one result.
    pub(super) fn infer_pattern(&mut self, sources: &mut [Tree<'a>], result: Tree<'a>) -> Result<(), Failure> {
        let (source_names, result_names) = (named(sources), named(&[result]));
        loop {
            self.settle(sources, &source_names, Some(&source_names))?;
            self.settle(&mut [result], &result_names, Some(&source_names))?;
            let before = self.changes;
            for &source in &*sources {
                for index in 0..source.slots.len().min(result.slots.len()) {
                    self.unify((source, index), (result, index), Link::Roots)?;
                }
            }
            if self.changes == before {
                if let Some(open) = sources.iter().find_map(|source| self.first_unsettled(source)) {
                    return Err(self.ambiguous(open));
                }
                let Some(open) = self.first_unsettled(result) else { return Ok(()) };
                if !self.choose_a_type(result) {
                    return Err(self.ambiguous(open));
                }
            }
        }
    }

    fn first_unsettled(&self, tree: Tree<'a>) -> Option<(Tree<'a>, Types)> {
        tree.find(&mut |node| node.all_types().find(|&types| !self.types.is_settled(types)).map(|types| (node, types)))
    }

    fn ambiguous(&self, (node, types): (Tree<'a>, Types)) -> Failure {
        let (node, types) = (self.show(node), self.show_types(types));
        self.error(format!("the type of `{node}` could be any of {types}; give it one with a cast"))
    }

    /// Gives the first instruction that still has several types the lowest of them.
    fn choose_a_type(&mut self, tree: Tree<'a>) -> bool {
        if tree.children().any(|child| self.choose_a_type(child)) {
            return true;
        }
        let is_instruction = matches!(tree.call(), Some(Kind::Instruction(_)));
        let open = tree.slots.iter().find(|slot| is_instruction && !self.types.is_settled(slot.get().types));
        open.map(|slot| slot.set(Slot { types: self.types.first_of(slot.get().types), cause: Cause::Choice })).is_some()
    }

    /// Applies all constraints until nothing changes. Each name takes the type that it has in `given`.
    fn settle(&mut self, trees: &mut [Tree<'a>], own: &Named<'a>, given: Option<&Named<'a>>) -> Result<(), Failure> {
        loop {
            let before = self.changes;
            for tree in &mut *trees {
                self.spend(tree.summary.size.into())?;
                self.apply(tree)?;
                *tree = self.simplify(tree);
            }
            for group in own.chunk_by(|a, b| a.0 == b.0) {
                let name = group[0].0;
                if let Some(given) = given {
                    let Some(&(_, first)) =
                        given.get(given.partition_point(|it| it.0 < name)).filter(|it| it.0 == name)
                    else {
                        return Err(self.unbound(name));
                    };
                    // A result that is only a register class may give the register another type.
                    let is_exempt = |node| {
                        std::ptr::eq(node, trees[0])
                            && matches!(trees[0].leaf(), Some(Kind::Class { class, .. }) if !class.is_by_mode)
                    };
                    for &(_, node) in group.iter().filter(|entry| !is_exempt(entry.1)) {
                        self.merge((node, 0), first.slots[0].get(), Some(Link::Name(name)))?;
                    }
                }
                for pair in group.windows(2) {
                    self.unify((pair[0].1, 0), (pair[1].1, 0), Link::Name(name))?;
                }
            }
            if self.changes == before {
                return Ok(());
            }
        }
    }

    /// Drops each unnamed `bitconvert` that changes nothing.
    fn simplify(&mut self, tree: Tree<'a>) -> Tree<'a> {
        if !tree.summary.has_bitconvert {
            return tree;
        }
        let types = tree.types();
        if let Some(child) = tree.child(0)
            && tree.role() == Role::Bitconvert
            && tree.name.is_none()
            && types != Types::UNKNOWN
            && self.types.is_settled(types)
            && self.types.canonical(types) == self.types.canonical(child.types())
        {
            self.changes += 1;
            return self.simplify(child);
        }
        tree.children.iter().for_each(|child| child.set(self.simplify(child.get())));
        tree
    }

    fn apply(&mut self, tree: Tree<'a>) -> Result<(), Failure> {
        let operator = match tree.head {
            Head::Unset => return Ok(()),
            Head::Integer(_) => return self.filter((tree, 0), Relation::Integer, Cause::Integer),
            Head::Leaf(operator) => return self.apply_leaf(tree, operator),
            Head::Call(operator) => operator,
        };
        match operator.kind {
            Kind::Instruction(signature) => self.apply_instruction(tree, operator, signature)?,
            Kind::Complex { is_untyped: false, .. } => self.apply_leaf(tree, operator)?,
            _ => {}
        }
        tree.children().try_for_each(|child| self.apply(child))?;
        match operator.kind {
            Kind::Node(node) => {
                self.spend(node.constraints.len() as u64 / 8)?;
                node.constraints.iter().try_for_each(|constraint| self.apply_constraint(tree, constraint))
            }
            Kind::Intrinsic(intrinsic) => intrinsic.places.iter().enumerate().try_for_each(|(number, place)| {
                let cause = Cause::Intrinsic(operator.record.id());
                self.constrain(self.operand(tree, number)?, Slot { types: place.types, cause })
            }),
            _ => Ok(()),
        }
    }

    fn apply_leaf(&mut self, tree: Tree<'a>, operator: &Operator) -> Result<(), Failure> {
        let types = match operator.kind {
            // Without a name, these stand for the class or type itself rather than for a value.
            Kind::Class { is_operand: false, .. } if tree.name.is_none() => self.types.int32,
            Kind::ValueType if tree.name.is_none() => self.types.only_other,
            _ => operator.types,
        };
        self.constrain((tree, 0), Slot { types, cause: Cause::Leaf(operator.record.id()) })
    }

    /// By the numbering of a type profile: the results, then the children.
    #[inline]
    fn operand(&self, tree: Tree<'a>, number: usize) -> Result<Place<'a>, Failure> {
        let Some(index) = number.checked_sub(tree.slots.len()) else { return Ok((tree, number)) };
        let missing = || self.error(format!("`{}` has no operand {number}, which its profile names", self.show(tree)));
        self.value_of(tree.child(index).ok_or_else(missing)?)
    }

    #[inline]
    fn value_of(&self, tree: Tree<'a>) -> Result<Place<'a>, Failure> {
        if tree.slots.is_empty() {
            return Err(self.error(format!("`{}` is used as an operand, but has no result", self.show(tree))));
        }
        Ok((tree, 0))
    }

    fn apply_constraint(&mut self, tree: Tree<'a>, constraint: &'a Constraint<'a>) -> Result<(), Failure> {
        let (place, cause) = (self.operand(tree, constraint.operand)?, Cause::Constraint(constraint));
        match constraint.demand {
            Demand::Is(types) => self.constrain(place, Slot { types, cause }),
            Demand::IsOfKind(kind) => self.filter(place, kind, cause),
            Demand::SameAs(other) => self.unify(place, self.operand(tree, other)?, Link::Constraint(constraint)),
            Demand::Related(relation, other) => self.relate(Ok(place), relation, self.operand(tree, other)?, cause),
            Demand::HasElement(element) => self.relate(Err(element), Relation::ElementOf, place, cause),
            Demand::NamesSmallerThan(other) => match place.0.head {
                Head::Leaf(&Operator { kind: Kind::ValueType, types, .. }) => {
                    self.relate(Err(types), Relation::SmallerThan, self.operand(tree, other)?, cause)
                }
                // In a fragment, the argument is still to come.
                _ if place.0.parameter().is_some() => Ok(()),
                _ => Err(self.error(format!("`{}` must be a value type, such as `i8`", self.show(place.0)))),
            },
        }
    }

    fn apply_instruction(
        &mut self,
        tree: Tree<'a>,
        operator: &Operator,
        signature: &InstructionSignature<'a>,
    ) -> Result<(), Failure> {
        let instruction = operator.record.id();
        let slot = |operand, types| Slot { types, cause: Cause::Operand { instruction, operand } };
        self.spend((signature.results.len() + signature.ins.len()) as u64)?;
        for (index, &(operand, types)) in signature.results.iter().enumerate().take(tree.slots.len()) {
            self.constrain((tree, index), slot(operand.id(), types))?;
        }
        if let (Some(Pseudo::Insert), Some(child)) = (signature.pseudo, tree.child(0)) {
            self.unify(self.value_of(tree)?, self.value_of(child)?, Link::Insertion)?;
        }
        let miscounted = |importer: &Self, amount: &str| {
            let (name, given) = (operator.record.name(), tree.children.len());
            importer.error(format!("`{name}` takes {amount} operands than the {given} that it is given"))
        };
        let mut children = tree.children().peekable();
        for (index, operand) in signature.ins.iter().enumerate() {
            if signature.is_defaulted(index, children.peek().is_some()) {
                continue;
            }
            let is_whole = children.peek().is_some_and(|child| yielded_operands(child) >= operand.parts.len());
            for part in if is_whole || operand.parts.is_empty() { std::slice::from_ref(operand) } else { operand.parts }
            {
                let child = children.next().ok_or_else(|| miscounted(self, "more"))?;
                if part.types != Types::UNKNOWN {
                    self.constrain(self.value_of(child)?, slot(part.record.id(), part.types))?;
                }
            }
        }
        if children.next().is_some() && !signature.definition.is_variadic {
            return Err(miscounted(self, "fewer"));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn constrain(&mut self, place: Place<'a>, demand: Slot<'a>) -> Result<(), Failure> {
        self.merge(place, demand, None)
    }

    #[inline]
    fn unify(&mut self, a: Place<'a>, b: Place<'a>, link: Link<'a>) -> Result<(), Failure> {
        self.merge(a, b.0.slots[b.1].get(), Some(link))?;
        self.merge(b, a.0.slots[a.1].get(), Some(link))
    }

    #[inline]
    pub(super) fn merge(&mut self, place: Place<'a>, other: Slot<'a>, link: Option<Link<'a>>) -> Result<(), Failure> {
        let own = place.0.slots[place.1].get();
        let types = self.types.merge(own.types, other.types);
        if self.narrow(place, types, other.cause) { Ok(()) } else { Err(self.clash(place.0, own, other, link)) }
    }

    fn filter(&mut self, place: Place<'a>, kind: Relation, cause: Cause<'a>) -> Result<(), Failure> {
        let own = place.0.slots[place.1].get();
        let (types, _) = self.types.relate(kind, own.types, own.types);
        if self.narrow(place, types, cause) {
            Ok(())
        } else {
            Err(self.unrelated(kind, cause, (Some(place.0), own), None))
        }
    }

    /// The first side is a place, or else a fixed type.
    fn relate(
        &mut self,
        first: Result<Place<'a>, Types>,
        relation: Relation,
        second: Place<'a>,
        cause: Cause<'a>,
    ) -> Result<(), Failure> {
        let a = first.map_or_else(|types| Slot { types, ..Slot::UNKNOWN }, |place| place.0.slots[place.1].get());
        let b = second.0.slots[second.1].get();
        let (left, right) = self.types.relate(relation, a.types, b.types);
        let holds = match first {
            Ok(place) => self.narrow(place, left, cause),
            Err(_) => !self.types.is_contradictory(left),
        };
        if holds && self.narrow(second, right, cause) {
            return Ok(());
        }
        Err(self.unrelated(relation, cause, (first.ok().map(|place| place.0), a), Some((Some(second.0), b))))
    }

    /// False if no type is left.
    #[inline]
    fn narrow(&mut self, (tree, index): Place<'a>, types: Types, cause: Cause<'a>) -> bool {
        if tree.slots[index].get().types == types {
            return true;
        }
        tree.slots[index].set(Slot { types, cause });
        self.changes += 1;
        !self.types.is_contradictory(types)
    }
}

/// How many MIR operands a child of an instruction stands for.
fn yielded_operands(child: Tree) -> usize {
    match child.operator().map(|operator| &operator.kind) {
        Some(&Kind::Complex { outputs, .. }) => outputs,
        Some(&Kind::Operand { parts }) => parts.max(1),
        _ => 1,
    }
}
