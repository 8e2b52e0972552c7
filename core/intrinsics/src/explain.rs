//! A match, laid out for a person to follow.

use serde::Serialize;
use tdlab_ir::{Type, Use, read_module};
use tdlab_source::{FileId, Problems, Sources, Span, limits};

use crate::catalog::Intrinsics;
use crate::check::Checker;
use crate::intrinsic::Intrinsic;
use crate::mangle::Mangled;
use crate::matching::{Bindings, Fault, Match, Mismatch};
use crate::pattern::{Pattern, Pointers};
use crate::signature::Place;
use crate::wording::brief;

/// How one declaration or call is matched.
#[derive(Debug, Clone)]
pub struct Explanation<'a> {
    pub name: String,
    pub span: Span,
    pub is_call: bool,
    /// Of the intrinsic that the name is taken for.
    pub base_name: Option<&'a str>,
    pub verdict: MatchVerdict,
    /// The results, then the parameters.
    pub steps: Vec<MatchStep>,
    /// The type bound to each overload.
    pub overloads: Vec<Option<String>>,
    /// The right declaration, if the type or the name is wrong and there is one.
    pub correction: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum MatchVerdict {
    Matches,
    Misnamed,
    Mismatch,
    /// The text is malformed, the name is unknown or the record is faulty.
    Unchecked,
}

/// One result or parameter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct MatchStep {
    pub operand: String,
    /// What the record says, if it has such an operand.
    pub definition: Option<String>,
    /// What the IR says, if it has.
    pub found: Option<String>,
    pub state: MatchState,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum MatchState {
    Binds,
    Matches,
    Fails,
    Skipped,
}

impl<'a> Intrinsics<'a> {
    /// The last declaration or call that starts on `line` or before it, or else the first.
    pub fn explain(self, sources: &Sources, file: FileId, line: u32) -> Option<Explanation<'a>> {
        let mut problems = Problems::new(sources, limits::IR_DIAGNOSTICS);
        let outline = read_module(sources, file, self.pointees(), &mut problems);
        let end = sources.file(file).line_range(line).end;
        let after = outline.uses.partition_point(|usage| usage.span.start as usize <= end);
        let usage @ Use { name, span, is_call, shape, .. } = outline.uses.get(after.saturating_sub(1))?;
        let entry = self.lookup(name);
        let mut explanation = Explanation {
            name: brief(name),
            span: *span,
            is_call: *is_call,
            base_name: entry.map(|entry| &*entry.name),
            verdict: MatchVerdict::Unchecked,
            steps: Vec::new(),
            overloads: Vec::new(),
            correction: None,
        };
        if let (Some(Ok(intrinsic)), Some(shape)) = (entry.map(|entry| self.decode(entry)), shape) {
            let checker = Checker::new(self, &outline, problems);
            let ty = checker.matched_type(intrinsic, &shape.ty);
            explanation.fill(intrinsic, usage, &Match::new(&intrinsic.signature, &ty), checker.pointers);
        }
        Some(explanation)
    }
}

impl Explanation<'_> {
    fn fill(&mut self, intrinsic: &Intrinsic, usage: &Use, found: &Match, pointers: Pointers) {
        let (signature, mismatches) = (&intrinsic.signature, found.mismatches());
        let failure = |wanted: fn(&Mismatch) -> bool| {
            let mismatch = mismatches.iter().find(|mismatch| wanted(mismatch))?;
            Some((MatchState::Fails, found.describe(*mismatch, &intrinsic.name, pointers)))
        };
        let mut add = |operand: &str, definition: Option<String>, ty: Option<String>, (state, reason)| {
            self.steps.push(MatchStep { operand: operand.to_owned(), definition, found: ty, state, reason });
        };
        let wrong_results = failure(|mismatch| matches!(mismatch, Mismatch::Results));
        let wrong_count = failure(|mismatch| matches!(mismatch, Mismatch::ParameterCount));
        if signature.results.is_empty() || wrong_results.is_some() {
            let outcome = wrong_results.clone().unwrap_or((MatchState::Matches, "there is no result".to_owned()));
            add("result", Some(intrinsic.spell(&signature.results)), Some(brief(&found.found.result)), outcome);
        }
        for (place, pattern) in signature.operands() {
            let ty = found.type_at(place);
            let is_aligned = if matches!(place, Place::Parameter(_)) { &wrong_count } else { &wrong_results }.is_none();
            let outcome = match (ty, &wrong_count) {
                (Some(ty), _) if is_aligned => found.bindings.outcome(pattern, ty, pointers),
                (None, Some(failure)) if matches!(place, Place::Parameter(_)) => failure.clone(),
                _ => (MatchState::Skipped, "not compared, as the lists differ".to_owned()),
            };
            add(&label(place), Some(signature.spelling(pattern)), ty.map(brief), outcome);
        }
        let extra = signature.parameters.len();
        if let (Some(ty), Some(failure)) = (found.found.parameters.get(extra), wrong_count) {
            add(&label(Place::Parameter(extra)), None, Some(brief(ty)), failure);
        }
        if signature.is_vararg || found.found.is_vararg {
            let outcome = failure(|mismatch| matches!(mismatch, Mismatch::Vararg));
            let definition = signature.is_vararg.then(|| signature.spelling(&Pattern::Vararg));
            let outcome = outcome.unwrap_or((MatchState::Matches, "any further arguments".to_owned()));
            add("the rest", definition, found.found.is_vararg.then(|| "...".to_owned()), outcome);
        }

        self.overloads = found.bindings.types.iter().map(|ty| ty.map(brief)).collect();
        let name = Mangled::new(&intrinsic.name, found.bindings.types.iter().flatten().copied());
        self.verdict = match name {
            _ if !mismatches.is_empty() => MatchVerdict::Mismatch,
            Ok(name) if name.is(&usage.name) => MatchVerdict::Matches,
            _ => MatchVerdict::Misnamed,
        };
        if self.verdict != MatchVerdict::Matches {
            self.correction = intrinsic.correction(found, &usage.name, pointers).map(|instance| instance.declaration());
        }
    }
}

impl Bindings<'_> {
    fn outcome(&self, pattern: &Pattern, found: &Type, pointers: Pointers) -> (MatchState, String) {
        let meaning = self.signature.meaning(pattern);
        match (self.compare(pattern, found), pattern.own_slot()) {
            (Ok(()), Some(slot)) => {
                let ty = self.get(slot).map(brief).unwrap_or_default();
                (MatchState::Binds, format!("binds overload {slot} to `{ty}`"))
            }
            (Ok(()), None)
                if matches!((pattern, found), (Pattern::Pointer { .. }, Type::Pointer { pointee: None, .. })) =>
            {
                (MatchState::Matches, "is a pointer, and has no pointee to compare".to_owned())
            }
            (Ok(()), None) => (MatchState::Matches, format!("is {meaning}")),
            (Err(fault), _) => {
                let state = if fault == Fault::Unbound { MatchState::Skipped } else { MatchState::Fails };
                (state, self.predicate(pattern, found, fault, pointers))
            }
        }
    }
}

fn label(place: Place) -> String {
    place.to_string().trim_start_matches("the ").to_owned()
}
