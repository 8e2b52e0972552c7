//! A rule as one line of text.

use std::fmt::{self, Display, Formatter};

use tdlab_records::{Database, RecordId};

use crate::rule::{OperandCheck, Rule};
use crate::target::{Target, comparison_name};

impl Rule {
    /// What it matches, the opcodes that it builds (the outermost first), its predicates and its mode.
    pub fn display(&self, db: &Database, target: &Target) -> impl Display {
        fmt::from_fn(move |f| {
            self.write_matcher(f, db, 0)?;
            write_column(f, db, self.builds.iter().rev().map(|build| build.opcode))?;
            write_column(f, db, self.predicates.iter().copied())?;
            f.write_str(" | ")?;
            f.write_str(self.mode.map_or("-", |mode| target.modes.name(mode)))
        })
    }

    fn write_matcher(&self, f: &mut Formatter, db: &Database, index: u16) -> fmt::Result {
        let matcher = &self.matchers[usize::from(index)];
        f.write_str(&db.record_by_id(matcher.opcode).name())?;
        f.write_str("(")?;
        for (index, checks) in matcher.operands.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            // The type comes first, so a later check that has a spelling is the more telling one.
            checks.iter().rev().find_map(|check| self.write_check(f, db, check)).unwrap_or_else(|| f.write_str("_"))?;
        }
        f.write_str(")")
    }

    /// `None` for the checks that are not shown.
    fn write_check(&self, f: &mut Formatter, db: &Database, check: &OperandCheck) -> Option<fmt::Result> {
        let name = |id| db.record_by_id(id).name();
        Some(match *check {
            OperandCheck::Same { .. } => f.write_str("same"),
            OperandCheck::Nested { matcher, .. } => self.write_matcher(f, db, matcher),
            OperandCheck::Splat { is_ones } => f.write_str(if is_ones { "ones" } else { "zeros" }),
            OperandCheck::Complex(matcher) => write!(f, "@{}", name(matcher)),
            OperandCheck::Constant(value) | OperandCheck::Literal(value) => value.fmt(f),
            OperandCheck::Intrinsic(intrinsic) => {
                let name = name(intrinsic);
                f.write_str(name.strip_prefix("int_").unwrap_or(&name))
            }
            OperandCheck::Comparison { code, is_float } => {
                f.write_str(&comparison_name(db.record_by_id(code), is_float))
            }
            OperandCheck::IsImmediate => f.write_str("imm"),
            OperandCheck::Block => f.write_str("bb"),
            OperandCheck::AnyPointer { .. } => f.write_str("ptr"),
            OperandCheck::Type(ty) => ty.fmt(f),
            OperandCheck::Immediate(_) | OperandCheck::LeafHook(_) | OperandCheck::Bank(_) | OperandCheck::Recorded => {
                return None;
            }
        })
    }
}

fn write_column(f: &mut Formatter, db: &Database, mut ids: impl ExactSizeIterator<Item = RecordId>) -> fmt::Result {
    f.write_str(if ids.len() == 0 { " | -" } else { " |" })?;
    ids.try_for_each(|id| f.write_str(" ").and_then(|()| f.write_str(&db.record_by_id(id).name())))
}
