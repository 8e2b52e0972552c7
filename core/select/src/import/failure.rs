//! Why a pattern gives no rule.

use std::rc::Rc;

use tdlab_records::{Database, Record, RecordId};
use tdlab_source::{Diagnostic, limits};

use super::Importer;

#[derive(Debug, Clone)]
pub enum Failure {
    /// The pattern is sound, but GlobalISel cannot express it.
    Skip(Skip),
    Error(Rc<Diagnostic>),
}

/// A real target has tens of thousands of these, so the text is put together only when it is asked for.
#[derive(Debug, Clone, Copy)]
pub struct Skip {
    /// `{}` stands for the name of the culprit.
    reason: &'static str,
    culprit: Option<RecordId>,
}

impl Skip {
    pub fn because(reason: &'static str) -> Skip {
        Skip { reason, culprit: None }
    }

    pub fn at(culprit: Record, reason: &'static str) -> Skip {
        Skip { reason, culprit: Some(culprit.id()) }
    }
}

impl From<Skip> for Failure {
    fn from(skip: Skip) -> Failure {
        Failure::Skip(skip)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Error(Rc::new(error))
    }
}

impl Failure {
    pub fn error(&self) -> Option<&Diagnostic> {
        if let Failure::Error(error) = self { Some(error) } else { None }
    }

    pub fn culprit(&self) -> Option<RecordId> {
        if let Failure::Skip(skip) = self { skip.culprit } else { None }
    }

    pub fn reason(&self, db: &Database) -> String {
        match self {
            Failure::Error(error) => error.message.clone(),
            Failure::Skip(Skip { reason, culprit }) => {
                reason.replace("{}", &culprit.map(|id| db.record_by_id(id).name()).unwrap_or_default())
            }
        }
    }
}

/// The work done so far, which stops fragments and variants from multiplying without end.
#[derive(Default)]
pub struct Budget {
    total: u64,
    /// The total when work on the subject began.
    start: u64,
    depth: u32,
}

impl Budget {
    /// The steps that making one node counts for, which also bounds memory.
    pub const NODE: u64 = 16;

    /// Starts on the next subject, unless the whole import has run out, which has then been reported.
    pub fn begin(&mut self) -> bool {
        self.start = self.total;
        self.total <= limits::IMPORT_STEPS
    }
}

impl<'a> Importer<'a> {
    #[cold]
    pub(super) fn error(&self, message: impl Into<String>) -> Failure {
        self.subject.error(message).into()
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Failure> {
        self.budget.total += steps;
        let Budget { total, start, .. } = self.budget;
        if total - start > limits::PATTERN_STEPS || total > limits::IMPORT_STEPS {
            Err(self.overspent())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn overspent(&self) -> Failure {
        self.error(if self.budget.total > limits::IMPORT_STEPS {
            format!("the patterns take more than {} steps to import; the rest are left out", limits::IMPORT_STEPS)
        } else {
            format!("this has too many alternatives or variants: it takes more than {} steps", limits::PATTERN_STEPS)
        })
    }

    /// Works one level down in a dag, which may be deep and may share its parts.
    #[inline]
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        if self.budget.depth >= limits::PATTERN_DEPTH {
            return Err(self.too_deep());
        }
        self.spend(1)?;
        self.budget.depth += 1;
        let outcome = work(self);
        self.budget.depth -= 1;
        outcome
    }

    pub(super) fn too_deep(&self) -> Failure {
        self.error(format!("dags and fragments are nested more than {} deep here", limits::PATTERN_DEPTH))
    }

    /// Works on a record that the subject uses. It gets its own errors and its own share of steps.
    pub(super) fn aside<T>(
        &mut self,
        record: Record<'a>,
        work: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (subject, spent) = (std::mem::replace(&mut self.subject, record), self.budget.total - self.budget.start);
        self.budget.start = self.budget.total;
        let outcome = self.nested(work);
        (self.subject, self.budget.start) = (subject, self.budget.total - spent);
        outcome
    }
}
