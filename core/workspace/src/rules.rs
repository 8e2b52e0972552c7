//! The GlobalISel rules that the records give, and the patterns that give none.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::rc::Rc;

use serde::Serialize;
use tdlab_records::RecordId;
use tdlab_select::import::{Import, Skipped};
use tdlab_select::rule::Rule;
use tdlab_source::Location;

use crate::{Outcome, Workspace};

/// The last import, with the revision of the evaluation that it was made from.
pub(crate) type Imported = RefCell<Option<(u64, Rc<Import>)>>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct RulePage {
    pub total: usize,
    pub rules: Vec<ListedRule>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct ListedRule {
    /// As `--list-rules` prints it.
    pub text: String,
    /// The name of the `Pattern` or `Instruction` record.
    pub pattern: String,
    pub location: Location,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct SkippedPage {
    pub total: usize,
    pub patterns: Vec<SkippedPattern>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct SkippedPattern {
    /// The name of the `Pattern` or `Instruction` record.
    pub pattern: String,
    pub location: Location,
    pub reason: String,
    /// The definition of the node, fragment or instruction that the reason names.
    pub culprit: Option<Location>,
    /// The pattern is malformed.
    pub is_error: bool,
    /// Another alternative, variant or mode of the pattern gives a rule.
    pub is_partial: bool,
}

impl Workspace {
    /// Imports the patterns, unless that has been done since the records last changed.
    pub(crate) fn import(&self) -> Rc<Import> {
        let (mut imported, revision) = (self.imported.borrow_mut(), self.evaluation.revision());
        imported.take_if(|(made_from, _)| *made_from != revision);
        imported.get_or_insert_with(|| (revision, Rc::new(Import::new(self.database())))).1.clone()
    }

    /// The errors in the target's registers, instructions and patterns.
    pub fn import_outcome(&self) -> Outcome {
        self.outcome_of(&self.import().diagnostics)
    }

    /// In the order in which they are tried.
    pub fn rules(&self, start: usize, count: usize) -> RulePage {
        let import = self.import();
        let list = |rule: &Rule| ListedRule {
            text: rule.display(self.database(), &import.target).to_string(),
            pattern: self.database().record_by_id(rule.pattern).name().into_owned(),
            location: self.record_location(rule.pattern),
        };
        RulePage { total: import.rules.len(), rules: import.rules.iter().skip(start).take(count).map(list).collect() }
    }

    /// In order of definition, once for each pattern and reason.
    pub fn skipped_patterns(&self, start: usize, count: usize) -> SkippedPage {
        let import = self.import();
        let skipped = import.skipped(self.database());
        let list = |skipped: &Skipped| SkippedPattern {
            pattern: self.database().record_by_id(skipped.pattern).name().into_owned(),
            location: self.record_location(skipped.pattern),
            reason: skipped.reason.clone(),
            culprit: skipped.culprit.map(|culprit| self.record_location(culprit)),
            is_error: skipped.is_error,
            is_partial: skipped.is_partial,
        };
        SkippedPage { total: skipped.len(), patterns: skipped.iter().skip(start).take(count).map(list).collect() }
    }

    pub fn print_rules(&self, out: &mut dyn Write) -> io::Result<()> {
        let (import, mut out) = (self.import(), BufWriter::with_capacity(1 << 16, out));
        for rule in &import.rules {
            writeln!(out, "{}", rule.display(self.database(), &import.target))?;
        }
        out.flush()
    }

    pub fn print_skipped_patterns(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        for SkippedPattern { pattern, location, reason, is_partial, .. } in
            self.skipped_patterns(0, usize::MAX).patterns
        {
            let (Location { file, line, column, .. }, extent) = (location, if is_partial { " (in part)" } else { "" });
            writeln!(out, "{file}:{line}:{column}: {pattern}{extent}: {reason}")?;
        }
        out.flush()
    }

    fn record_location(&self, record: RecordId) -> Location {
        self.sources.locate(self.database().record_by_id(record).span())
    }
}
