//! Says which constraints disagree when a node is left without a type.

use tdlab_records::RecordId;
use tdlab_source::{Diagnostic, Note};

use super::Importer;
use super::failure::Failure;
use super::relations::Relation;
use super::signatures::{Constraint, Demand};
use super::tree::{Name, Slot, Tree};
use super::type_sets::Types;
use crate::target::Mode;

/// Where a set of types comes from. It travels with the set from node to node.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    Nothing,
    /// Written in this pattern or fragment.
    Cast(RecordId),
    Leaf(RecordId),
    Integer,
    Constraint(&'a Constraint<'a>),
    Intrinsic(RecordId),
    Operand {
        instruction: RecordId,
        operand: RecordId,
    },
    /// Several types were left, and the first was taken.
    Choice,
}

/// Why two nodes have one type.
#[derive(Clone, Copy)]
pub enum Link<'a> {
    Constraint(&'a Constraint<'a>),
    Name(Name),
    Roots,
    Insertion,
    /// An instruction's result is what its pattern sets.
    Destination,
}

impl<'a> Importer<'a> {
    /// `node` has the types `own`, and `other` allows none of them.
    #[cold]
    pub(super) fn clash(&self, node: Tree<'a>, own: Slot<'a>, other: Slot<'a>, link: Option<Link<'a>>) -> Failure {
        let (node, a, b) = (self.show(node), self.show_types(own.types), self.show_types(other.types));
        let notes = [self.origin(own), self.origin(other), link.map(|link| self.explain_link(link))];
        self.clash_error(format!("`{node}` cannot be both {a} and {b}"), notes)
    }

    /// A relation does not hold for `first`, or between it and `second`. A side without a node is just a type.
    #[cold]
    pub(super) fn unrelated(
        &self,
        relation: Relation,
        cause: Cause<'a>,
        first: (Option<Tree<'a>>, Slot<'a>),
        second: Option<(Option<Tree<'a>>, Slot<'a>)>,
    ) -> Failure {
        let side = |(node, slot): (Option<Tree<'a>>, Slot)| match node {
            Some(node) => format!("`{}` ({})", self.show(node), self.show_types(slot.types)),
            None => self.show_types(slot.types),
        };
        let object = second.map(|second| format!(" {}", side(second))).unwrap_or_default();
        let demand = if let Cause::Constraint(constraint) = cause { Some(Link::Constraint(constraint)) } else { None };
        let notes =
            [self.origin(first.1), second.and_then(|it| self.origin(it.1)), demand.map(|link| self.explain_link(link))];
        self.clash_error(format!("{} must {}{object}", side(first), relation.demand()), notes)
    }

    fn clash_error(&self, message: String, notes: [Option<Note>; 3]) -> Failure {
        let error = self.subject.error(format!("type clash: {message}"));
        Diagnostic { notes: notes.into_iter().flatten().chain(error.notes).collect(), ..error }.into()
    }

    fn origin(&self, slot: Slot) -> Option<Note> {
        let record = |id| self.db.record_by_id(id);
        let (place, origin) = match slot.cause {
            Cause::Nothing => return None,
            Cause::Cast(owner) if owner == self.subject.id() => (self.subject, "a cast written here".to_owned()),
            Cause::Cast(owner) => (record(owner), format!("a cast in `{}`", record(owner).name())),
            Cause::Leaf(leaf) => (record(leaf), format!("`{}`", record(leaf).name())),
            Cause::Integer => (self.subject, "an integer written here".to_owned()),
            Cause::Constraint(constraint) => (constraint.node, self.show_constraint(constraint)),
            Cause::Intrinsic(id) => (record(id), format!("the signature of `{}`", record(id).name())),
            Cause::Operand { instruction, operand } => {
                let (instruction, operand) = (record(instruction), record(operand));
                (instruction, format!("the operand `{}` of `{}`", operand.name(), instruction.name()))
            }
            Cause::Choice => (self.subject, "taking the first of an instruction's possible types".to_owned()),
        };
        Some(Note::new(place.span(), format!("{} comes from {origin}", self.show_types(slot.types))))
    }

    fn explain_link(&self, link: Link) -> Note {
        let here = |message: &str| Note::new(self.subject.span(), message);
        match link {
            Link::Constraint(it) => Note::new(it.node.span(), format!("required by {}", self.show_constraint(it))),
            Link::Name(name) => here(&format!("all nodes named `{}` have one type", self.show_name(name))),
            Link::Roots => here("a pattern and its result have one type"),
            Link::Insertion => here("`INSERT_SUBREG` has the type of its first operand"),
            Link::Destination => here("`set` gives its value the type of its destination"),
        }
    }

    fn show_constraint(&self, constraint: &Constraint) -> String {
        let rest = match constraint.demand {
            Demand::Is(types) | Demand::HasElement(types) if constraint.class != "SDTCisPtrTy" => {
                format!(", {}", self.show_types(types))
            }
            Demand::SameAs(other) | Demand::Related(_, other) | Demand::NamesSmallerThan(other) => format!(", {other}"),
            _ => String::new(),
        };
        format!("`{}<{}{rest}>` of `{}`", constraint.class, constraint.operand, constraint.node.name())
    }

    /// As in `i32`, `{i32, f32}` or `i32 (i64 in RV64)`.
    pub(super) fn show_types(&self, types: Types) -> String {
        const MOST_TYPES: usize = 8;
        let in_mode = |mode| {
            let all = self.types.in_mode(types, mode);
            let names: Vec<&str> = all.iter().take(MOST_TYPES).map(|&vt| &*self.types.table[vt].name).collect();
            match names[..] {
                [] => "no type".to_owned(),
                [only] => only.to_owned(),
                _ => format!("{{{}{}}}", names.join(", "), if all.len() > MOST_TYPES { ", …" } else { "" }),
            }
        };
        if types == Types::UNKNOWN {
            return "any type of a register class".to_owned();
        }
        let named = self.types.modes(self.types.canonical(types)).filter(|&mode| mode != Mode::DEFAULT);
        let named: Vec<_> =
            named.map(|mode| format!("{} in {}", in_mode(mode), self.target.modes.name(mode))).collect();
        let default = in_mode(Mode::DEFAULT);
        if named.is_empty() { default } else { format!("{default} ({})", named.join(", ")) }
    }
}
