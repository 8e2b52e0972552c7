//! What the variables stand for during one visit.

use std::cell::Cell;

use super::Evaluator;
use crate::store::{Mask, Name, RecordId, Term};

/// The circumstances of a visit, or of reading source, which folds but replaces nothing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pass<'a> {
    /// Terms whose masks miss this one cannot change.
    pub mask: Mask,
    /// Results remembered under this number hold for this pass.
    pub epoch: u32,
    /// Bindings with this number are in force.
    pub scope: u32,
    /// Look-ups by name must be decided now.
    pub is_final: bool,
    /// A bit that would become `?` stays as it is.
    pub keeps_unset_bits: bool,
    /// Field names stand for the values of `record`.
    pub reads_fields: bool,
    /// Inside a record or the body of an operator, where `!instances` waits.
    pub is_in_record: bool,
    /// The record in its final pass.
    pub record: Option<RecordId>,
    /// The anonymous name that `record` had to give up, and its new one.
    pub renamed: Option<(Term, Term)>,
    /// The variables of the operator whose body this is.
    pub hidden: [Option<Name>; 2],
    /// For the arguments of a class value: set once a variable in them is met and left open.
    pub met_unknown: Option<&'a Cell<bool>>,
    /// The pass that this one is a stricter part of.
    pub outer: Option<&'a Pass<'a>>,
}

impl<'a> Pass<'a> {
    pub const READING: Pass<'static> = Pass {
        mask: Mask::NONE,
        epoch: 0,
        scope: 0,
        is_final: false,
        keeps_unset_bits: false,
        reads_fields: false,
        is_in_record: false,
        record: None,
        renamed: None,
        hidden: [None; 2],
        met_unknown: None,
        outer: None,
    };
    pub const READING_RECORD: Pass<'static> = Pass { is_in_record: true, ..Pass::READING };

    /// A pass that knows none of this one's bindings, inside the same record.
    #[inline(always)]
    fn substitution(&self, mask: Mask, scope: u32) -> Pass<'static> {
        Pass { mask, epoch: scope, scope, is_in_record: self.is_in_record, record: self.record, ..Pass::READING }
    }

    #[inline]
    fn hides(&self, name: Name) -> bool {
        let mut pass = self;
        while let Some(outer) = pass.outer {
            if pass.hidden.contains(&Some(name)) {
                return true;
            }
            pass = outer;
        }
        false
    }

    /// Tells the class values around a name, up to the operator that it belongs to, that it is left open.
    pub fn leaves_open(&self, name: Option<Name>) {
        let mut pass = self;
        while let Some(outer) = pass.outer
            && (name.is_none() || !pass.hidden.contains(&name))
        {
            if let Some(met_unknown) = pass.met_unknown {
                met_unknown.set(true);
            }
            pass = outer;
        }
    }

    fn outermost(&self) -> &Pass<'a> {
        let mut pass = self;
        while let Some(outer) = pass.outer {
            pass = outer;
        }
        pass
    }
}

/// One entry for each name, so that a look-up is an array index. A nested pass puts back what it overwrites.
#[derive(Default)]
pub(super) struct Bindings {
    by_name: Vec<Binding>,
    overwritten: Vec<(Name, Binding)>,
    /// Variables and their values, gathered for [`Evaluator::bind`]. Each user takes the part from its own base up.
    pub gathered: Vec<(Term, Term)>,
    last_epoch: u32,
    /// How often a variable was met inside its own value. A result that depends on that is not remembered.
    pub cycles: u32,
}

#[derive(Debug, Clone, Copy)]
struct Binding {
    scope: u32,
    value: Term,
    state: State,
}

impl Binding {
    const NONE: Binding = Binding { scope: 0, value: Term::UNSET, state: State::Ready };

    /// The only binding of a pass is inserted as it is.
    #[inline]
    fn new(scope: u32, value: Term, is_single: bool) -> Binding {
        Binding { scope, value, state: if is_single || value.is_concrete() { State::Ready } else { State::Unvisited } }
    }
}

/// A whole word, as copying a binding right after writing one byte of it stalls the processor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
enum State {
    Ready,
    /// The value is visited at its first use, which is how a default sees other arguments.
    Unvisited,
    BeingVisited,
}

/// Ends a pass when given to [`Evaluator::unbind`].
#[must_use]
pub(super) struct Bound(usize);

impl Bindings {
    #[inline]
    pub fn new_epoch(&mut self) -> u32 {
        self.last_epoch = self.last_epoch.wrapping_add(1);
        self.last_epoch
    }

    #[inline(always)]
    pub fn begin_turn<const N: usize>(&mut self, pass: &mut Pass, names: [Name; N], values: [Term; N]) {
        pass.epoch = self.new_epoch();
        for (name, value) in names.into_iter().zip(values) {
            self.by_name[name.index()] = Binding::new(pass.scope, value, N == 1);
        }
    }

    pub fn is_worn_out(&self) -> bool {
        self.last_epoch > u32::MAX / 4
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, name: Name) {
        self.by_name.resize(name.index() + 256, Binding::NONE);
    }

    #[inline(always)]
    fn set(&mut self, name: Name, binding: Binding) {
        if self.by_name.len() <= name.index() {
            self.grow(name);
        }
        self.overwritten.push((name, std::mem::replace(&mut self.by_name[name.index()], binding)));
    }
}

impl Evaluator {
    /// Starts a substitution of the variables gathered from `base` up, inside the record that `within` is in.
    #[inline(always)]
    pub(super) fn bind(&mut self, base: usize, within: &Pass) -> (Pass<'static>, Bound) {
        let (bound, scope) = (Bound(self.bindings.overwritten.len()), self.bindings.new_epoch());
        (within.substitution(self.set_gathered(base, scope), scope), bound)
    }

    #[inline(never)]
    fn set_gathered(&mut self, base: usize, scope: u32) -> Mask {
        let is_single = self.bindings.gathered.len() - base == 1;
        let mut mask = Mask::RESTLESS;
        for index in base..self.bindings.gathered.len() {
            let (variable, value) = self.bindings.gathered[index];
            self.bindings.set(self.db.names.variable_name(variable), Binding::new(scope, value, is_single));
            mask |= variable.variable_mask();
        }
        mask
    }

    /// Starts the final pass of a record, or a final visit outside any.
    #[inline(always)]
    pub(super) fn bind_final(&mut self, record: Option<RecordId>) -> (Pass<'static>, Bound) {
        let scope = self.bindings.new_epoch();
        let pass = Pass {
            mask: Mask::RESTLESS | Mask::WAITING | Mask::PLAIN_NAMES,
            epoch: scope,
            scope,
            is_final: true,
            keeps_unset_bits: record.is_some(),
            reads_fields: record.is_some(),
            is_in_record: record.is_some(),
            record,
            ..Pass::READING
        };
        (pass, Bound(self.bindings.overwritten.len()))
    }

    #[inline(never)]
    pub(super) fn unbind(&mut self, Bound(mark): Bound) {
        let Bindings { by_name, overwritten, .. } = &mut self.bindings;
        for &(name, binding) in overwritten[mark..].iter().rev() {
            by_name[name.index()] = binding;
        }
        overwritten.truncate(mark);
    }

    /// Starts a substitution of an operator's own variables, inside the record that `within` is in. They get their
    /// values from [`Bindings::begin_turn`].
    #[inline(always)]
    pub(super) fn bind_operator_variables<const N: usize>(
        &mut self,
        variables: [Term; N],
        within: &Pass,
    ) -> (Pass<'static>, [Name; N], Bound) {
        let (bound, scope) = (Bound(self.bindings.overwritten.len()), self.bindings.new_epoch());
        let (mut mask, mut names) = (Mask::RESTLESS, [Name(0); N]);
        for (name, variable) in names.iter_mut().zip(variables) {
            *name = self.db.names.variable_name(variable);
            self.bindings.set(*name, Binding::NONE);
            mask |= variable.variable_mask() | Mask::of_name(*name);
        }
        (within.substitution(mask, scope), names, bound)
    }

    /// Gives a term outside any record its last chance to settle look-ups.
    pub(super) fn final_visit(&mut self, term: Term) -> Term {
        let (pass, bound) = self.bind_final(None);
        let result = self.visit(term, &pass);
        self.unbind(bound);
        result
    }

    #[inline(always)]
    pub(super) fn visit_variable(&mut self, variable: Term, pass: &Pass) -> Term {
        if !variable.variable_mask().meets(pass.mask) {
            return variable;
        }
        let name = self.db.names.variable_name(variable);
        match self.bindings.by_name.get(name.index()) {
            Some(&Binding { scope, value, state: State::Ready }) if scope == pass.scope && pass.outer.is_none() => {
                value
            }
            _ => self.look_up(variable, name, pass),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, variable: Term, name: Name, pass: &Pass) -> Term {
        let value = self.value_of(variable, name, pass);
        if self.db.terms.mask(value).meets(Mask::FREE) {
            pass.leaves_open(Some(name));
        }
        value
    }

    #[inline(always)]
    fn value_of(&mut self, variable: Term, name: Name, pass: &Pass) -> Term {
        if pass.hides(name) {
            return variable;
        }
        match self.bindings.by_name.get(name.index()) {
            Some(&Binding { scope, value, state }) if scope == pass.scope => match state {
                State::Ready => value,
                State::Unvisited => self.visit_bound_value(name, value, pass),
                State::BeingVisited => {
                    self.bindings.cycles = self.bindings.cycles.wrapping_add(1);
                    variable
                }
            },
            _ if pass.reads_fields => self.visit_field(variable, name, pass),
            _ => variable,
        }
    }

    #[inline]
    fn visit_field(&mut self, variable: Term, name: Name, pass: &Pass) -> Term {
        match pass.record.and_then(|record| self.db.field_value(record, name)) {
            None | Some(Term::UNSET) => variable,
            Some(value) if value.is_concrete() => value,
            Some(value) => self.visit_open_field(name, value, pass),
        }
    }

    #[inline(never)]
    fn visit_open_field(&mut self, name: Name, value: Term, pass: &Pass) -> Term {
        self.bindings.set(name, Binding { scope: pass.scope, value, state: State::Unvisited });
        self.visit_bound_value(name, value, pass)
    }

    #[inline(never)]
    fn visit_bound_value(&mut self, name: Name, value: Term, pass: &Pass) -> Term {
        if !self.enter() {
            return Term::ERROR;
        }
        self.bindings.by_name[name.index()].state = State::BeingVisited;
        let value = self.visit(value, pass.outermost());
        self.bindings.by_name[name.index()] = Binding { scope: pass.scope, value, state: State::Ready };
        self.leave();
        value
    }
}
