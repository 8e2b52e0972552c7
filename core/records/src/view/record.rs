//! Defs and classes.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};

use tdlab_source::{Diagnostic, Span, limits};

use super::{Dag, FieldName, List, Value, text};
use crate::output::Printer;
use crate::store::{ClassId, Database, Event, Layout, RecordData, RecordId, Term};

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) db: &'a Database,
    pub(crate) id: RecordId,
}

#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub(crate) db: &'a Database,
    pub(crate) id: ClassId,
}

/// One field of a def or class.
#[derive(Clone, Copy)]
pub struct FieldValue<'a> {
    pub(crate) field: crate::store::Field,
    pub value: Value<'a>,
}

impl<'a> FieldValue<'a> {
    pub fn id(self) -> FieldName {
        FieldName(self.field.name)
    }

    pub fn name(self) -> Cow<'a, str> {
        self.value.db.name_text(self.field.name)
    }

    /// The declared type, as in `list<Register>`.
    pub fn type_name(self) -> String {
        self.value.db.show_type(self.field.ty)
    }

    /// Declared with the keyword `field`.
    pub fn is_marked(self) -> bool {
        self.field.is_marked
    }
}

fn fields<'a>(db: &'a Database, layout: Layout, values: &'a [Term]) -> impl Iterator<Item = FieldValue<'a>> {
    db.layouts.fields(layout).zip(values).map(move |(field, &term)| FieldValue { field, value: Value { db, term } })
}

impl<'a> Record<'a> {
    #[inline]
    pub(crate) fn data(self) -> &'a RecordData {
        &self.db.records[self.id.index()]
    }

    #[inline]
    pub fn id(self) -> RecordId {
        self.id
    }

    pub fn database(self) -> &'a Database {
        self.db
    }

    pub fn name(self) -> Cow<'a, str> {
        text(self.name_bytes())
    }

    #[inline]
    pub fn name_bytes(self) -> &'a [u8] {
        self.db.record_name(self.id)
    }

    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// Its name in the source, the word `def`, or the class value that made it.
    pub fn span(self) -> Span {
        self.db.span(self.data().site)
    }

    /// The outermost `defm` that made it, or else its own [span](Self::span).
    pub fn outermost_span(self) -> Span {
        self.db.outermost_span(self.data())
    }

    /// Each multiclass that it was copied from, by name and where that was named, innermost first.
    pub fn expansions(self) -> Vec<(Cow<'a, str>, Span)> {
        let expansion = |event| match event {
            Event::Expand { multiclass, span, .. } => Some((self.db.symbols.text(multiclass), span)),
            _ => None,
        };
        self.db.histories.oldest_first(self.data().history).into_iter().filter_map(expansion).collect()
    }

    #[inline]
    pub fn is_a(self, class: Class) -> bool {
        self.db.derives(self.data().ty, class.id)
    }

    /// As [`is_a`](Self::is_a), by the class's name. False if there is no such class.
    pub fn is(self, class: &str) -> bool {
        self.db.class(class).is_some_and(|class| self.is_a(class))
    }

    pub fn parents(self) -> Vec<Class<'a>> {
        self.db.parents(self.data().lineage).into_iter().map(|id| self.db.class_by_id(id)).collect()
    }

    /// For each parent, its ancestors and then itself, with repeats.
    pub fn ancestors(self) -> Vec<Class<'a>> {
        self.db.ancestors(self.data().lineage).into_iter().map(|id| self.db.class_by_id(id)).collect()
    }

    /// In stored order.
    pub fn fields(self) -> impl Iterator<Item = FieldValue<'a>> {
        fields(self.db, self.data().layout, self.db.values_of(self.data()))
    }

    #[inline]
    pub fn get(self, field: &str) -> Option<Value<'a>> {
        self.get_named(self.db.field_name(field)?)
    }

    #[inline]
    pub fn get_named(self, field: FieldName) -> Option<Value<'a>> {
        self.db.field_value(self.id, field.0).map(|term| Value { db: self.db, term })
    }

    /// The declaration or `let` that last wrote a field, perhaps in a class.
    pub fn field_span(self, field: &str) -> Option<Span> {
        self.db.last_write(self.data().history, self.db.field_name(field)?.0)
    }

    /// An error at this record, with a note for each `defm` that made it.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        let add_note =
            |error: Diagnostic, (name, span)| error.with_note(span, format!("in multiclass `{name}`, expanded here"));
        self.expansions().into_iter().fold(Diagnostic::error(self.span(), message), add_note)
    }

    /// Reads a field through `read`, or says that it is not `wanted`, as in "a list of strings".
    #[inline]
    pub fn require<T>(
        self,
        field: &str,
        wanted: &str,
        read: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Result<T, Diagnostic> {
        self.get(field).and_then(read).ok_or_else(|| self.unsuited(field, wanted))
    }

    #[cold]
    #[inline(never)]
    fn unsuited(self, field: &str, wanted: &str) -> Diagnostic {
        let name = self.name();
        let Some(value) = self.get(field) else {
            return self.error(format!("`{name}` needs a field `{field}` that is {wanted}"));
        };
        let error = self.error(format!("the field `{field}` of `{name}` must be {wanted}, not `{}`", value.brief()));
        self.field_span(field)
            .into_iter()
            .fold(error, |error, span| error.with_note(span, format!("`{field}` is last written here")))
    }

    /// An int, a bit or known bits.
    pub fn int(self, field: &str) -> Result<i64, Diagnostic> {
        self.require(field, "a number", Value::as_int)
    }

    pub fn bit(self, field: &str) -> Result<bool, Diagnostic> {
        self.require(field, "a bit", Value::as_bool)
    }

    pub fn string(self, field: &str) -> Result<Cow<'a, str>, Diagnostic> {
        self.require(field, "a string", Value::as_str)
    }

    pub fn record(self, field: &str) -> Result<Record<'a>, Diagnostic> {
        self.require(field, "a record", Value::as_record)
    }

    pub fn list(self, field: &str) -> Result<List<'a>, Diagnostic> {
        self.require(field, "a list", Value::as_list)
    }

    pub fn dag(self, field: &str) -> Result<Dag<'a>, Diagnostic> {
        self.require(field, "a dag", Value::as_dag)
    }

    pub fn records(self, field: &str) -> Result<Vec<Record<'a>>, Diagnostic> {
        self.require(field, "a list of records", |value| value.as_list()?.iter().map(Value::as_record).collect())
    }

    pub fn ints(self, field: &str) -> Result<Vec<i64>, Diagnostic> {
        self.require(field, "a list of numbers", |value| value.as_list()?.iter().map(Value::as_int).collect())
    }
}

impl<'a> Class<'a> {
    pub fn id(self) -> ClassId {
        self.id
    }

    pub fn name(self) -> Cow<'a, str> {
        self.db.class_text(self.id)
    }

    /// Its name in the source.
    pub fn span(self) -> Span {
        self.db.span(self.db.class_data(self.id).body.site)
    }

    pub fn parents(self) -> Vec<Class<'a>> {
        self.db
            .parents(self.db.class_data(self.id).body.lineage)
            .into_iter()
            .map(|id| self.db.class_by_id(id))
            .collect()
    }

    /// With their values still open.
    pub fn fields(self) -> impl Iterator<Item = FieldValue<'a>> {
        let body = &self.db.class_data(self.id).body;
        fields(self.db, body.layout, &body.values)
    }

    /// The defs that derive from it, in [natural order](crate::natural_order), as LLVM's back ends get them.
    pub fn instances(self) -> Vec<Record<'a>> {
        let mut instances = self.db.unsorted_instances(self.id);
        self.db.sort_naturally(&mut instances);
        instances.into_iter().map(|id| self.db.record_by_id(id)).collect()
    }

    /// The same defs in the order in which they came into being, which needs no sorting.
    pub fn instances_in_definition_order(self) -> Vec<Record<'a>> {
        self.db.unsorted_instances(self.id).into_iter().map(|id| self.db.record_by_id(id)).collect()
    }
}

/// Text past the limit on printing is cut off.
fn display(
    f: &mut fmt::Formatter,
    db: &Database,
    keyword: &str,
    print: impl FnOnce(&mut Printer) -> bool,
) -> fmt::Result {
    let mut out = Vec::new();
    let is_whole = print(&mut Printer::new(db, &mut out, limits::PRINTED_RECORD_BYTES));
    write!(f, "{keyword} {}{}", text(&out), if is_whole { "" } else { "…" })
}

/// As `--print-records` prints it.
impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        display(f, self.db, "def", |printer| printer.record(self.id).is_ok())
    }
}

impl fmt::Display for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        display(f, self.db, "class", |printer| printer.class(self.id).is_ok())
    }
}

macro_rules! identified_by_id {
    ($view:ident) => {
        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id
            }
        }

        impl Eq for $view<'_> {}

        impl Hash for $view<'_> {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.name())
            }
        }
    };
}

identified_by_id!(Record);
identified_by_id!(Class);
