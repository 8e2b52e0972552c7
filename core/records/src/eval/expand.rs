//! Templates: the bodies of loops and multiclasses, read once and copied for each use.

use std::rc::Rc;

use tdlab_source::Span;
use tdlab_syntax::tree::LostName;
use tdlab_syntax::{Operator, Symbol};

use super::Evaluator;
use super::bindings::Pass;
use super::trail::SubjectKind;
use crate::store::{Check, Draft, Event, EventId, Mask, Parameter, Term};

#[derive(Debug, Clone)]
pub(super) enum Template {
    Def(Draft),
    Check(Check),
    Loop(Loop),
}

#[derive(Debug, Clone)]
pub(super) struct Loop {
    pub kind: LoopKind,
    /// The list, or the test.
    pub control: Term,
    pub keyword: Span,
    pub body: Vec<Template>,
}

/// An `if` is a loop of one turn or none, and its `else` is another.
#[derive(Debug, Clone, Copy)]
pub(super) enum LoopKind {
    Foreach { variable: Term, span: Span },
    Then,
    Else,
}

#[derive(Debug, Clone)]
pub(super) struct Multiclass {
    pub parameters: Vec<Parameter>,
    /// `Multiclass::NAME`
    pub name_variable: Term,
    pub templates: Rc<Vec<Template>>,
    pub span: Span,
    /// An error may have cost it some of its templates.
    pub is_broken: bool,
}

/// The state of copying some templates. Its variables are gathered in the bindings from `base` up.
pub(super) struct Expansion {
    pub base: usize,
    /// Nothing is left to bind the variables of a loop's list, so it must be known.
    pub is_last: bool,
    /// The `defm`, as its own defs log it and as those in a kept loop do; only the former list it in `!locs`.
    pub events: Option<[EventId; 2]>,
    /// The turns of the loops being unrolled, outermost first.
    pub turns: Vec<EventId>,
    pub loop_depth: u32,
}

impl Expansion {
    pub fn new(base: usize, is_last: bool, events: Option<[EventId; 2]>) -> Expansion {
        Expansion { base, is_last, events, turns: Vec::new(), loop_depth: 0 }
    }
}

impl Template {
    /// Applies `change` to each def, however deep in loops.
    pub fn for_each_def(&mut self, change: &mut impl FnMut(&mut Draft)) {
        match self {
            Template::Def(draft) => change(draft),
            Template::Check(_) => {}
            Template::Loop(inner) => inner.body.iter_mut().for_each(|template| template.for_each_def(change)),
        }
    }
}

impl Evaluator {
    pub(crate) fn multiclass_signature(&self, name: Symbol) -> Option<(&[Parameter], Term)> {
        self.multiclasses.get(&name).map(|multiclass| (&multiclass.parameters[..], multiclass.name_variable))
    }

    /// Copies templates into `copies`. Without that, each is finished as soon as it is copied.
    pub(super) fn expand(
        &mut self,
        templates: &[Template],
        expansion: &mut Expansion,
        mut copies: Option<&mut Vec<Template>>,
    ) {
        let mut rest = templates;
        while let [first, after @ ..] = rest
            && self.spend(1)
        {
            match (first, &mut copies) {
                (Template::Loop(inner), _) => self.expand_loop(inner, expansion, copies.as_deref_mut()),
                (Template::Check(check), _) => self.expand_check(*check, expansion, copies.as_deref_mut()),
                (Template::Def(draft), None) => {
                    let (pass, bound) = self.bind(expansion.base, &Pass::READING_RECORD);
                    let copy = self.copy_def(draft, expansion, &pass);
                    self.unbind(bound);
                    self.finish_def(copy);
                }
                // No record comes into view between these, so they can share one pass and what it remembers.
                (Template::Def(_), Some(copies)) => {
                    let (pass, bound) = self.bind(expansion.base, &Pass::READING_RECORD);
                    while let [Template::Def(draft), after @ ..] = rest
                        && self.spend(1)
                    {
                        self.budget.template_bytes += size_of::<Template>() + size_of_val(&draft.values[..]);
                        copies.push(Template::Def(self.copy_def(draft, expansion, &pass)));
                        rest = after;
                    }
                    self.unbind(bound);
                    continue;
                }
            }
            rest = after;
        }
    }

    #[inline(never)]
    fn copy_def(&mut self, draft: &Draft, expansion: &Expansion, pass: &Pass) -> Draft {
        let mut copy = draft.clone();
        // LLVM loses the dumps of a record that it copies.
        copy.checks.retain(|check| check.condition.is_some());
        let defm = expansion.events.map(|events| events[usize::from(expansion.loop_depth > 0)]);
        for &event in expansion.turns.iter().rev().chain(&defm) {
            self.db.histories.append(&mut copy.history, event);
        }
        if self.visit_draft(&mut copy, pass) {
            self.blame_draft(&copy, SubjectKind::Def);
        }
        copy
    }

    #[inline(never)]
    fn expand_check(&mut self, check: Check, expansion: &Expansion, copies: Option<&mut Vec<Template>>) {
        let mut checks = [check];
        let (pass, bound) = self.bind(expansion.base, &Pass::READING);
        self.visit_checks(&mut checks, &pass);
        self.unbind(bound);
        match copies {
            Some(copies) => {
                self.budget.template_bytes += size_of::<Template>();
                copies.push(Template::Check(checks[0]));
            }
            None => self.run_statement_check(checks[0]),
        }
    }

    pub(super) fn expand_loop(
        &mut self,
        source: &Loop,
        expansion: &mut Expansion,
        mut copies: Option<&mut Vec<Template>>,
    ) {
        if !self.enter() {
            return;
        }
        let control = self.visit_control(source, expansion);
        expansion.loop_depth += 1;
        match (source.kind, self.db.as_list(control), self.db.as_number(control)) {
            (LoopKind::Foreach { variable, span }, Some(places), _) => {
                for place in places {
                    if !self.spend(1) {
                        break;
                    }
                    let value = self.db.terms.at(place);
                    self.bindings.gathered.push((variable, value));
                    expansion.turns.push(self.db.histories.event(Event::Turn { variable, value, span }));
                    self.expand(&source.body, expansion, copies.as_deref_mut());
                    expansion.turns.pop();
                    self.bindings.gathered.pop();
                }
            }
            (LoopKind::Then | LoopKind::Else, _, Some(test)) => {
                if (test != 0) == matches!(source.kind, LoopKind::Then) {
                    self.expand(&source.body, expansion, copies);
                }
            }
            _ if self.blame(control, None) => self.lose_defs_of(&source.body),
            _ if let (false, Some(copies)) = (expansion.is_last, copies) => {
                let mut body = Vec::new();
                self.expand(&source.body, expansion, Some(&mut body));
                self.budget.template_bytes += size_of::<Template>();
                copies.push(Template::Loop(Loop { control, body, ..*source }));
            }
            _ => self.report_open_control(source, control),
        }
        expansion.loop_depth -= 1;
        self.leave();
    }

    /// A test that is still open at the last moment gets a final visit.
    #[inline(never)]
    fn visit_control(&mut self, source: &Loop, expansion: &Expansion) -> Term {
        if source.control.is_concrete() {
            return source.control;
        }
        let (mut pass, bound) = self.bind(expansion.base, &Pass::READING);
        let mut control = self.visit(source.control, &pass);
        if expansion.is_last && !matches!(source.kind, LoopKind::Foreach { .. }) {
            pass = Pass { is_final: true, mask: pass.mask | Mask::WAITING, epoch: self.bindings.new_epoch(), ..pass };
            control = self.visit(control, &pass);
        }
        self.unbind(bound);
        control
    }

    #[cold]
    #[inline(never)]
    fn report_open_control(&mut self, source: &Loop, control: Term) {
        self.lose_defs_of(&source.body);
        let (what, wanted) = match source.kind {
            LoopKind::Foreach { .. } => ("the list of this loop", "a list"),
            LoopKind::Then => ("the test of this `if`", "a number"),
            LoopKind::Else => return,
        };
        if control.is_concrete() {
            self.error(source.keyword, format!("{what} must be {wanted}, not {}", self.describe(control)));
        } else {
            self.report(
                self.unresolved(what, control, source.keyword, None).with_note(source.keyword, "in this statement"),
            );
        }
    }

    /// Notes that the defs of a loop that cannot run will be missing.
    #[cold]
    #[inline(never)]
    fn lose_defs_of(&mut self, templates: &[Template]) {
        for template in templates {
            match template {
                Template::Def(draft) => self.lose_names_starting_with(draft.name),
                Template::Loop(inner) => self.lose_defs_of(&inner.body),
                Template::Check(_) => {}
            }
        }
    }

    pub(super) fn lose_names_starting_with(&mut self, mut name: Term) {
        while self.db.terms.is(name, Operator::StrConcat) {
            [name] = self.db.terms.first(name);
        }
        if let Some(symbol) = name.as_text() {
            self.lose(LostName { symbol, is_prefix: true });
        }
    }
}
