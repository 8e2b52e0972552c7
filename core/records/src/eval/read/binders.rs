//! The operators that have variables of their own: `!foreach`, `!filter`, `!sort` and `!foldl`.

use tdlab_source::{Diagnostic, Span};
use tdlab_syntax::Operator;
use tdlab_syntax::tree::{Expr, ExprKind, Identifier};

use super::scopes::LocalKind;
use crate::eval::Evaluator;
use crate::store::{Term, Type};

impl Evaluator {
    #[inline(never)]
    pub(super) fn mapping_operator(
        &mut self,
        operator: Operator,
        operands: &[&Expr],
        expected: Type,
        span: Span,
    ) -> Term {
        if operator == Operator::Sort {
            self.needs_llvm_23(span, "`!sort`");
        }
        let is_foreach = operator == Operator::Foreach;
        let mut sequence = self.value(operands[1], Type::NONE);
        let sequence_type = self.db.type_of(sequence);
        let is_dag = is_foreach && sequence_type == Type::DAG;
        let element_type = self.db.types.element(sequence_type).or(is_dag.then_some(Type::DAG)).unwrap_or_else(|| {
            sequence = self.mismatch(operands[1].span, if is_foreach { "a list or a dag" } else { "a list" }, sequence);
            Type::UNKNOWN
        });
        let body_type = match self.db.types.element(expected) {
            _ if element_type == Type::UNKNOWN || expected == Type::UNKNOWN => Type::UNKNOWN,
            _ if expected == Type::NONE || is_dag && expected == Type::DAG => Type::NONE,
            Some(element) if is_foreach && !is_dag => element,
            Some(_) if operator == Operator::Filter => Type::INT,
            Some(_) if operator == Operator::Sort => Type::NONE,
            _ => {
                let (wanted, given) = (self.db.show_type(expected), if is_dag { "a dag" } else { "a list" });
                sequence =
                    self.error(span, format!("expected `{wanted}`, but this `!{}` gives {given}", operator.name()));
                Type::UNKNOWN
            }
        };
        let ([variable], body) = self.body_with([(operands[0], element_type)], operands[2], body_type);
        let ty = match self.db.type_of(body) {
            _ if is_dag || !is_foreach => sequence_type,
            Type::NONE => return self.mismatch(operands[2].span, "a value", body),
            element => self.db.types.list(element),
        };
        self.build(operator, ty, &[variable, sequence, body], span)
    }

    #[inline(never)]
    pub(super) fn foldl_operator(&mut self, operands: &[&Expr], span: Span) -> Term {
        let start = self.typed_value(operands[0], Type::NONE);
        let mut list = self.value(operands[1], Type::NONE);
        let ty = self.db.type_of(start);
        let element_type = self.db.types.element(self.db.type_of(list)).unwrap_or_else(|| {
            list = self.mismatch(operands[1].span, "a list", list);
            Type::UNKNOWN
        });
        let ([total, element], body) =
            self.body_with([(operands[2], ty), (operands[3], element_type)], operands[4], Type::NONE);
        if self.db.type_of(body) != ty && body != Term::ERROR && start != Term::ERROR {
            let message = format!(
                "expected exactly `{}` like the start value, found {}",
                self.db.show_type(ty),
                self.describe(body)
            );
            self.report_within(Diagnostic::error(operands[4].span, message), span);
            return Term::ERROR;
        }
        self.build(Operator::Foldl, ty, &[start, list, total, element, body], span)
    }

    fn body_with<const N: usize>(
        &mut self,
        variables: [(&Expr, Type); N],
        body: &Expr,
        expected: Type,
    ) -> ([Term; N], Term) {
        let scope = self.context.scopes.open();
        let variables = variables.map(|(name, ty)| self.bound_variable(name, ty));
        self.context.binder_depth += 1;
        let body = self.value(body, expected);
        self.context.binder_depth -= 1;
        self.context.scopes.close(scope);
        (variables, body)
    }

    fn bound_variable(&mut self, written: &Expr, ty: Type) -> Term {
        let ExprKind::Name(symbol) = written.kind else {
            return self.error(written.span, "expected the name of a variable");
        };
        let name = self.db.names.intern(symbol);
        if self.context.scopes.is_bound(name) {
            self.already_defined(Identifier { symbol, span: written.span }, "the variable of an enclosing operator");
        } else if self.db.slot(self.draft().layout, name).is_some() {
            self.already_defined(Identifier { symbol, span: written.span }, "a field");
        }
        let variable = if ty == Type::UNKNOWN { Term::ERROR } else { self.db.names.bound_variable(name, ty) };
        self.context.scopes.declare(name, variable, LocalKind::Bound);
        variable
    }
}
