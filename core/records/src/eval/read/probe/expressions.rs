//! The way down through an expression to the position.

use tdlab_syntax::Operator;
use tdlab_syntax::tree::{Bang, Expr, ExprKind, Identifier, RangePiece, Reference, TypeExpr, TypeKind};

use super::values::{Guard, Total};
use super::{NameKind, Probe, Slot, Target};
use crate::eval::read::arguments::Owner;
use crate::eval::read::scopes::LocalKind;
use crate::store::{Term, Type};

impl Probe<'_> {
    pub(super) fn expression(&mut self, expr: &Expr, expected: Type) -> Option<Target> {
        self.expression_in_mode(expr, expected, false)
    }

    pub(super) fn name_expression(&mut self, expr: &Expr) -> Option<Target> {
        self.expression_in_mode(expr, Type::STRING, true)
    }

    fn expression_in_mode(&mut self, expr: &Expr, expected: Type, is_name_mode: bool) -> Option<Target> {
        if !self.is_at(expr.span) {
            return None;
        }
        let inner = match expr.kind {
            ExprKind::Broken => return None,
            ExprKind::Bits(elements) => elements.iter().find_map(|element| self.expression(element, Type::NONE)),
            ExprKind::List(list) => {
                let wanted = self.evaluator.db.types.element(expected).unwrap_or(Type::NONE);
                let element = list.elements.iter().find_map(|element| self.expression(element, wanted));
                element.or_else(|| self.type_expr(list.element_type?))
            }
            ExprKind::Dag(parts) => parts.iter().find_map(|part| self.expression(part.value, Type::NONE)),
            ExprKind::ClassValue(class) => self.reference(class, Slot::Parent { classes: true, multiclasses: false }),
            ExprKind::Bang(bang) => self.bang(bang, expected),
            ExprKind::Field(record, name) if self.is_at(name.span) => {
                let record = self.evaluator.expression(record, Type::NONE, is_name_mode);
                let term = Some(self.evaluator.expression(expr, expected, is_name_mode));
                return Some(Target {
                    term,
                    ..Target::new(name.span, Slot::Among(self.fields_of(record)), Some(name.symbol))
                });
            }
            ExprKind::Field(record, _) => self.expression_in_mode(record, Type::NONE, is_name_mode),
            ExprKind::BitSlice(subscript) | ExprKind::ListSlice(subscript) => self
                .expression_in_mode(subscript.base, Type::NONE, is_name_mode)
                .or_else(|| self.pieces(subscript.pieces)),
            ExprKind::Paste(parts) => self.paste(parts, expected, is_name_mode),
            _ => None,
        };
        inner.or_else(|| Some(self.whole(expr, expected, is_name_mode)))
    }

    #[inline(never)]
    fn whole(&mut self, expr: &Expr, expected: Type, is_name_mode: bool) -> Target {
        let term = match self.evaluator.expression(expr, expected, is_name_mode) {
            Term::ERROR => self.evaluator.expression(expr, Type::NONE, is_name_mode),
            term => term,
        };
        let mut target = Target::new(expr.span, Slot::Value(expected, None), None);
        match expr.kind {
            ExprKind::Name(symbol) if !is_name_mode || self.local_or_field(symbol, term).is_some() => {
                target.name = Some(symbol);
            }
            // A literal says all there is to say.
            ExprKind::Name(_) | ExprKind::String(_) | ExprKind::Code(_) | ExprKind::Unset | ExprKind::Int(_) => {
                return target;
            }
            ExprKind::Bang(bang) => target.operator = Some(bang.operator),
            _ => {}
        }
        Target { term: Some(term), ..target }
    }

    /// A literal part stands for the whole paste.
    fn paste(&mut self, parts: &[&Expr], expected: Type, is_name_mode: bool) -> Option<Target> {
        let index = parts.iter().position(|part| self.is_at(part.span))?;
        let is_name_mode = match index {
            0 => is_name_mode,
            _ => {
                let first = self.evaluator.expression(parts[0], expected, is_name_mode);
                self.evaluator.db.types.element(self.evaluator.db.type_of(first)).is_none()
            }
        };
        let expected = if is_name_mode { Type::NONE } else { expected };
        self.expression_in_mode(parts[index], expected, is_name_mode).filter(|target| !target.is_literal())
    }

    #[inline(never)]
    fn bang(&mut self, bang: &Bang, expected: Type) -> Option<Target> {
        use Operator::*;
        let Bang { operator, operands, .. } = *bang;
        let Some(index) = operands.iter().position(|operand| self.is_at(operand.span)) else {
            return self.type_expr(bang.ty?);
        };
        let (operand, mut wanted) = (&operands[index], Type::NONE);
        match (operator, index) {
            (If, 1..) => {
                self.guard(operands[0], index == 1);
                wanted = expected;
            }
            (Cond, _) => {
                (0..index).step_by(2).for_each(|test| self.guard(operands[test], test + 1 == index));
                wanted = if index % 2 == 1 { expected } else { Type::NONE };
            }
            (ListConcat | ListRemove, _) => wanted = expected,
            (Foreach | Filter | Sort, 0 | 2) => {
                let list = self.evaluator.value(operands[1], Type::NONE);
                self.evaluator.context.binder_depth += 1;
                let (variable, target) = self.bind(operands[0], self.element_type(list));
                self.guards.push(Guard::Each { variable, list, total: None });
                if target.is_some() {
                    return target;
                }
            }
            (Foldl, 2..) => {
                let [start, list] = [0, 1].map(|index| self.evaluator.value(operands[index], Type::NONE));
                self.evaluator.context.binder_depth += 1;
                let (element, at_element) = self.bind(operands[3], self.element_type(list));
                let (variable, at_total) = self.bind(operands[2], self.evaluator.db.type_of(start));
                let total = Total { variable, start, body: self.evaluator.value(operands[4], Type::NONE) };
                self.guards.push(Guard::Each { variable: element, list, total: Some(total) });
                if let target @ Some(_) = at_element.or(at_total) {
                    return target;
                }
            }
            _ => {}
        }
        // The text of a name stands for the record that it finds.
        let is_name = |target: &Target| {
            target.span == operand.span && matches!(operand.kind, ExprKind::String(_) | ExprKind::Paste(_))
        };
        self.expression(operand, wanted).filter(|target| operator != Cast || !is_name(target))
    }

    fn guard(&mut self, test: &Expr, is_true: bool) {
        self.guards.push(Guard::When(self.evaluator.value(test, Type::NONE), is_true));
    }

    /// Declares the variable of an operator. It is the target if the position is on its name.
    fn bind(&mut self, written: &Expr, ty: Type) -> (Term, Option<Target>) {
        let ExprKind::Name(symbol) = written.kind else { return (Term::ERROR, None) };
        let names = &mut self.evaluator.db.names;
        let name = names.intern(symbol);
        let variable = if ty == Type::UNKNOWN { Term::ERROR } else { names.bound_variable(name, ty) };
        let name = Identifier { symbol, span: written.span };
        (variable, self.declare(NameKind::Variable, name, variable, LocalKind::Bound))
    }

    /// That of a variable that runs over a list or a dag.
    pub(super) fn element_type(&self, sequence: Term) -> Type {
        let ty = self.evaluator.db.type_of(sequence);
        self.evaluator.db.types.element(ty).unwrap_or(if ty == Type::DAG { ty } else { Type::UNKNOWN })
    }

    pub(super) fn pieces(&mut self, pieces: &[RangePiece]) -> Option<Target> {
        let mut ends = pieces.iter().flat_map(|piece| [&piece.first].into_iter().chain(&piece.last));
        ends.find_map(|end| self.expression(end, Type::NONE))
    }

    /// `slot` is that of the name.
    #[inline(never)]
    pub(super) fn reference(&mut self, reference: &Reference, slot: Slot) -> Option<Target> {
        let Identifier { symbol, span } = reference.name;
        if self.is_at(span) {
            return Some(Target::new(span, slot, Some(symbol)));
        }
        let extent = |argument: &tdlab_syntax::tree::Argument| {
            argument.name.map_or(argument.value.span, |name| name.span.to(argument.value.span))
        };
        let position = reference.arguments.iter().position(|argument| self.is_at(extent(argument)))?;
        let argument = &reference.arguments[position];
        let owner = self.parent_named(symbol, &slot);
        let parameters = owner.map(|owner| self.arguments_of(owner)).unwrap_or_default();
        let parameter = match argument.name {
            Some(name) if self.is_at(name.span) => {
                let term = Some(self.evaluator.value(argument.value, Type::NONE));
                return Some(Target { term, ..Target::new(name.span, Slot::Among(parameters), Some(name.symbol)) });
            }
            Some(name) => parameters.iter().find(|parameter| parameter.symbol == name.symbol),
            None => parameters.get(position),
        };
        let mut target = self.expression(argument.value, parameter.map_or(Type::NONE, |parameter| parameter.ty))?;
        if let (Slot::Value(ty, _), true) = (&target.slot, target.span == extent(argument)) {
            // A literal is explained by the argument that it fills.
            target.slot = match parameter {
                Some(&parameter) if target.is_literal() => Slot::Declaration(parameter),
                _ => Slot::Value(*ty, owner),
            };
        }
        Some(target)
    }

    /// Where both are allowed, as after the first parent of a `defm`, a class comes first.
    pub(super) fn parent_named(&self, name: tdlab_syntax::Symbol, slot: &Slot) -> Option<Owner> {
        let &Slot::Parent { classes, multiclasses } = slot else { return None };
        let class = self.evaluator.db.class_named(name).filter(|_| classes).map(Owner::Class);
        class.or(self.evaluator.multiclasses.get_index_of(&name).filter(|_| multiclasses).map(Owner::Multiclass))
    }

    pub(super) fn type_expr(&self, mut written: &TypeExpr) -> Option<Target> {
        while let TypeKind::List(element) = written.kind {
            written = element;
        }
        let name = if let TypeKind::Named(symbol) = written.kind { Some(symbol) } else { None };
        self.is_at(written.span).then(|| Target::new(written.span, Slot::Type, name))
    }
}

impl Target {
    fn is_literal(&self) -> bool {
        matches!(self.slot, Slot::Value(..)) && self.term.is_none()
    }
}
