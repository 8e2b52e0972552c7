//! Terms and types as text.

use tdlab_source::limits;
use tdlab_syntax::{Operator, Symbol};

use crate::store::{ClassId, Database, Name, Run, Tag, Term, Type};

/// The text would pass the printer's limit on size, or on nesting.
#[derive(Debug)]
pub(crate) struct TooLarge;

pub(crate) type Printed = Result<(), TooLarge>;

pub(crate) struct Printer<'a> {
    pub db: &'a Database,
    pub out: &'a mut Vec<u8>,
    /// Terms share their parts, so a small one can print as more than memory holds.
    end: usize,
    depth: u32,
}

impl<'a> Printer<'a> {
    /// Appends to `out`, giving up soon after `most` bytes.
    pub fn new(db: &'a Database, out: &'a mut Vec<u8>, most: usize) -> Printer<'a> {
        Printer { db, end: out.len() + most, out, depth: 0 }
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn symbol(&mut self, symbol: Symbol) {
        self.out.extend_from_slice(self.db.symbols.bytes(symbol));
    }

    #[inline]
    pub fn int(&mut self, value: i64) {
        match value {
            0..=9 => self.out.push(b'0' + value as u8),
            _ => self.text(itoa::Buffer::new().format(value)),
        }
    }

    pub fn ty(&mut self, mut ty: Type) {
        let mut depth = 0;
        while let Some(element) = self.db.types.element(ty) {
            self.text("list<");
            (ty, depth) = (element, depth + 1);
        }
        if let Some(width) = ty.bits_width() {
            self.text("bits<");
            self.int(width.into());
            self.text(">");
        } else if let Some(classes) = self.db.types.classes(ty) {
            let mut names: Vec<&[u8]> = classes.map(|class| self.db.class_name(class)).collect();
            names.sort_unstable();
            match names[..] {
                [name] => self.out.extend_from_slice(name),
                _ => self.out.extend([b"{", &names.join(&b", "[..])[..], b"}"].concat()),
            }
        } else {
            self.text(match ty {
                Type::BIT => "bit",
                Type::INT => "int",
                Type::STRING => "string",
                Type::DAG => "dag",
                _ => "?",
            });
        }
        (0..depth).for_each(|_| self.text(">"));
    }

    pub fn term(&mut self, term: Term) -> Printed {
        match term.tag() {
            Tag::Int => self.int(term.small_int_value()),
            Tag::Atom => self.out.push(b"01??"[term.index()]),
            Tag::String => self.enclosed("\"", Symbol(term.payload()), "\""),
            Tag::Code => self.enclosed("[{", Symbol(term.payload()), "}]"),
            Tag::Record => self.symbol(self.db.records[term.index()].name),
            Tag::Variable => self.symbol(self.db.name_of_variable(term)),
            Tag::Anonymous => {
                self.text("anonymous_");
                self.int(term.payload().into());
            }
            Tag::Error => self.text("<error>"),
            Tag::Bits => self.bits(term)?,
            Tag::Node | Tag::Open => {
                self.depth += 1;
                if self.depth > limits::EVALUATION_DEPTH {
                    return Err(TooLarge);
                }
                self.node(term)?;
                self.depth -= 1;
            }
        }
        if self.is_full() { Err(TooLarge) } else { Ok(()) }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.out.len() > self.end
    }

    #[inline]
    fn enclosed(&mut self, open: &str, symbol: Symbol, close: &str) {
        self.text(open);
        self.symbol(symbol);
        self.text(close);
    }

    fn node(&mut self, node: Term) -> Printed {
        let operands = self.db.terms.operands(node);
        match self.db.terms.operator(node) {
            Operator::IntLiteral => self.int(self.db.as_int(node).unwrap_or_default()),
            Operator::BitsLiteral => self.bits(node)?,
            Operator::DagLiteral => self.dag(operands)?,
            Operator::ListLiteral => {
                self.text("[");
                self.separated(operands)?;
                self.text("]");
            }
            Operator::ClassValue => self.class_value(operands)?,
            Operator::Fault => self.term(operands[0])?,
            Operator::Field => {
                self.term(operands[0])?;
                self.text(".");
                self.symbol(self.db.names.symbol(Name(operands[1].payload())));
            }
            Operator::Bit => self.infix(operands, "{", "}")?,
            Operator::Element | Operator::Slice => self.infix(operands, "[", "]")?,
            Operator::Through => self.infix(operands, "...", "")?,
            operator if operator.is_chain() => self.chain(operator, node)?,
            operator => self.bang(operator, self.db.terms.ty(node), operands)?,
        }
        Ok(())
    }

    fn separated(&mut self, terms: &[Term]) -> Printed {
        for (index, &term) in terms.iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            self.term(term)?;
        }
        Ok(())
    }

    fn infix(&mut self, operands: &[Term], between: &str, after: &str) -> Printed {
        self.term(operands[0])?;
        self.text(between);
        self.term(operands[1])?;
        self.text(after);
        Ok(())
    }

    /// A long paste nests to the right, so that side is a loop.
    fn chain(&mut self, operator: Operator, mut term: Term) -> Printed {
        let mut depth = 0;
        while self.db.terms.is(term, operator) {
            let [left, right] = self.db.terms.first(term);
            self.text("!");
            self.text(operator.name());
            self.text("(");
            self.term(left)?;
            self.text(", ");
            (term, depth) = (right, depth + 1);
        }
        self.term(term)?;
        (0..depth).for_each(|_| self.text(")"));
        Ok(())
    }

    fn bang(&mut self, operator: Operator, ty: Type, operands: &[Term]) -> Printed {
        self.text("!");
        self.text(operator.name());
        let (shown_type, operands) = match operator {
            Operator::IsA | Operator::Exists => (Type(operands[1].payload()), &operands[..1]),
            Operator::Instances => (self.db.types.element(ty).unwrap_or(ty), operands),
            _ => (ty, operands),
        };
        if operator.needs_type() {
            self.text("<");
            self.ty(shown_type);
            self.text(">");
        }
        self.text("(");
        if operator == Operator::Cond {
            for (index, pair) in operands.chunks_exact(2).enumerate() {
                self.text(if index > 0 { ", " } else { "" });
                self.infix(pair, ": ", "")?;
            }
        } else {
            self.separated(operands)?;
        }
        self.text(")");
        Ok(())
    }

    fn dag(&mut self, parts: &[Term]) -> Printed {
        for (index, part) in parts.chunks_exact(2).enumerate() {
            match index {
                0 => self.text("("),
                1 => self.text(" "),
                _ => self.text(", "),
            }
            self.term(part[0])?;
            if let Some(name) = part[1].as_text() {
                self.enclosed(":$", name, "");
            }
        }
        self.text(")");
        Ok(())
    }

    fn class_value(&mut self, operands: &[Term]) -> Printed {
        let class = ClassId(operands[0].payload());
        self.out.extend_from_slice(self.db.class_name(class));
        self.text("<");
        for (index, argument) in operands[1..].chunks_exact(2).enumerate() {
            self.text(if index > 0 { ", " } else { "" });
            match argument[0].argument_key_parts() {
                (position, false) => self.int(position as i64),
                (position, true) => {
                    let name = self.db.name_of_variable(self.db.class_data(class).parameters[position].variable);
                    self.enclosed("\"", name, "\"");
                }
            }
            self.text(": ");
            self.term(argument[1])?;
        }
        self.text(">");
        Ok(())
    }

    fn bits(&mut self, bits: Term) -> Printed {
        self.text("{ ");
        let start = self.out.len();
        for run in self.db.runs(bits).rev() {
            self.run(run)?;
        }
        self.out.truncate(start.max(self.out.len() - ", ".len()));
        self.text(" }");
        Ok(())
    }

    /// Each element from the highest down, with a comma after it.
    fn run(&mut self, run: Run) -> Printed {
        if run.source.is_concrete() {
            let start = self.out.len();
            self.out.resize(start + 3 * run.len as usize, b' ');
            for (index, element) in self.out[start..].rchunks_exact_mut(3).enumerate() {
                element[0] = if run.is_known() { b'0' + (run.source.payload() >> index & 1) as u8 } else { b'?' };
                element[1] = b',';
            }
            return Ok(());
        }
        let start = self.out.len();
        self.term(run.source)?;
        if run.is_whole {
            self.text(", ");
            return Ok(());
        }
        let source = start..self.out.len();
        if source.len().saturating_mul(run.len as usize) > self.end - start {
            return Err(TooLarge);
        }
        for index in (run.start..run.start + run.len).rev() {
            self.text("{");
            self.int(index.into());
            self.text("}, ");
            if index > run.start {
                self.out.extend_from_within(source.clone());
            }
        }
        Ok(())
    }
}

impl Database {
    /// The text of a term, cut off with an ellipsis after about `most` bytes.
    pub(crate) fn show_at_most(&self, term: Term, most: usize) -> String {
        let mut text = Vec::new();
        if Printer::new(self, &mut text, most).term(term).is_err() {
            text.truncate(most);
            text.extend_from_slice("…".as_bytes());
        }
        String::from_utf8_lossy(&text).into_owned()
    }

    /// A term on one short line, for a message.
    #[cold]
    #[inline(never)]
    pub(crate) fn show(&self, term: Term) -> String {
        self.show_at_most(term, 100).replace(['\n', '\r'], " ")
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn show_type(&self, ty: Type) -> String {
        let mut text = Vec::new();
        Printer::new(self, &mut text, 0).ty(ty);
        String::from_utf8_lossy(&text).into_owned()
    }
}
