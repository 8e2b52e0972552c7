//! One function under construction: its lines and the names of its values.

use std::fmt;
use std::rc::Rc;

use tdlab_source::IndexMap;

use super::listing::Length;
use super::{Listing, Operand, Value};
use crate::Type;

#[derive(Debug)]
pub struct Function<Origin> {
    /// Given to each line that is added.
    pub origin: Origin,
    pub(super) name: String,
    pub(super) result: Type,
    pub(super) parameters: Vec<Value>,
    pub(super) head_origin: Origin,
    /// They go first, wherever they are asked for.
    pub(super) allocas: Listing<Origin>,
    pub(super) body: Listing<Origin>,
    /// The `declare` line of each callee, by name.
    pub(super) callees: IndexMap<String, (String, Origin)>,
    /// How often each name has been asked for.
    names: IndexMap<String, u32>,
    next_number: u32,
}

/// A state to go back to.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    allocas: Length,
    body: Length,
    callees: usize,
    next_number: u32,
}

impl<Origin: Copy> Function<Origin> {
    pub fn new(name: &str, result: Type, origin: Origin) -> Self {
        Function {
            origin,
            name: name.to_owned(),
            result,
            parameters: Vec::new(),
            head_origin: origin,
            allocas: Listing::new(),
            body: Listing::new(),
            callees: IndexMap::default(),
            names: IndexMap::from_iter([("entry".to_owned(), 1)]),
            next_number: 0,
        }
    }

    pub fn add_parameter(&mut self, name: &str, ty: Type) -> Value {
        let value = Value { ty, operand: self.fresh_name(name) };
        self.parameters.push(value.clone());
        value
    }

    pub fn instruction_count(&self) -> usize {
        self.allocas.origins.len() + self.body.origins.len()
    }

    pub fn mark(&self) -> Mark {
        let (allocas, body, callees) = (self.allocas.length(), self.body.length(), self.callees.len());
        Mark { allocas, body, callees, next_number: self.next_number }
    }

    /// Drops the instructions added since `mark`.
    pub fn rewind(&mut self, mark: Mark) {
        self.allocas.truncate(mark.allocas);
        self.body.truncate(mark.body);
        self.callees.truncate(mark.callees);
        self.next_number = mark.next_number;
    }

    /// A repeat gets a suffix such as `.1`, so `name` must not end in one.
    pub(super) fn fresh_name(&mut self, name: &str) -> Operand {
        let uses = self.names.entry(name.to_owned()).or_default();
        *uses += 1;
        Operand::Named(if *uses == 1 { Rc::from(name) } else { format!("{name}.{}", *uses - 1).into() })
    }

    pub(super) fn add(&mut self, ty: Type, text: fmt::Arguments) -> Value {
        if ty == Type::Void {
            self.body.push(format_args!("  {text}"), Some(self.origin));
            return Value::VOID;
        }
        let number = self.next_number;
        self.next_number += 1;
        self.body.push(format_args!("  %{number} = {text}"), Some(self.origin));
        Value { ty, operand: Operand::Numbered(number) }
    }
}
