//! The register classes of the values in a result.

use tdlab_records::Record;

use super::Lowering;
use super::result::Built;
use crate::import::failure::Skip;
use crate::import::operators::{Kind, Operator};
use crate::import::signatures::Pseudo;
use crate::import::tree::{Head, Tree};
use crate::rule::Constraints;
use crate::target::{Mode, RegClassId};

pub(super) fn sub_register_index<'a>(built: Built<'a>, child: usize) -> Result<Record<'a>, Skip> {
    match built.child(child)?.head {
        Head::Leaf(&Operator { kind: Kind::SubRegisterIndex, record, .. }) => Ok(record),
        _ => Err(built.skip("the index of `{}` is not a fixed `SubRegIndex`")),
    }
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn class_of_leaf(&self, node: Tree<'a>, mode: Mode) -> Option<RegClassId> {
        if let Some(Kind::Class { classes, .. }) = node.leaf() { self.choose_class(classes, mode) } else { None }
    }

    fn choose_class(&self, classes: &[(Mode, RegClassId)], mode: Mode) -> Option<RegClassId> {
        mode.pick(classes).or(self.mode.pick(classes)).copied()
    }

    fn class_of_child(&self, built: Built<'a>, index: usize) -> Option<RegClassId> {
        let node = built.node.child(index)?;
        match Built::of(node) {
            Some(inner) if !node.slots.is_empty() => self.class_of_result(inner, 0, self.mode),
            _ => self.class_of_leaf(node, self.mode),
        }
    }

    /// `mode` chooses among the classes of an out that depends on it.
    pub(super) fn class_of_result(&self, built: Built<'a>, out: usize, mode: Mode) -> Option<RegClassId> {
        let registers = &self.importer.target.registers;
        let holder = || registers.holder(self.vt(built.node.types())?, sub_register_index(built, 2).ok()?);
        match built.signature.pseudo {
            Some(Pseudo::CopyToClass) => self.class_of_leaf(built.node.child(1)?, self.mode),
            Some(Pseudo::Sequence) => self.class_of_leaf(built.node.child(0)?, self.mode),
            Some(Pseudo::Extract) => {
                Some(registers.pair(self.class_of_child(built, 0)?, sub_register_index(built, 1).ok()?)?.part)
            }
            Some(Pseudo::Insert) => self.class_of_child(built, 0).or_else(holder),
            Some(Pseudo::Widen) => holder(),
            None => self.choose_class(built.signature.outs.get(out)?.classes, mode),
        }
    }

    pub(super) fn constraints(&self, built: Built<'a>) -> Result<Constraints, Skip> {
        let Some(pseudo) = built.signature.pseudo else { return Ok(self.declared_constraints(built)) };
        let child =
            |index| self.class_of_child(built, index).ok_or(built.skip("an operand of `{}` has no register class"));
        let pair = |class, child| {
            let index = sub_register_index(built, child)?;
            let pair = self.importer.target.registers.pair(class, index);
            pair.ok_or(Skip::at(index, "no register class holds the sub-registers `{}` of the class"))
        };
        let result =
            self.class_of_result(built, 0, self.mode).ok_or(built.skip("the result of `{}` has no register class"));
        Ok(Constraints::Listed(match pseudo {
            Pseudo::CopyToClass => vec![(0, result?)],
            Pseudo::Extract => pair(child(0)?, 1).map(|pair| vec![(0, pair.part), (1, pair.whole)])?,
            Pseudo::Insert => vec![(0, result?), (1, result?), (2, child(1)?)],
            Pseudo::Widen => vec![(0, result?), (2, child(1)?)],
            Pseudo::Sequence => {
                let values = (1..built.node.children.len()).step_by(2);
                let parts = values.map(|value| Ok((value as u16, pair(result?, value + 1)?.part)));
                std::iter::once(Ok((0, result?))).chain(parts).collect::<Result<_, Skip>>()?
            }
        }))
    }

    /// The classes are spelled out if one of them depends on the mode, which only the rule knows.
    fn declared_constraints(&self, built: Built<'a>) -> Constraints {
        let operands = built.signature.outs.iter().chain(built.signature.ins);
        let parts = operands.flat_map(|it| if it.parts.is_empty() { std::slice::from_ref(it) } else { it.parts });
        if parts.clone().all(|part| matches!(part.classes, [] | [(Mode::DEFAULT, _)])) {
            return Constraints::Declared;
        }
        let registers = &self.importer.target.registers;
        let class = |classes| registers.allocatable_subclass(*self.mode.pick(classes)?);
        Constraints::Listed(
            parts.zip(0..=u16::MAX).filter_map(|(part, index)| Some((index, class(part.classes)?))).collect(),
        )
    }
}
