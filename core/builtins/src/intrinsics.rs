//! Calls of intrinsics, typed and named from their records.

use tdlab_intrinsics::{Decoder, Intrinsic};
use tdlab_ir::Type;
use tdlab_ir::build::{Function, Value};
use tdlab_records::{Database, Record, RecordId};
use tdlab_source::{Diagnostic, IndexMap, nearest};

use crate::{INTRINSICS_FILE, Origin};

pub struct Intrinsics<'a> {
    database: Option<&'a Database>,
    decoder: Option<Decoder>,
    decoded: IndexMap<RecordId, Intrinsic>,
}

impl<'a> Intrinsics<'a> {
    pub fn new(database: Option<&'a Database>) -> Intrinsics<'a> {
        Intrinsics { database, decoder: None, decoded: IndexMap::default() }
    }

    /// The record `int_` + `name`, which the record `user` asks for.
    pub fn find(&self, name: &str, user: Record) -> Result<Record<'a>, Diagnostic> {
        let name = format!("int_{name}");
        let database = self.database.ok_or_else(|| {
            user.error(format!("it needs the record `{name}`, but no include folder holds `{INTRINSICS_FILE}`"))
        })?;
        database.record(&name).ok_or_else(|| {
            let similar = nearest(name.as_bytes(), database.all_records().map(Record::name_bytes));
            user.error(format!("`{INTRINSICS_FILE}` has no record `{name}`")).with_suggestion(similar)
        })
    }

    pub fn decode(&mut self, record: Record) -> Result<&Intrinsic, Diagnostic> {
        if !self.decoded.contains_key(&record.id()) {
            let decoder = self.decoder.get_or_insert_with(|| Decoder::new(record.database()));
            self.decoded.insert(record.id(), decoder.decode(record)?);
        }
        Ok(&self.decoded[&record.id()])
    }

    pub fn call(
        &mut self,
        function: &mut Function<Origin>,
        record: Record,
        overloads: &[Type],
        arguments: &[Value],
        user: Record,
    ) -> Result<Value, Diagnostic> {
        let intrinsic = self.decode(record)?;
        let call = intrinsic.instantiate(overloads).and_then(|instance| {
            for (at, argument) in arguments.iter().enumerate().filter(|&(at, _)| intrinsic.is_immediate(at)) {
                let fault = match argument.as_signed().zip(argument.ty.scalar_bits()) {
                    Some((value, bits)) => intrinsic.range_fault(at, value, bits),
                    None => (!argument.is_literal()).then(|| "must be a constant".to_owned()),
                };
                if let Some(fault) = fault {
                    return Err(format!("operand {} of `{}` {fault}", at + 1, intrinsic.name));
                }
            }
            function.origin.intrinsic = Some(record.id());
            let call = function.call(&instance.name, &instance.ty, arguments);
            function.origin.intrinsic = None;
            call
        });
        call.map_err(|why| match user.span() == record.span() {
            true => user.error(why),
            false => {
                user.error(why).with_note(record.outermost_span(), format!("`{}` is defined here", intrinsic.name))
            }
        })
    }
}
