//! `--dump-json`. It is written directly, since a tree of it would take gigabytes.

use std::io::Write;

use tdlab_source::{IndexMap, Sources, Span, limits};
use tdlab_syntax::{Operator, Symbol};

use super::first_uses::FirstUses;
use super::records::Sample;
use super::terms::{Printed, Printer, TooLarge};
use super::{DumpError, flush_if_full};
use crate::store::{Database, Event, Layout, Lineage, RecordId, Run, Tag, Term};

const INSTANCE_OF: &[u8] = b"!instanceof";
const VERSION: &[u8] = b"!tablegen_json_version";

impl Database {
    /// Writes every sound def, and the instances of every class.
    pub fn dump_json(&self, sources: &Sources, out: &mut dyn Write) -> Result<(), DumpError> {
        let sorted = self.sorted_records();
        let mut dump = Dump {
            db: self,
            sources,
            first_uses: FirstUses::new(self),
            buffer: b"{".to_vec(),
            shapes: IndexMap::default(),
            ancestors: IndexMap::default(),
        };
        let mut own_keys = [INSTANCE_OF, VERSION].into_iter().peekable();
        for &id in &sorted {
            let name = self.record_name(id);
            while let Some(key) = own_keys.next_if(|&key| key < name) {
                dump.own_key(key, &sorted);
            }
            if own_keys.peek() != Some(&name) {
                dump.record(id).map_err(|_| DumpError::too_large(self.span(self.records[id.index()].site)))?;
            }
            flush_if_full(&mut dump.buffer, out)?;
        }
        own_keys.for_each(|key| dump.own_key(key, &sorted));
        dump.buffer.extend_from_slice(b"}\n");
        Ok(out.write_all(&dump.buffer)?)
    }
}

struct Dump<'a> {
    db: &'a Database,
    sources: &'a Sources,
    first_uses: FirstUses,
    buffer: Vec<u8>,
    /// For each layout, the text of `!fields` and a sample of the values.
    shapes: IndexMap<Layout, (Vec<u8>, Sample)>,
    /// For each lineage, the text of `!superclasses`.
    ancestors: IndexMap<Lineage, Vec<u8>>,
}

impl Dump<'_> {
    fn key(&mut self, key: &[u8]) {
        if self.buffer != b"{" {
            self.buffer.push(b',');
        }
        quote(&mut self.buffer, key);
        self.buffer.push(b':');
    }

    fn own_key(&mut self, key: &[u8], sorted: &[RecordId]) {
        self.key(key);
        if key == VERSION {
            return self.buffer.push(b'1');
        }
        let db = self.db;
        let mut instances = vec![Vec::new(); db.classes.len()];
        let mut ancestors = IndexMap::default();
        for &id in sorted {
            let lineage = db.records[id.index()].lineage;
            for class in ancestors.entry(lineage).or_insert_with(|| db.ancestors(lineage)).iter() {
                instances[class.index()].push(id);
            }
        }
        self.buffer.push(b'{');
        for (index, class) in db.sorted_classes().into_iter().enumerate() {
            self.buffer.extend((index > 0).then_some(b','));
            quote(&mut self.buffer, db.class_name(class));
            self.buffer.push(b':');
            strings(&mut self.buffer, instances[class.index()].iter().map(|&id| db.record_name(id)));
        }
        self.buffer.push(b'}');
    }

    fn record(&mut self, id: RecordId) -> Printed {
        let (db, sources) = (self.db, self.sources);
        let record = &db.records[id.index()];
        let field_name = |slot| db.symbols.bytes(db.names.symbol(db.layouts.field(record.layout, slot).name));
        self.key(db.record_name(id));
        let (marked, sample) = self.shapes.entry(record.layout).or_insert_with(|| {
            let (mut marked, mut order) = (Vec::new(), Vec::from_iter(0..record.layout.len()));
            let is_marked = |slot: &usize| db.layouts.field(record.layout, *slot).is_marked;
            strings(&mut marked, order.iter().copied().filter(is_marked).map(field_name));
            order.sort_unstable_by_key(|&slot| field_name(slot));
            (marked, Sample::new(order.into_iter()))
        });
        let mut printer = Printer::new(db, &mut self.buffer, limits::PRINTED_RECORD_BYTES);
        printer.text(if record.is_anonymous {
            r#"{"!anonymous":true,"!fields":"#
        } else {
            r#"{"!anonymous":false,"!fields":"#
        });
        printer.out.extend_from_slice(marked);
        printer.text(r#","!locs":["#);
        printer.json_location(sources, db.span(self.first_uses.site(db, record)));
        for event in db.histories.oldest_first(record.history) {
            if let Event::Expand { span, is_in_locs: true, .. } = event {
                printer.text(",");
                printer.json_location(sources, span);
            }
        }
        printer.text(r#"],"!name":"#);
        printer.json_symbol(record.name);
        printer.text(r#","!superclasses":"#);
        printer.out.extend_from_slice(self.ancestors.entry(record.lineage).or_insert_with(|| {
            let mut text = Vec::new();
            strings(&mut text, db.ancestors(record.lineage).into_iter().map(|class| db.class_name(class)));
            text
        }));
        sample.print(&mut printer, db.values_of(record), |printer, slot, value| {
            printer.text(",\"");
            printer.out.extend_from_slice(field_name(slot));
            printer.text("\":");
            printer.json(value, 0)
        })?;
        printer.text("}");
        Ok(())
    }
}

impl Printer<'_> {
    fn json(&mut self, term: Term, depth: u32) -> Printed {
        if depth > limits::EVALUATION_DEPTH || self.is_full() {
            return Err(TooLarge);
        }
        let db = self.db;
        match term.tag() {
            Tag::Atom if term == Term::UNSET => self.text("null"),
            Tag::Atom | Tag::Int => self.term(term)?,
            Tag::String | Tag::Code => self.json_symbol(Symbol(term.payload())),
            Tag::Record => self.json_name(r#"{"def":"#, db.records[term.index()].name, r#","kind":"def","printable":"#),
            Tag::Variable => self.json_name(r#"{"kind":"var","printable":"#, db.name_of_variable(term), r#","var":"#),
            _ if db.is_bits(term) => self.json_array(db.runs(term), |printer, run| printer.json_run(run, depth))?,
            _ if db.terms.is(term, Operator::IntLiteral) => self.term(term)?,
            _ if db.terms.is(term, Operator::ListLiteral) => {
                self.json_array(db.terms.operands(term), |printer, &element| printer.json(element, depth + 1))?;
            }
            _ if db.terms.is(term, Operator::DagLiteral) => self.json_dag(term, depth)?,
            _ if db.terms.is(term, Operator::Bit) => {
                let [source, index] = db.terms.first(term);
                self.json_bit(source, index.payload())?;
            }
            _ => self.json_printable(r#"{"kind":"complex","printable":"#, |printer| printer.term(term))?,
        }
        Ok(())
    }

    fn json_array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> Printed,
    ) -> Printed {
        self.text("[");
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(",");
            }
            print(self, item)?;
        }
        self.text("]");
        Ok(())
    }

    fn json_run(&mut self, run: Run, depth: u32) -> Printed {
        for index in 0..run.len {
            if index > 0 {
                self.text(",");
            }
            if run.is_known() {
                self.int((run.source.payload() >> index & 1).into());
            } else if run.is_whole || run.source == Term::UNSET {
                self.json(run.source, depth + 1)?;
            } else {
                self.json_bit(run.source, run.start + index)?;
            }
        }
        Ok(())
    }

    fn json_bit(&mut self, source: Term, index: u32) -> Printed {
        let print_bit = |printer: &mut Self| {
            printer.term(source)?;
            printer.text("{");
            printer.int(index.into());
            printer.text("}");
            Ok(())
        };
        if !source.is(Tag::Variable) {
            return self.json_printable(r#"{"kind":"complex","printable":"#, print_bit);
        }
        self.text(r#"{"index":"#);
        self.int(index.into());
        self.text(r#","kind":"varbit","printable":""#);
        print_bit(self)?;
        self.text(r#"","var":""#);
        self.term(source)?;
        self.text("\"}");
        Ok(())
    }

    fn json_dag(&mut self, dag: Term, depth: u32) -> Printed {
        let parts = self.db.terms.operands(dag);
        self.text(r#"{"args":"#);
        self.json_array(parts[2..].chunks_exact(2), |printer, argument| {
            printer.json_array(argument, |printer, &part| printer.json(part, depth + 1))
        })?;
        self.text(r#","kind":"dag","#);
        if let Some(name) = parts[1].as_text() {
            self.text(r#""name":"#);
            self.json_symbol(name);
            self.text(",");
        }
        self.text(r#""operator":"#);
        self.json(parts[0], depth + 1)?;
        self.json_printable(r#","printable":"#, |printer| printer.term(dag))
    }

    /// Ends an object with what `print` writes, as a string.
    fn json_printable(&mut self, key: &str, print: impl FnOnce(&mut Self) -> Printed) -> Printed {
        self.text(key);
        self.text("\"");
        let start = self.out.len();
        print(self)?;
        if !is_plain(&self.out[start..]) {
            let raw = self.out.split_off(start);
            escape(self.out, &raw);
        }
        self.text("\"}");
        Ok(())
    }

    /// An object that holds a name twice.
    #[inline]
    fn json_name(&mut self, before: &str, name: Symbol, between: &str) {
        self.text(before);
        let start = self.out.len();
        self.json_symbol(name);
        let quoted = start..self.out.len();
        self.text(between);
        self.out.extend_from_within(quoted);
        self.text("}");
    }

    fn json_symbol(&mut self, symbol: Symbol) {
        quote(self.out, self.db.symbols.bytes(symbol));
    }

    fn json_location(&mut self, sources: &Sources, span: Span) {
        let file = sources.file(span.file);
        self.text("\"");
        escape(self.out, file.path().rsplit('/').next().unwrap_or_default().as_bytes());
        self.text(":");
        self.int(file.line(span.start as usize).into());
        self.text("\"");
    }
}

fn strings<'a>(out: &mut Vec<u8>, strings: impl Iterator<Item = &'a [u8]>) {
    out.push(b'[');
    for (index, string) in strings.enumerate() {
        out.extend((index > 0).then_some(b','));
        quote(out, string);
    }
    out.push(b']');
}

fn quote(out: &mut Vec<u8>, text: &[u8]) {
    out.push(b'"');
    escape(out, text);
    out.push(b'"');
}

#[inline]
fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |is_plain, &byte| is_plain & (byte as i8 >= 0x20) & (byte != b'"') & (byte != b'\\'))
}

fn escape(out: &mut Vec<u8>, text: &[u8]) {
    if is_plain(text) {
        return out.extend_from_slice(text);
    }
    for byte in String::from_utf8_lossy(text).bytes() {
        match byte {
            b'"' | b'\\' => out.extend([b'\\', byte]),
            b'\t' => out.extend(b"\\t"),
            b'\r' => out.extend(b"\\r"),
            b'\n' => out.extend(b"\\n"),
            ..0x20 => out.extend(format!("\\u{byte:04x}").bytes()),
            _ => out.push(byte),
        }
    }
}
