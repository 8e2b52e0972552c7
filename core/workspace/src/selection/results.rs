//! What a selection tells its caller.

use serde::Serialize;
use tdlab_records::RecordId;
use tdlab_select::execute::{Fate, HookKind, Line, Need, Question, Run, Selector};
use tdlab_select::mir::Function;
use tdlab_source::{IndexMap, Location};

use crate::{Outcome, Workspace};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct Selection {
    /// Of the patterns, the MIR and the hook file.
    pub outcome: Outcome,
    /// What is wrong with the request's options. Those concerned count as not given.
    pub complaints: Vec<String>,
    /// As `--select` prints it.
    pub text: String,
    pub functions: Vec<SelectedFunction>,
    /// Those that matter to this input, by name.
    pub predicates: Vec<SubtargetPredicate>,
    /// The target's hardware modes.
    pub modes: Vec<String>,
    /// How many rules the target has.
    pub rules: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct SelectedFunction {
    pub name: String,
    pub location: Location,
    /// It is malformed, and has no lines.
    pub has_errors: bool,
    /// How many instructions are still generic.
    pub unselected: usize,
    /// The body, selected as far as it can be.
    pub lines: Vec<SelectedLine>,
    /// The hooks that decide the outcome and have no answer.
    pub questions: Vec<HookQuestion>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct SelectedLine {
    pub text: String,
    /// The line of the instruction that it stands for. A label has none.
    pub input_line: Option<u32>,
    pub state: InstructionState,
    /// The pattern that built it, or that may yet apply.
    pub pattern: Option<PatternLink>,
    /// What would decide it.
    pub needs: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub enum InstructionState {
    /// It was not generic.
    Kept,
    Erased,
    Selected,
    /// LLVM would leave it to the target's C++.
    NoRule,
    Undecided,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct PatternLink {
    /// Of the `Pattern` or `Instruction` record.
    pub name: String,
    pub location: Location,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct HookQuestion {
    /// These two start the answer's line in a hook file.
    pub name: String,
    pub subject: String,
    pub reply: HookReply,
    /// Its C++, or else the name of the C++ function.
    pub code: String,
    /// Of its record.
    pub location: Location,
    /// The line of the instruction that waits for it.
    pub input_line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub enum HookReply {
    YesOrNo,
    OperandsOrNo,
    Operands,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct SubtargetPredicate {
    pub name: String,
    /// `None` if it was not given.
    pub holds: Option<bool>,
    /// Its C++.
    pub condition: String,
}

impl InstructionState {
    pub(super) fn of(fate: &Fate) -> InstructionState {
        match fate {
            Fate::Kept => InstructionState::Kept,
            Fate::Erased { .. } | Fate::Unreachable | Fate::Bypassed => InstructionState::Erased,
            Fate::Selected { .. } => InstructionState::Selected,
            Fate::NoRule => InstructionState::NoRule,
            Fate::Undecided { .. } => InstructionState::Undecided,
        }
    }
}

impl Workspace {
    pub(super) fn faulty_function(&self, function: &Function) -> SelectedFunction {
        SelectedFunction {
            name: function.name.clone(),
            location: self.sources.locate(function.name_span),
            has_errors: true,
            unselected: function.instructions.len(),
            lines: Vec::new(),
            questions: Vec::new(),
        }
    }

    pub(super) fn selected_function(
        &self,
        selector: Selector,
        function: &Function,
        run: &Run,
        listing: Vec<Line>,
    ) -> SelectedFunction {
        let mut questions = IndexMap::default();
        let mut line = |Line { text, origin }| {
            let fate = origin.map_or(&Fate::Kept, |index: usize| &run.fates[index]);
            let input_line = origin.map(|index| self.line_of(function, index));
            let (rule, needs) = match fate {
                Fate::Selected { rule, .. } => (Some(*rule), &[][..]),
                Fate::Undecided { rule, needs } => (Some(*rule), &needs[..]),
                _ => (None, &[][..]),
            };
            for need in needs {
                if let (Need::Hook(question), Some(line)) = (need, input_line) {
                    let key = (question.name.clone(), question.subject.clone());
                    questions.entry(key).or_insert_with(|| self.hook_question(question, line));
                }
            }
            SelectedLine {
                text,
                input_line,
                state: InstructionState::of(fate),
                pattern: rule.map(|rule| self.pattern_link(selector.import.rules[rule].pattern)),
                needs: (!needs.is_empty()).then(|| self.describe_needs(needs)),
            }
        };
        let lines = listing.into_iter().map(&mut line).collect();
        let questions = questions.into_values().collect();
        SelectedFunction {
            has_errors: false,
            unselected: run.obstacles.len(),
            lines,
            questions,
            ..self.faulty_function(function)
        }
    }

    pub(super) fn line_of(&self, function: &Function, instruction: usize) -> u32 {
        let span = function.instructions[instruction].span;
        self.sources.file(span.file).line(span.start as usize)
    }

    pub(super) fn pattern_link(&self, pattern: RecordId) -> PatternLink {
        let record = self.database().record_by_id(pattern);
        PatternLink { name: record.name().into_owned(), location: self.sources.locate(record.span()) }
    }

    fn hook_question(&self, question: &Question, input_line: u32) -> HookQuestion {
        let record = self.database().record_by_id(question.record);
        let (reply, field) = match question.kind {
            HookKind::Predicate { field } => (HookReply::YesOrNo, field),
            HookKind::Matcher => (HookReply::OperandsOrNo, "MatcherFn"),
            HookKind::Renderer => (HookReply::Operands, "RendererFn"),
        };
        HookQuestion {
            name: question.name.clone(),
            subject: question.subject.clone(),
            reply,
            code: record.string(field).unwrap_or_default().trim_matches('\n').trim_end().to_owned(),
            location: self.sources.locate(record.span()),
            input_line,
        }
    }

    pub(super) fn subtarget_predicate(&self, selector: Selector, id: RecordId) -> SubtargetPredicate {
        let record = self.database().record_by_id(id);
        SubtargetPredicate {
            name: record.name().into_owned(),
            holds: selector.configuration.holds(id),
            condition: record.string("CondString").unwrap_or_default().into_owned(),
        }
    }
}
