//! Where each statement is and how much existed before it, which lets an editor look back at that moment.

use tdlab_source::Span;
use tdlab_syntax::tree::{Identifier, Statement, StatementKind};

use super::Evaluator;

#[derive(Default)]
pub(super) struct Outline {
    /// The keyword of each statement, in the order read.
    pub statements: Vec<(Span, Moment)>,
    /// The names of top-level `defvar`s and of `defset`s.
    pub variables: Vec<Identifier>,
    /// The names of `deftype`s.
    pub aliases: Vec<Identifier>,
}

/// How many there were of each.
#[derive(Debug, Clone, Copy)]
pub(super) struct Moment {
    pub records: u32,
    pub classes: u32,
    pub multiclasses: u32,
    pub variables: u32,
}

impl Outline {
    pub fn mark(&self) -> [usize; 3] {
        [self.statements.len(), self.variables.len(), self.aliases.len()]
    }

    pub fn rewind(&mut self, [statements, variables, aliases]: [usize; 3]) {
        self.statements.truncate(statements);
        self.variables.truncate(variables);
        self.aliases.truncate(aliases);
    }
}

impl Evaluator {
    #[inline]
    pub(super) fn moment(&self) -> Moment {
        Moment {
            records: self.db.records.len() as u32,
            classes: self.db.classes.len() as u32,
            multiclasses: self.multiclasses.len() as u32,
            variables: self.outline.variables.len() as u32,
        }
    }

    #[inline]
    pub(super) fn add_to_outline(&mut self, statement: &Statement, is_global: bool) {
        self.outline.statements.push((statement.keyword, self.moment()));
        match statement.kind {
            StatementKind::Defvar(defvar) if is_global => self.outline.variables.push(defvar.name),
            StatementKind::Defset { name, .. } => self.outline.variables.push(name),
            StatementKind::Deftype { name, .. } => self.outline.aliases.push(name),
            _ => {}
        }
    }
}
