//! `--print-records`.

use std::io::Write;
use std::ops::Range;

use tdlab_source::{IndexMap, limits};

use super::terms::{Printed, Printer};
use super::{DumpError, flush_if_full};
use crate::store::{ClassId, Database, Layout, Lineage, RecordId, Tag, Term, Type};

impl Printer<'_> {
    /// All that follows `def `.
    pub fn record(&mut self, id: RecordId) -> Printed {
        let record = &self.db.records[id.index()];
        self.symbol(record.name);
        self.opening(record.lineage);
        self.body(record.layout, self.db.values_of(record))
    }

    /// All that follows `class `.
    pub fn class(&mut self, id: ClassId) -> Printed {
        let class = self.db.class_data(id);
        self.out.extend_from_slice(self.db.class_name(id));
        for (index, parameter) in class.parameters.iter().enumerate() {
            self.text(if index == 0 { "<" } else { ", " });
            self.declaration(false, parameter.ty, parameter.default);
            self.term(parameter.variable)?;
            self.text(" = ");
            self.term(parameter.default)?;
        }
        self.text(if class.parameters.is_empty() { "" } else { ">" });
        self.opening(class.body.lineage);
        self.body(class.body.layout, &class.body.values)
    }

    fn opening(&mut self, lineage: Lineage) {
        self.text(if lineage == Lineage::default() { " {" } else { " {\t//" });
        for ancestor in self.db.ancestors(lineage) {
            self.text(" ");
            self.out.extend_from_slice(self.db.class_name(ancestor));
        }
        self.text("\n");
    }

    fn body(&mut self, layout: Layout, values: &[Term]) -> Printed {
        for slot in printed_order(self.db, layout) {
            self.field(layout, slot, values[slot])?;
        }
        self.text("}\n");
        Ok(())
    }

    fn field(&mut self, layout: Layout, slot: usize, value: Term) -> Printed {
        let field = self.db.layouts.field(layout, slot);
        self.text("  ");
        self.declaration(field.is_marked, field.ty, value);
        self.symbol(self.db.names.symbol(field.name));
        self.text(" = ");
        self.term(value)?;
        self.text(";\n");
        Ok(())
    }

    fn declaration(&mut self, is_marked: bool, ty: Type, value: Term) {
        self.text(if is_marked { "field " } else { "" });
        if value.is(Tag::Code) {
            self.text("code")
        } else {
            self.ty(ty)
        }
        self.text(" ");
    }
}

/// Fields marked `field` come first.
pub(crate) fn printed_order(db: &Database, layout: Layout) -> impl Iterator<Item = usize> {
    let slots =
        move |is_marked| db.layouts.fields(layout).zip(0..).filter(move |(field, _)| field.is_marked == is_marked);
    slots(true).chain(slots(false)).map(|(_, slot)| slot)
}

/// The text of the fields of one record, which later records of its layout mostly repeat.
pub(super) struct Sample {
    /// In printed order: the slot, its value, and where its text ends.
    fields: Vec<(u32, Term, u32)>,
    text: Vec<u8>,
}

impl Sample {
    pub fn new(order: impl Iterator<Item = usize>) -> Sample {
        Sample { fields: order.map(|slot| (slot as u32, Term::ABSENT, 0)).collect(), text: Vec::new() }
    }

    /// Prints `values`, copying each stretch that equals the sample's, and becomes their sample.
    pub fn print(
        &mut self,
        printer: &mut Printer,
        values: &[Term],
        mut print_field: impl FnMut(&mut Printer, usize, Term) -> Printed,
    ) -> Printed {
        let start = printer.out.len();
        let mut same: Range<usize> = 0..0;
        for (slot, value, end) in &mut self.fields {
            let old_end = *end as usize;
            if values[*slot as usize] == *value {
                same.end = old_end;
            } else {
                printer.out.extend_from_slice(&self.text[same]);
                *value = values[*slot as usize];
                print_field(printer, *slot as usize, *value)?;
                same = old_end..old_end;
            }
            *end = (printer.out.len() - start + same.len()) as u32;
        }
        printer.out.extend_from_slice(&self.text[same]);
        self.text.clear();
        self.text.extend_from_slice(&printer.out[start..]);
        Ok(())
    }
}

/// Prints the fields of many records, with a sample for each layout.
#[derive(Default)]
struct Bodies {
    samples: IndexMap<Layout, Sample>,
    openings: IndexMap<Lineage, Vec<u8>>,
}

impl Bodies {
    fn print(&mut self, printer: &mut Printer, lineage: Lineage, layout: Layout, values: &[Term]) -> Printed {
        let db = printer.db;
        printer.out.extend_from_slice(self.openings.entry(lineage).or_insert_with(|| {
            let mut text = Vec::new();
            Printer::new(db, &mut text, 0).opening(lineage);
            text
        }));
        let sample = self.samples.entry(layout).or_insert_with(|| Sample::new(printed_order(db, layout)));
        sample.print(printer, values, |printer, slot, value| printer.field(layout, slot, value))?;
        printer.text("}\n");
        Ok(())
    }
}

impl Database {
    /// Writes every class and every sound def.
    pub fn print_records(&self, out: &mut dyn Write) -> Result<(), DumpError> {
        let mut buffer = b"------------- Classes -----------------\n".to_vec();
        for id in self.sorted_classes() {
            let mut printer = Printer::new(self, &mut buffer, limits::PRINTED_RECORD_BYTES);
            printer.text("class ");
            printer.class(id).map_err(|_| DumpError::too_large(self.span(self.class_data(id).body.site)))?;
            flush_if_full(&mut buffer, out)?;
        }
        buffer.extend_from_slice(b"------------- Defs -----------------\n");
        let mut bodies = Bodies::default();
        for id in self.sorted_records() {
            let record = &self.records[id.index()];
            let mut printer = Printer::new(self, &mut buffer, limits::PRINTED_RECORD_BYTES);
            printer.text("def ");
            printer.symbol(record.name);
            let printed = bodies.print(&mut printer, record.lineage, record.layout, self.values_of(record));
            printed.map_err(|_| DumpError::too_large(self.span(record.site)))?;
            flush_if_full(&mut buffer, out)?;
        }
        Ok(out.write_all(&buffer)?)
    }
}
