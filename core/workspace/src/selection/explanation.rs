//! Why one instruction was selected as it was, and why not by a given pattern.

use std::fmt;

use serde::{Deserialize, Serialize};
use tdlab_records::{Record, RecordId};
use tdlab_select::execute::{Fate, Run, Selector, Step, Trial, Verdict};
use tdlab_select::mir::{self, Function};
use tdlab_select::target::definitions;
use tdlab_source::{IndexSet, Location, nearest};

use super::{InstructionState, PatternLink, SelectionRequest};
use crate::{Host, Workspace};

const MOST_CANDIDATES: usize = 200;
const MOST_STEPS: usize = 5_000;
const POINTER_ADVICE: &str = "It misses only because a pointer is not a scalar to LLVM. Name the pointer in a pattern \
    of its own with a PtrValueType, use iPTR on an operand that the generic opcode declares as ptypeN, or try \
    --pointers-as-scalars, which LLVM does not have.";

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export, optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct SelectionQuery {
    /// The instruction's line in the MIR file.
    pub line: u32,
    /// Lists only the rules of this pattern: its name, an instruction that it builds, or `FILE:LINE`.
    pub why_not: Option<String>,
    /// Also lists the rules for other types and intrinsics.
    pub all_rules: Option<bool>,
    /// Also gives the way through the match table.
    pub steps: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct SelectionExplanation {
    /// As it stands in the input.
    pub instruction: String,
    pub location: Location,
    pub state: InstructionState,
    /// What became of it, in a sentence.
    pub summary: String,
    /// In the order in which they are tried.
    pub candidates: Vec<CandidateRule>,
    /// How many rules are not listed.
    pub omitted: usize,
    /// Why the pattern asked about gives no rule, or fewer than it might.
    pub remarks: Vec<String>,
    pub steps: Vec<TableStep>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct CandidateRule {
    /// Its line in `--list-rules`.
    pub number: usize,
    pub text: String,
    pub pattern: PatternLink,
    pub outcome: CandidateOutcome,
    /// The checks that fail or cannot be made, or why another rule comes first.
    pub reasons: Vec<String>,
    /// The ways out, if it misses only on a pointer type.
    pub advice: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub enum CandidateOutcome {
    Applies,
    Fails,
    Undecided,
    /// No check fails, but it is not reached.
    Outranked,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct TableStep {
    pub depth: usize,
    pub text: String,
    /// `None` where a switch or a rule is entered.
    pub outcome: Option<CheckOutcome>,
    /// The line of the instruction that is looked at.
    pub input_line: u32,
    pub pattern: Option<PatternLink>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub enum CheckOutcome {
    Holds,
    Fails,
    Unknown,
}

impl Workspace {
    /// `None` if the line holds no instruction, or its function has errors.
    pub fn explain_selection(
        &mut self,
        request: &SelectionRequest,
        query: &SelectionQuery,
        host: &mut dyn Host,
    ) -> Result<Option<SelectionExplanation>, String> {
        self.with_selector(request, host, |this, selector, file| this.explain_line(selector, file, query))
    }

    fn explain_line(
        &self,
        selector: Selector,
        file: &mir::File,
        query: &SelectionQuery,
    ) -> Option<SelectionExplanation> {
        let offset = self.sources.file(file.id).line_range(query.line).start;
        let (ref function, _) = file.document_at(offset)?.function().filter(|(_, errors)| errors.is_empty())?;
        let root = (0..function.instructions.len()).find(|&index| self.line_of(function, index) == query.line)?;
        let mut run = Run::new(selector, function).ok()?;
        run.advance_to(root);
        let (rules, remarks) = match query.why_not.as_deref() {
            Some(pattern) => self.rules_asked_about(selector, pattern.trim()),
            None => (run.candidates(root).to_vec(), Vec::new()),
        };
        let mut trials = run.try_rules(root, &rules);
        let steps = if query.steps == Some(true) { run.steps(root, MOST_STEPS) } else { Vec::new() };
        run.finish();

        let fate = &run.fates[root];
        let shows_all =
            query.all_rules == Some(true) || (query.why_not.is_some() && trials.iter().all(|trial| trial.is_remote));
        let mut failed = 0;
        trials.retain(|trial| {
            let is_shown = shows_all || !trial.is_remote;
            failed += usize::from(is_shown);
            is_shown && (failed <= MOST_CANDIDATES || deciding_rule(fate) == Some(trial.rule))
        });
        let instruction = &function.instructions[root];
        Some(SelectionExplanation {
            instruction: self.instruction_text(instruction),
            location: self.sources.locate(instruction.span),
            state: InstructionState::of(fate),
            summary: self.summary(function, fate, run.candidates(root).is_empty()),
            omitted: rules.len() - trials.len(),
            candidates: trials.into_iter().map(|trial| self.candidate(selector, trial, fate)).collect(),
            remarks,
            steps: steps.into_iter().map(|step| self.table_step(selector, function, step)).collect(),
        })
    }

    fn summary(&self, function: &Function, fate: &Fate, has_no_rules: bool) -> String {
        match fate {
            Fate::Kept => "It is not generic, so it stays as it is.".to_owned(),
            Fate::Bypassed => "It is only a hint, so its source takes the place of its result.".to_owned(),
            Fate::Unreachable => "Its block is unreachable, so it is erased.".to_owned(),
            Fate::Erased { folded_into: None } => "Nothing needs its result, so it is erased.".to_owned(),
            Fate::Erased { folded_into: Some(root) } => {
                format!("It is folded into the instruction on line {}, and erased.", self.line_of(function, *root))
            }
            Fate::Selected { rule, built } => {
                let opcodes: Vec<&str> = built.iter().map(|instruction| &instruction.opcode[..]).collect();
                format!("Rule {} selects it as {}.", rule + 1, opcodes.join(", "))
            }
            Fate::NoRule if has_no_rules => {
                "No pattern has this opcode at its root, so it is left to the target's C++.".to_owned()
            }
            Fate::NoRule => "No rule applies, so it is left to the target's C++.".to_owned(),
            Fate::Undecided { rule, needs } => {
                format!("Rule {} may apply: it needs {}.", rule + 1, self.describe_needs(needs))
            }
        }
    }

    fn candidate(&self, Selector { db, import, .. }: Selector, trial: Trial, fate: &Fate) -> CandidateRule {
        let rule = &import.rules[trial.rule];
        let (outcome, reasons) = match deciding_rule(fate) {
            _ if !trial.failures.is_empty() => (CandidateOutcome::Fails, trial.failures),
            Some(first) if first == trial.rule && trial.open.is_empty() => (CandidateOutcome::Applies, Vec::new()),
            Some(first) if first == trial.rule => (CandidateOutcome::Undecided, trial.open),
            Some(first) => {
                let (number, theirs, ours) = (first + 1, import.rules[first].complexity, rule.complexity);
                let reason = if theirs > ours {
                    format!(
                        "rule {number} comes first, with complexity {theirs} against {ours}; AddedComplexity changes that"
                    )
                } else {
                    format!("rule {number} comes first at the same complexity, {ours}; AddedComplexity breaks the tie")
                };
                (CandidateOutcome::Outranked, [vec![reason], trial.open].concat())
            }
            None => {
                (CandidateOutcome::Outranked, vec!["the instruction is erased before any rule is tried".to_owned()])
            }
        };
        CandidateRule {
            number: trial.rule + 1,
            text: rule.display(db, &import.target).to_string(),
            pattern: self.pattern_link(rule.pattern),
            outcome,
            reasons,
            advice: trial.misses_by_pointer.then(|| POINTER_ADVICE.to_owned()),
        }
    }

    fn table_step(&self, selector: Selector, function: &Function, step: Step) -> TableStep {
        TableStep {
            depth: step.depth,
            text: step.text,
            outcome: step.verdict.map(|verdict| match verdict {
                Verdict::Holds => CheckOutcome::Holds,
                Verdict::Fails => CheckOutcome::Fails,
                Verdict::Unknown(_) => CheckOutcome::Unknown,
            }),
            input_line: self.line_of(function, step.instruction),
            pattern: step.rule.map(|rule| self.pattern_link(selector.import.rules[rule].pattern)),
        }
    }

    /// The rules of the patterns that `name` stands for, and the reasons for those that are skipped.
    fn rules_asked_about(&self, Selector { db, import, .. }: Selector, name: &str) -> (Vec<usize>, Vec<String>) {
        let records = || ["Instruction", "Pattern"].into_iter().flat_map(|class| definitions(db, class));
        let named = db.record(name).map(Record::id);
        let place = name.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
        let patterns: IndexSet<RecordId> = match (named, place) {
            (Some(named), _) => {
                records().filter(|&record| record.id() == named || builds(record, named)).map(Record::id).collect()
            }
            (None, Some((file, line))) => self.last_defined_by(records(), file, line),
            (None, None) => IndexSet::default(),
        };
        let rules: Vec<usize> =
            (0..import.rules.len()).filter(|&rule| patterns.contains(&import.rules[rule].pattern)).collect();
        let skipped = import.skipped(db).iter().filter(|skipped| patterns.contains(&skipped.pattern));
        let mut remarks: Vec<String> = (skipped.take(MOST_CANDIDATES))
            .map(|skipped| {
                let Location { file, line, .. } = self.pattern_link(skipped.pattern).location;
                let extent = if skipped.is_partial { " in part" } else { "" };
                format!("The pattern at {file}:{line} is skipped{extent}: {}.", skipped.reason)
            })
            .collect();
        if patterns.is_empty() {
            let near = nearest(name.as_bytes(), records().map(Record::name_bytes)).filter(|_| place.is_none());
            let advice = near.map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
            remarks.push(format!(
                "There is no pattern or instruction {} {name}.{advice}",
                if place.is_some() { "at" } else { "named" }
            ));
        } else if rules.is_empty() && remarks.is_empty() {
            remarks.push(format!("{name} gives no rule: it has no pattern, or one that LLVM drops without a word."));
        }
        (rules, remarks)
    }

    /// The records of the last `def` or `defm` that starts no later than `line`, as a pattern may span lines.
    fn last_defined_by<'a>(
        &self,
        records: impl Iterator<Item = Record<'a>>,
        path: &str,
        line: u32,
    ) -> IndexSet<RecordId> {
        let (mut found, mut found_line) = (IndexSet::default(), 0);
        for (record, span) in records.flat_map(|record| [(record, record.span()), (record, record.outermost_span())]) {
            let file = self.sources.file(span.file);
            if !file.path().strip_suffix(path).is_some_and(|folder| folder.is_empty() || folder.ends_with('/')) {
                continue;
            }
            let start = file.line(span.start as usize);
            if (found_line + 1..=line).contains(&start) {
                (found, found_line) = (IndexSet::default(), start);
            }
            if start == found_line {
                found.insert(record.id());
            }
        }
        found
    }
}

fn deciding_rule(fate: &Fate) -> Option<usize> {
    if let Fate::Selected { rule, .. } | Fate::Undecided { rule, .. } = fate { Some(*rule) } else { None }
}

/// Whether `instruction` is outermost in the result of a `Pattern`.
fn builds(pattern: Record, instruction: RecordId) -> bool {
    let outermost = || pattern.get("ResultInstrs")?.as_list()?.get(0)?.as_dag()?.operator().as_record();
    outermost().is_some_and(|record| record.id() == instruction)
}

/// As `--explain-selection` prints it.
impl fmt::Display for SelectionExplanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}:{}: {}\n{}", self.location.file, self.location.line, self.instruction, self.summary)?;
        self.remarks.iter().try_for_each(|remark| writeln!(f, "{remark}"))?;
        for CandidateRule { number, text, pattern: PatternLink { location, .. }, outcome, reasons, advice } in
            &self.candidates
        {
            let outcome = match outcome {
                CandidateOutcome::Applies => "applies",
                CandidateOutcome::Fails => "fails",
                CandidateOutcome::Undecided => "is undecided",
                CandidateOutcome::Outranked => "is not reached",
            };
            writeln!(f, "\n{}:{}: rule {number} {outcome}: {text}", location.file, location.line)?;
            reasons.iter().chain(advice).try_for_each(|reason| writeln!(f, "    {reason}"))?;
        }
        if self.omitted > 0 {
            writeln!(f, "\nRules not listed: {}", self.omitted)?;
        }
        if !self.steps.is_empty() {
            writeln!(f, "\nThrough the match table:")?;
        }
        self.steps.iter().try_for_each(|TableStep { depth, text, outcome, .. }| {
            let mark = match outcome {
                None => "",
                Some(CheckOutcome::Holds) => "yes",
                Some(CheckOutcome::Fails) => "no",
                Some(CheckOutcome::Unknown) => "?",
            };
            writeln!(f, "{mark:>5}  {:indent$}{text}", "", indent = depth * 2)
        })
    }
}
