//! Follows the variables of a written value outward, through each argument and loop that gave them a value.

use tdlab_source::{IndexMap, IndexSet, Span};

use super::{Cause, MOST_INPUTS, Teller, written};
use crate::store::{Event, Name, Parameter, Tag, Term};
use crate::view::Value;

/// A use of a class or multiclass.
struct Call<'a> {
    /// As in "class `Register`".
    owner: String,
    parameters: &'a [Parameter],
    /// Key and value in turn.
    arguments: &'a [Term],
    span: Span,
}

/// The causes found so far, and the variables that still lack one.
#[derive(Default)]
struct Search<'a> {
    /// Each with the index of the cause that gave its whole value, if it is just a variable.
    causes: Vec<(Cause<'a>, Option<usize>)>,
    /// With the causes whose whole value is that variable.
    wanted: IndexMap<Name, Vec<usize>>,
}

impl<'a> Teller<'a> {
    /// The inputs of `value`, and what it came to if that is evident.
    pub(super) fn inputs(&self, value: Term, mut scope: Option<usize>) -> (Vec<Cause<'a>>, Option<Value<'a>>) {
        let db = self.record.db;
        let mut search = Search::default();
        self.add(&mut search, Vec::new(), String::new(), Span::default(), value);
        while let Some(current) = scope.map(|index| &self.scopes[index])
            && !search.wanted.is_empty()
            && search.causes.len() <= MOST_INPUTS + 1
        {
            self.search_in(current.event, &mut search);
            scope = current.outer;
        }
        // What no scope gave is a field of the record.
        for (name, users) in std::mem::take(&mut search.wanted) {
            let (Some(term), Some(span)) =
                (db.field_value(self.record.id, name), db.last_write(self.record.data().history, name))
            else {
                continue;
            };
            let field = db.name_text(name).into_owned();
            let description = format!("reads the field `{field}`");
            search.push(users, Cause { description, span, value: Some(Value { db, term }), field: Some(field) });
        }
        for index in (0..search.causes.len()).rev() {
            if let Some(giver) = search.causes[index].1 {
                search.causes[index].0.value = search.causes[giver].0.value;
            }
        }
        let mut causes = search.causes.into_iter().map(|(cause, _)| cause);
        let value = causes.next().and_then(|write| write.value);
        (causes.collect(), value)
    }

    fn search_in(&self, event: Event, search: &mut Search<'a>) {
        let db = self.record.db;
        let take = |search: &mut Search, variable| search.wanted.shift_remove(&db.names.variable_name(variable));
        match event {
            Event::Turn { variable, value, span } => {
                if let Some(users) = take(search, variable) {
                    self.add(search, users, "variable of a `foreach`".to_owned(), span, value);
                }
            }
            Event::Inherit { class, arguments, span } => {
                let (data, arguments) = (db.class_data(class), &db.terms.operands(arguments)[1..]);
                let owner = format!("class `{}`", db.class_text(class));
                self.search_call(&Call { owner, parameters: &data.parameters, arguments, span }, search);
                if let Some(users) = take(search, data.name_variable) {
                    let name = Term::string(self.record.data().name);
                    self.add(search, users, "`NAME`, the record's name".to_owned(), self.record.span(), name);
                }
            }
            Event::Expand { multiclass, arguments, span, .. } => {
                let Some((parameters, name_variable)) = self.evaluation.multiclass_signature(multiclass) else {
                    return;
                };
                let (owner, operands) =
                    (format!("multiclass `{}`", db.symbols.text(multiclass)), db.terms.operands(arguments));
                let description = format!("`NAME` of {owner}");
                self.search_call(&Call { owner, parameters, arguments: &operands[1..], span }, search);
                if let Some(users) = take(search, name_variable) {
                    self.add(search, users, description, span, operands[0]);
                }
            }
            Event::Declare { .. } | Event::Let { .. } => {}
        }
    }

    /// A default may use earlier parameters of the same call, while an argument uses those of the next scope.
    fn search_call(&self, call: &Call, search: &mut Search<'a>) {
        let mut passed = Vec::new();
        for (index, parameter) in call.parameters.iter().enumerate().rev() {
            let db = self.record.db;
            let Some(users) = search.wanted.shift_remove(&db.names.variable_name(parameter.variable)) else { continue };
            let description = format!("argument `{}` of {}", db.symbols.text(parameter.name), call.owner);
            match call.arguments.chunks_exact(2).position(|pair| pair[0].argument_key_parts().0 == index) {
                Some(position) => passed.push((users, description, position)),
                None => {
                    let span = written::with_default(self.sources, parameter.span).unwrap_or(parameter.span);
                    self.add(search, users, format!("default {description}"), span, parameter.default);
                }
            }
        }
        for (users, description, position) in passed.into_iter().rev() {
            let span = written::argument(self.sources, call.span, position).unwrap_or(call.span);
            self.add(search, users, description, span, call.arguments[2 * position + 1]);
        }
    }

    /// Adds a cause that gave `term` to `users`, and asks for the variables in it.
    fn add(&self, search: &mut Search<'a>, users: Vec<usize>, description: String, span: Span, term: Term) {
        let db = self.record.db;
        let value = term.is_concrete().then_some(Value { db, term });
        search.push(users, Cause { description, span, value, field: None });
        let mut names = IndexSet::default();
        db.has_variable(term, &[], |variable| {
            names.extend(variable.is(Tag::Variable).then(|| db.names.variable_name(variable)));
            false
        });
        for name in names.into_iter().rev() {
            search.wanted.entry(name).or_default().extend(term.is(Tag::Variable).then_some(search.causes.len() - 1));
        }
    }
}

impl<'a> Search<'a> {
    fn push(&mut self, users: Vec<usize>, cause: Cause<'a>) {
        let index = self.causes.len();
        users.into_iter().for_each(|user| self.causes[user].1 = Some(index));
        self.causes.push((cause, None));
    }
}
