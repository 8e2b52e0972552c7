//! Turns away, before any tree is built, the patterns that cannot give a rule. On some targets that is most of them.

use tdlab_records::{Record, Value};

use super::Importer;
use super::failure::{Failure, Skip};
use super::fragments::Predicate;
use super::operators::{Kind, Operator, Role};
use super::tree::Node;

impl Operator<'_> {
    /// Why no source that has this operator can be imported.
    pub fn obstacle(&self) -> Option<Skip> {
        match self.kind {
            Kind::Node(node) if node.equivalent.is_none() && !matches!(node.role, Role::Block | Role::Immediate) => {
                Some(self.lacks_equivalent())
            }
            Kind::Complex { matcher: None, .. } => Some(self.lacks_equivalent()),
            Kind::Fragment(fragment) => fragment.obstacle,
            _ => None,
        }
    }

    pub fn lacks_equivalent(&self) -> Skip {
        let reason = match self.kind {
            Kind::Complex { .. } => "the complex pattern `{}` has no `GIComplexPatternEquiv`",
            Kind::Transform { .. } => "the transform `{}` has no `GISDNodeXFormEquiv`",
            _ => "the node `{}` has no `GINodeEquiv`",
        };
        Skip::at(self.record, reason)
    }
}

impl Node<'_> {
    /// Why this tree of a fragment cannot be imported once its root also has the predicate `outer`.
    pub fn obstacle(&self, outer: Option<&Predicate>) -> Option<Skip> {
        let own = self.operator().and_then(Operator::obstacle);
        if own.is_some() || !matches!(self.call(), Some(Kind::Node(_) | Kind::Intrinsic(_))) {
            return own;
        }
        // These never become an instruction, or may vanish, so their predicates may never be looked at.
        let is_checked = !matches!(self.role(), Role::Block | Role::Immediate | Role::Bitconvert);
        let mut predicates = self.predicates.iter().map(|call| call.predicate).chain(outer).filter(|_| is_checked);
        let unchecked = predicates.find_map(|predicate| predicate.obstacle(predicate.extends_sign.is_some()));
        unchecked.or_else(|| self.children().find_map(|child| child.obstacle(None)))
    }
}

impl<'a> Importer<'a> {
    /// Fails if every alternative of this source would be skipped.
    pub(super) fn screen(&mut self, source: Value<'a>) -> Result<(), Failure> {
        let dag = source.as_dag();
        let operator = dag.map_or(source, |dag| dag.operator()).as_record().map(|record| self.operator(record));
        if let Some(operator) = operator.transpose()? {
            if let Some(obstacle) = operator.obstacle() {
                return Err(obstacle.into());
            }
            match operator.kind {
                Kind::Complex { .. } => return Ok(()),
                Kind::Fragment(fragment) if !fragment.keeps_arguments => return Ok(()),
                _ => {}
            }
        }
        let Some(dag) = dag else { return Ok(()) };
        self.nested(|importer| dag.arguments().try_for_each(|argument| importer.screen(argument.value)))
    }

    /// Multiclasses switch a pattern off by passing it `null_frag`.
    pub(super) fn is_switched_off(&mut self, value: Value<'a>) -> Result<bool, Failure> {
        let is_null = |value: Value, null: Option<Record>| null.is_some() && value.as_record() == null;
        let null = self.operators.null_fragment;
        let Some(dag) = value.as_dag() else { return Ok(is_null(value, null)) };
        self.nested(|importer| {
            let mut is_off = is_null(dag.operator(), null);
            for argument in dag.arguments() {
                is_off = is_off || importer.is_switched_off(argument.value)?;
            }
            importer.spend(dag.arguments().len() as u64).map(|()| is_off)
        })
    }
}
