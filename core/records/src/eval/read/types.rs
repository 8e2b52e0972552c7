//! Written types, and the names of classes.

use tdlab_source::{Diagnostic, Span, limits};
use tdlab_syntax::tree::{Identifier, TypeExpr, TypeKind};

use crate::eval::Evaluator;
use crate::eval::problems::Missing;
use crate::store::{ClassId, Type};

impl Evaluator {
    pub(super) fn ty(&mut self, written: &TypeExpr) -> Type {
        match written.kind {
            TypeKind::Bit => Type::BIT,
            TypeKind::Int => Type::INT,
            TypeKind::String => Type::STRING,
            TypeKind::Dag => Type::DAG,
            TypeKind::Bits(width) => self.bits_width(width, written.span).map_or(Type::UNKNOWN, Type::bits),
            TypeKind::List(element) => {
                let element = self.ty(element);
                self.db.types.list(element)
            }
            TypeKind::Named(symbol) => self.aliases.get(&symbol).copied().unwrap_or_else(|| {
                self.class(Identifier { symbol, span: written.span })
                    .map_or(Type::UNKNOWN, |class| self.db.class_data(class).ty)
            }),
        }
    }

    pub(super) fn bits_width(&mut self, width: i64, span: Span) -> Option<u32> {
        let allowed = u32::try_from(width).ok().filter(|&width| width <= limits::BITS_WIDTH);
        if allowed.is_none() {
            self.error(span, format!("a width of {width} bits is outside 0...{}", limits::BITS_WIDTH));
        }
        allowed
    }

    #[inline]
    pub(super) fn class(&mut self, name: Identifier) -> Option<ClassId> {
        let class = self.db.class_named(name.symbol);
        if class.is_none() {
            self.unknown_class(name);
        }
        class
    }

    #[cold]
    #[inline(never)]
    fn unknown_class(&mut self, name: Identifier) {
        if self.is_lost(name.symbol) {
            return;
        }
        let text = self.db.symbols.text(name.symbol);
        let error = if self.multiclasses.contains_key(&name.symbol) {
            Diagnostic::error(
                name.span,
                format!("`{text}` is a multiclass, not a class; only `defm` and `multiclass` can use it"),
            )
        } else if self.db.record_named(name.symbol).is_some() {
            Diagnostic::error(name.span, format!("`{text}` is a def, not a class"))
        } else {
            let names = self.db.classes.keys().chain(self.aliases.keys()).map(|&name| self.db.symbols.bytes(name));
            let plain = ["bit", "int", "string", "code", "dag"].map(str::as_bytes);
            let similar = self.suggest(name.symbol, names.chain(plain));
            Diagnostic::error(name.span, format!("there is no class `{text}`")).with_suggestion(similar)
        };
        self.report_missing(error, Some(Missing::Class(name.symbol)));
    }

    #[inline(never)]
    pub(super) fn deftype(&mut self, name: Identifier, written: &TypeExpr) {
        if self.aliases.contains_key(&name.symbol) || self.db.class_named(name.symbol).is_some() {
            return self.already_defined(name, "a type");
        }
        let ty = self.ty(written);
        if self.db.types.is_record(ty) {
            self.error(written.span, "`deftype` cannot name a class");
        }
        self.aliases.insert(name.symbol, ty);
    }
}
