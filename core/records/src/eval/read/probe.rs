//! What an editor asks of a position: what is there, which values it took, and what else could be written.
//!
//! A probe reads the statement at the position again on top of the finished database, with later records veiled,
//! and then undoes all that it did. Nothing is evaluated a second time, and the text need not be the file's own,
//! so a half-typed statement can be repaired first.

mod entities;
mod expressions;
mod statements;
mod values;
mod veil;

use bumpalo::Bump;
use serde::Serialize;
use tdlab_source::{Lookup, Sources, Span};
use tdlab_syntax::{Environment, Operator, Parser, Symbol, TokenStream};

use self::entities::Entity;
use self::values::{Guard, Origin};
use self::veil::Veil;
use super::arguments::Owner;
use crate::eval::Evaluator;
use crate::store::{Term, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum NameKind {
    Class,
    Multiclass,
    Def,
    Field,
    Argument,
    /// The name of an argument that is passed by name.
    Label,
    Variable,
    Type,
    Operator,
    Keyword,
    File,
    Folder,
}

/// Something that has a name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Named {
    pub kind: NameKind,
    pub name: String,
    /// Its declaration, on one line.
    pub signature: String,
    pub definition: Option<Span>,
}

/// A name or an expression.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Description {
    pub span: Span,
    pub named: Option<Named>,
    pub operator: Option<Operator>,
    pub ty: Option<String>,
    /// For a def that a `defm` made, its `def` and then that `defm`. For an expression, the defs that it gave.
    pub definitions: Vec<Span>,
    pub values: Vec<TakenValue>,
    /// The search for values stopped early.
    pub has_more_values: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct TakenValue {
    pub value: String,
    /// The first few records for which it took this value. There are none if the value depends on no record.
    pub records: Vec<String>,
    pub record_count: u32,
}

/// The sort of thing that the grammar wants at a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Value,
    Type,
    /// Only the names that are listed.
    Name,
}

/// The names that could stand at a position, best first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choices {
    pub wanted: Wanted,
    pub names: Vec<Named>,
    pub has_more: bool,
}

/// The part of a statement that holds the position.
struct Target {
    span: Span,
    slot: Slot,
    /// What is written there, if that is a name of something.
    name: Option<Symbol>,
    term: Option<Term>,
    operator: Option<Operator>,
}

enum Slot {
    /// With the class or multiclass whose argument it is.
    Value(Type, Option<Owner>),
    Type,
    Parent {
        classes: bool,
        multiclasses: bool,
    },
    /// One of these fields or arguments.
    Among(Vec<Entity>),
    /// The field of an outer `let`.
    AnyField,
    /// A name being declared.
    Declaration(Entity),
    /// The name of a `defset` or `deftype`.
    GlobalName,
    /// The name of a `def` or `defm`.
    RecordName,
}

impl Target {
    fn new(span: Span, slot: Slot, name: Option<Symbol>) -> Target {
        Target { span, slot, name, term: None, operator: None }
    }
}

struct Probe<'e> {
    evaluator: &'e mut Evaluator,
    /// The byte at the position.
    at: Span,
    veil: Veil,
    /// The variables and arguments in scope, outermost first, with what each reads as.
    locals: Vec<(Entity, Term)>,
    /// Those of the record being read.
    fields: Vec<Entity>,
    origin: Origin,
    /// The operators around the position, outermost first.
    guards: Vec<Guard>,
}

impl Evaluator {
    pub fn describe_token(
        &mut self,
        sources: &mut Sources,
        token: Span,
        texts: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> Option<Description> {
        let word = self.db.symbols.find(sources.text(token));
        self.probe(sources, token, texts, |probe, target| {
            probe.describe(target.unwrap_or(Target::new(token, Slot::Value(Type::NONE, None), word)))
        })
    }

    pub fn choices(
        &mut self,
        sources: &mut Sources,
        word: Span,
        texts: &mut dyn Iterator<Item = Vec<u8>>,
        guesses: bool,
        rank: &dyn Fn(&[u8]) -> Option<u8>,
    ) -> Option<Choices> {
        self.probe(sources, word, texts, |probe, target| {
            let slot = target.map(|target| target.slot).or(guesses.then_some(Slot::Value(Type::NONE, None)))?;
            Some(probe.choices(slot, rank))
        })
    }

    fn probe<T>(
        &mut self,
        sources: &mut Sources,
        place: Span,
        texts: &mut dyn Iterator<Item = Vec<u8>>,
        answer: impl FnOnce(&mut Probe, Option<Target>) -> T,
    ) -> T {
        let problems = std::mem::take(&mut self.problems);
        let mark = self.mark();
        self.budget.begin_statement();
        // This keeps an unknown name from starting a search for similar ones.
        self.problems.has_missed_include = true;
        let mut probe = Probe {
            veil: Veil::new(self),
            evaluator: self,
            at: Span { end: place.start + 1, ..place },
            locals: Vec::new(),
            fields: Vec::new(),
            origin: Origin::default(),
            guards: Vec::new(),
        };
        let mut target = None;
        while target.is_none()
            && let Some(text) = texts.next()
        {
            target = probe.search(sources, text);
        }
        let result = answer(&mut probe, target);
        probe.veil.lift(probe.evaluator);
        self.context = super::Context::default();
        self.rewind(&mark);
        self.problems = problems;
        result
    }
}

impl Probe<'_> {
    fn search(&mut self, sources: &mut Sources, text: Vec<u8>) -> Option<Target> {
        self.evaluator.context = super::Context::default();
        (self.locals, self.fields, self.origin, self.guards) = Default::default();
        self.veil.restart();
        let (mut arena, mut stream) = (Bump::new(), TokenStream::of_text(self.at.file, text));
        loop {
            arena.reset();
            let environment = Environment {
                sources,
                host: &mut |_: &str| Lookup::Missing,
                symbols: &mut self.evaluator.db.symbols,
                diagnostics: &mut Vec::new(),
            };
            let statement = Parser::next_statement(&arena, &mut stream, environment)?;
            if statement.span.end > self.at.start {
                return self.statements(&[statement]);
            }
        }
    }

    fn is_at(&self, span: Span) -> bool {
        span.contains(self.at)
    }
}
