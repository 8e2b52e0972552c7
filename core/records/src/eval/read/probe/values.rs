//! The values that a term took.
//!
//! A record's history lists each substitution that it went through. Making the same ones on a term of its
//! definition, and then the record's final pass, gives what that term was for this record.

use tdlab_source::{IndexMap, Span};
use tdlab_syntax::Symbol;

use super::{Description, Probe, TakenValue};
use crate::eval::Evaluator;
use crate::eval::bindings::Pass;
use crate::store::{ClassId, Event, History, RecordId, Standing, Tag, Term};

const MOST_VALUES: usize = 12;
const MOST_VALUE_BYTES: usize = 240;
const MOST_NAMES: usize = 3;
/// The search ends after this many evaluation steps, a few milliseconds.
const MOST_STEPS: u64 = 200_000;
/// Elements of nested operators being tried inside one another.
const MOST_GUARDS: usize = 200;

/// What decides whether, and how often, an expression is evaluated.
#[derive(Debug, Clone, Copy)]
pub(super) enum Guard {
    /// The variable takes each element of the list. `!foldl` has a total too.
    Each { variable: Term, list: Term, total: Option<Total> },
    /// The test has this outcome.
    When(Term, bool),
}

/// The variable that is `start` in the first turn, and then what `body` was in the turn before.
#[derive(Debug, Clone, Copy)]
pub(super) struct Total {
    pub variable: Term,
    pub start: Term,
    pub body: Term,
}

/// What tells the records that the position had a part in.
#[derive(Default)]
pub(super) struct Origin {
    pub class: Option<ClassId>,
    pub multiclass: Option<Symbol>,
    /// The variables of the enclosing loops.
    pub loops: Vec<Span>,
    /// Outside a class, the statements that made them.
    pub region: Option<Span>,
    /// The enclosing `foreach` and `if` statements, for when they make no record.
    pub statement_guards: Vec<Guard>,
}

/// The substitutions for one record, in order, each of several variables at once.
#[derive(Default)]
struct Trial {
    record: Option<RecordId>,
    substitutions: Vec<Vec<(Term, Term)>>,
}

struct Findings {
    values: IndexMap<String, (Term, Vec<RecordId>)>,
    last_step: u64,
    is_cut_short: bool,
}

impl Probe<'_> {
    /// Also gives the records among the values.
    pub(super) fn add_values(&mut self, term: Term, description: &mut Description) -> Vec<RecordId> {
        let last_step = self.evaluator.steps() + MOST_STEPS;
        let mut findings = Findings { values: IndexMap::default(), last_step, is_cut_short: false };
        let mut guards = std::mem::take(&mut self.guards);
        let records: Vec<RecordId> = match term.is_concrete() {
            true => Vec::new(),
            false => self.records_from_here().take(MOST_STEPS as usize).collect(),
        };
        for &record in &records {
            self.veil.show_only(self.evaluator, record.index());
            let mut trial = self.trial(record);
            self.try_term(term, &guards, &mut trial, &mut findings);
            if findings.is_cut_short {
                break;
            }
        }
        if records.is_empty() {
            self.veil.show_only(self.evaluator, self.veil.moment.records as usize);
            guards.splice(..0, self.origin.statement_guards.iter().copied());
            let guards = if term.is_concrete() { &[][..] } else { &guards };
            self.try_term(term, guards, &mut Trial::default(), &mut findings);
        }
        description.has_more_values = findings.is_cut_short;
        let found = findings.values.values().filter_map(|(term, _)| term.as_record()).collect();
        let taken = |(value, (_, records)): (String, (Term, Vec<RecordId>))| TakenValue {
            value,
            record_count: records.len() as u32,
            records: records.iter().take(MOST_NAMES).map(|&id| self.name_of(id)).collect(),
        };
        description.values = findings.values.into_iter().map(taken).collect();
        found
    }

    /// One def is described as such. Of several, the names are the values.
    pub(super) fn describe_record_name(&self, description: &mut Description) {
        let records: Vec<RecordId> = self.records_from_here().take(MOST_VALUES + 1).collect();
        if let [id] = records[..] {
            return self.describe_def(id, description);
        }
        let taken = |&id| TakenValue { value: self.name_of(id), records: Vec::new(), record_count: 0 };
        description.values = records.iter().take(MOST_VALUES).map(taken).collect();
        description.has_more_values = records.len() > MOST_VALUES;
    }

    fn name_of(&self, id: RecordId) -> String {
        String::from_utf8_lossy(self.evaluator.db.record_name(id)).into_owned()
    }

    /// The records that the position had a part in.
    pub(super) fn records_from_here(&self) -> impl Iterator<Item = RecordId> {
        let db = &self.evaluator.db;
        let end = if self.origin.class.is_some() || self.origin.region.is_some() { self.veil.end } else { 0 };
        (self.veil.moment.records..end as u32).map(RecordId).filter(move |id| {
            let record = &db.records[id.index()];
            let is_lost = record.standing == Standing::Hidden && id.index() < self.veil.shown();
            match (self.origin.class, self.origin.region) {
                _ if is_lost => false,
                (Some(class), _) => db.derives(record.ty, class),
                (None, Some(region)) => {
                    region.contains(db.span(record.site)) && !self.is_class_value(*id)
                        || db.histories.is_expanded_in(record.history, region)
                }
                (None, None) => false,
            }
        })
    }

    /// A class value is placed where it names its class, and a def never is.
    fn is_class_value(&self, id: RecordId) -> bool {
        let db = &self.evaluator.db;
        let record = &db.records[id.index()];
        let newest = db.histories.newest_first(record.history).next();
        matches!(newest, Some(Event::Inherit { span, .. }) if span == db.span(record.site))
    }

    fn trial(&mut self, id: RecordId) -> Trial {
        let db = &self.evaluator.db;
        let record = &db.records[id.index()];
        let events = db.histories.oldest_first(record.history);
        let is_first = |event: &Event| match *event {
            Event::Inherit { class, .. } => self.leads_here(class),
            _ if self.origin.class.is_some() => false,
            Event::Expand { multiclass, .. } => self.origin.multiclass == Some(multiclass),
            Event::Turn { span, .. } => self.origin.loops.contains(&span),
            _ => false,
        };
        // The last parent that has a field is the one that sets it.
        let first = match self.origin.class {
            Some(_) => events.iter().rposition(is_first),
            None => events.iter().position(is_first),
        };
        let (mut steps, later) = match &events[first.unwrap_or(events.len())..] {
            [parent @ Event::Inherit { .. }, later @ ..] => (self.descent(*parent), later),
            later => (Vec::new(), later),
        };
        steps.extend(later.iter().filter(|event| matches!(event, Event::Expand { .. } | Event::Turn { .. })));
        let name = Term::string(record.name);
        let substitutions = steps.into_iter().map(|step| self.substitution(step, name)).collect();
        self.evaluator.budget.steps += events.len() as u64;
        Trial { record: Some(id), substitutions }
    }

    fn leads_here(&self, parent: ClassId) -> bool {
        let db = &self.evaluator.db;
        self.origin.class.is_some_and(|class| db.derives(db.class_data(parent).ty, class))
    }

    /// Each naming of a parent, from that of the class at the position down to `last`.
    fn descent(&self, last: Event) -> Vec<Event> {
        let db = &self.evaluator.db;
        let naming = |history: History| {
            let mut events = db.histories.newest_first(history);
            events.find(|event| matches!(*event, Event::Inherit { class, .. } if self.leads_here(class)))
        };
        let earlier = |event: &Event| match *event {
            Event::Inherit { class, .. } => naming(db.class_data(class).body.history),
            _ => None,
        };
        let mut events: Vec<Event> = std::iter::successors(Some(last), earlier).take(db.classes.len()).collect();
        events.reverse();
        events
    }

    fn substitution(&self, event: Event, record_name: Term) -> Vec<(Term, Term)> {
        let db = &self.evaluator.db;
        let (parameters, arguments, name) = match event {
            Event::Inherit { class, arguments, .. } => {
                let data = db.class_data(class);
                (&data.parameters, arguments, (data.name_variable, record_name))
            }
            Event::Expand { multiclass, arguments, .. } => {
                let data = &self.evaluator.multiclasses[&multiclass];
                (&data.parameters, arguments, (data.name_variable, db.terms.operands(arguments)[0]))
            }
            Event::Turn { variable, value, .. } => return vec![(variable, value)],
            Event::Declare { .. } | Event::Let { .. } => return Vec::new(),
        };
        let mut pairs = Vec::new();
        Evaluator::gather_arguments(&mut pairs, parameters, &db.terms.operands(arguments)[1..]);
        pairs.push(name);
        pairs
    }

    fn settle(&mut self, mut term: Term, trial: &Trial) -> Term {
        let evaluator = &mut *self.evaluator;
        for pairs in &trial.substitutions {
            let base = evaluator.bindings.gathered.len();
            evaluator.bindings.gathered.extend(pairs);
            let (pass, bound) = evaluator.bind(base, &Pass::READING_RECORD);
            evaluator.bindings.gathered.truncate(base);
            term = evaluator.visit(term, &pass);
            evaluator.unbind(bound);
        }
        evaluator.budget.steps += 8 + 4 * trial.substitutions.len() as u64;
        let (pass, bound) = evaluator.bind_final(trial.record);
        term = evaluator.visit(term, &pass);
        evaluator.unbind(bound);
        term
    }

    fn try_term(&mut self, term: Term, guards: &[Guard], trial: &mut Trial, findings: &mut Findings) {
        findings.is_cut_short |= self.evaluator.steps() > findings.last_step
            || self.evaluator.budget.is_aborted
            || guards.len() > MOST_GUARDS;
        match *guards {
            _ if findings.is_cut_short => {}
            [] => {
                let value = self.settle(term, trial);
                self.note(value, trial.record, findings);
            }
            [Guard::When(test, outcome), ref rest @ ..] => {
                let test = self.settle(test, trial);
                if self.evaluator.db.as_number(test).is_some_and(|number| (number != 0) == outcome) {
                    self.try_term(term, rest, trial, findings);
                }
            }
            [Guard::Each { variable: Term::ERROR, .. }, ..]
            | [Guard::Each { total: Some(Total { variable: Term::ERROR, .. }), .. }, ..] => {}
            [Guard::Each { variable, list, total }, ref rest @ ..] => {
                let mut so_far = total.map(|total| (total.variable, self.settle(total.start, trial)));
                let list = self.settle(list, trial);
                for place in self.evaluator.db.as_list(list).unwrap_or_default() {
                    let pairs = [(variable, self.evaluator.db.terms.at(place))].into_iter().chain(so_far);
                    // First, since the variable of an operator hides any loop variable of its name.
                    trial.substitutions.insert(0, pairs.collect());
                    self.try_term(term, rest, trial, findings);
                    so_far = total.map(|total| (total.variable, self.settle(total.body, trial)));
                    trial.substitutions.remove(0);
                    if findings.is_cut_short {
                        break;
                    }
                }
            }
        }
    }

    fn note(&self, mut value: Term, record: Option<RecordId>, findings: &mut Findings) {
        let db = &self.evaluator.db;
        let field = |variable| db.field_value(record?, db.names.variable_name(variable));
        if value.is(Tag::Variable) && field(value) == Some(Term::UNSET) {
            value = Term::UNSET;
        }
        if db.terms.is_faulty(value) || db.has_variable(value, &[], |variable| field(variable).is_none()) {
            return;
        }
        let text = match value.as_record() {
            // The probe's own class values are gone when it ends, and the number of any other says little.
            Some(id) if self.is_class_value(id) => self.class_value_text(id),
            _ => db.show_at_most(value, MOST_VALUE_BYTES),
        };
        if findings.values.len() == MOST_VALUES && !findings.values.contains_key(&text) {
            findings.is_cut_short = true;
            return;
        }
        let (_, records) = findings.values.entry(text).or_insert((value, Vec::new()));
        if records.last().copied() != record {
            records.extend(record);
        }
    }

    fn class_value_text(&self, id: RecordId) -> String {
        let db = &self.evaluator.db;
        match db.histories.newest_first(db.records[id.index()].history).next() {
            Some(Event::Inherit { arguments, .. }) => db.show_at_most(arguments, MOST_VALUE_BYTES),
            _ => self.name_of(id),
        }
    }
}
