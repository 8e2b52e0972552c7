//! The types that bang operators take and give.

use tdlab_source::{Diagnostic, Span};
use tdlab_syntax::Operator;
use tdlab_syntax::tree::{Bang, Expr};

use crate::eval::{Evaluator, rarely};
use crate::store::{Term, Type};

impl Evaluator {
    #[inline(never)]
    pub(super) fn bang(&mut self, bang: &Bang, expected: Type, span: Span) -> Term {
        use Operator::*;
        let Bang { operator, operands, .. } = *bang;
        let written = bang.ty.map_or(Type::NONE, |written| self.ty(written));
        match operator {
            If => self.if_operator(operands, expected, span),
            Cond | Switch => self.cond_operator(operator, operands, expected, span),
            Foreach | Filter | Sort => self.mapping_operator(operator, operands, expected, span),
            Foldl => self.foldl_operator(operands, span),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                self.uniform(bang, Type::INT, Type::INT, expected, span)
            }
            Eq | Ne | Lt | Le | Gt | Ge => self.uniform(bang, Type::NONE, Type::BIT, expected, span),
            StrConcat => self.uniform(bang, Type::STRING, Type::STRING, expected, span),
            Match => self.uniform(bang, Type::STRING, Type::BIT, expected, span),
            Con => self.uniform(bang, Type::DAG, Type::DAG, expected, span),
            ListConcat | ListRemove => self.uniform(bang, expected, Type::NONE, Type::NONE, span),
            _ => {
                let mut terms = [Term::UNSET; 3];
                let (ty, count) = match operands {
                    [operand] if !matches!(operator, Range | Instances) => {
                        self.unary(operator, written, operand, &mut terms)
                    }
                    _ => self.mixed(bang, written, expected, span, &mut terms),
                };
                self.build(operator, ty, &terms[..count], span)
            }
        }
    }

    /// An operator whose operands all have one type. Where that or the result's is `NONE`, the operands decide it.
    #[inline(never)]
    fn uniform(&mut self, bang: &Bang, mut operand_type: Type, result: Type, expected: Type, span: Span) -> Term {
        let (operator, base) = (bang.operator, self.db.terms.stack.len());
        let fits = self.gives_expected(operator, result, expected, span);
        for (index, operand) in bang.operands.iter().enumerate() {
            let mut term = self.typed_value(operand, operand_type);
            let ty = self.db.type_of(term);
            let common = if matches!(operand_type, Type::NONE | Type::UNKNOWN) {
                Some(ty)
            } else {
                self.db.common_type(operand_type, ty)
            };
            match common {
                _ if ty == Type::UNKNOWN => operand_type = if result == Type::INT { operand_type } else { ty },
                None => term = self.type_mismatch(operand.span, operand_type, term),
                Some(common)
                    if index == 0
                        && let Some(wanted) = self.unsuited(operator, common) =>
                {
                    (term, operand_type) = (self.mismatch(operand.span, wanted, term), Type::UNKNOWN);
                }
                Some(common) => operand_type = if result == Type::INT { result } else { common },
            }
            self.db.terms.stack.push(term);
        }
        if self.drops_errors(base) || !fits {
            return self.unchanged(Term::ERROR, base);
        }
        let ty = if result == Type::NONE { operand_type } else { result };
        let mut right = self.db.terms.stack.pop().unwrap_or(Term::ERROR);
        if operator == Operator::StrConcat {
            right = self.join_known_tail(base, 1, right);
        }
        while let [.., left] = self.db.terms.stack[base..] {
            self.db.terms.stack.pop();
            right = self.build(operator, ty, &[left, right], span);
        }
        right
    }

    /// What an operator wants, if operands of type `ty` are not that.
    #[inline(never)]
    fn unsuited(&self, operator: Operator, ty: Type) -> Option<&'static str> {
        use Operator::*;
        let is_ordered = ty.is_number() || ty == Type::STRING;
        match operator {
            Eq | Ne if !is_ordered && !self.db.types.is_record(ty) => Some("a number, a string or a record"),
            Lt | Le | Gt | Ge if !is_ordered => Some("a number or a string"),
            ListConcat | ListRemove if self.db.types.element(ty).is_none() => Some("a list"),
            _ => None,
        }
    }

    #[inline(never)]
    fn gives_expected(&mut self, operator: Operator, result: Type, expected: Type, span: Span) -> bool {
        let is_open = |ty| matches!(ty, Type::NONE | Type::UNKNOWN);
        let fits = is_open(result) || is_open(expected) || self.db.converts(result, expected);
        if !fits {
            rarely(|| {
                let (wanted, given) = (self.db.show_type(expected), self.db.show_type(result));
                self.error(span, format!("expected `{wanted}`, but `!{}` gives `{given}`", operator.name()));
            });
        }
        fits
    }

    /// Reads the operand into `terms`, and gives the result's type and the number of terms.
    #[inline(never)]
    fn unary(&mut self, operator: Operator, written: Type, operand: &Expr, terms: &mut [Term; 3]) -> (Type, usize) {
        use Operator::*;
        let term =
            if operator == Exists { self.exactly(operand, Type::STRING) } else { self.value(operand, Type::NONE) };
        let ty = self.db.type_of(term);
        terms[0] = term;
        let result = match (operator, self.db.types.element(ty)) {
            (Cast, _) => written,
            (GetDagOp, _) if written == Type::NONE => Type::ANY_RECORD,
            (GetDagOp, _) => written,
            (IsA | Exists, _) => {
                if operator == IsA && ty == Type::STRING && self.db.types.is_record(written) {
                    rarely(|| {
                        let class = self.db.show_type(written);
                        let message = format!(
                            "a string is never a `{class}`; to ask whether it names one, use `!exists<{class}>`"
                        );
                        self.report(Diagnostic::warning(operand.span, message));
                    });
                }
                terms[1] = Term::number(written.0);
                return (if written == Type::UNKNOWN { written } else { Type::INT }, 2);
            }
            (Not | LogTwo | Initialized, _) | (Size | Empty, Some(_)) => Type::INT,
            (Size | Empty, None) if matches!(ty, Type::STRING | Type::DAG) => Type::INT,
            (Repr | ToLower | ToUpper | GetDagOpName, _) => Type::STRING,
            (Head | Tail, _)
                if self.db.as_list(term).is_some_and(|list| self.db.terms.slice(list).starts_with(&[Term::UNSET])) =>
            {
                terms[0] = self.mismatch(operand.span, "a list whose first element has a type", term);
                Type::UNKNOWN
            }
            (Head, Some(element)) => element,
            (ListFlatten, Some(element)) if self.db.types.element(element).is_some() => element,
            (_, Some(_)) => ty,
            (_, None) => {
                let wanted = if matches!(operator, Size | Empty) { "a list, a string or a dag" } else { "a list" };
                terms[0] = self.mismatch(operand.span, wanted, term);
                Type::UNKNOWN
            }
        };
        (result, 1)
    }

    /// As [`unary`](Self::unary), for operands that each have a type of their own. It fills in those left out.
    #[inline(never)]
    fn mixed(
        &mut self,
        bang: &Bang,
        written: Type,
        expected: Type,
        span: Span,
        terms: &mut [Term; 3],
    ) -> (Type, usize) {
        use Operator::*;
        let (operator, operands) = (bang.operator, bang.operands);
        let result = match operator {
            GetDagArg => written,
            Instances => self.db.types.list(written),
            Range => Type::INT_LIST,
            Find => Type::INT,
            Substr | Interleave | GetDagName => Type::STRING,
            Subst | ListSplat => Type::NONE,
            _ => Type::DAG,
        };
        let checks_result = !matches!(operator, Instances | Range | Dag | SetDagArg | SetDagName);
        let fits = !checks_result || self.gives_expected(operator, result, expected, span);
        for (index, operand) in operands.iter().enumerate() {
            terms[index] = self.operand(operator, index, operand, expected, operands.len());
        }
        let count = match (operator, operands.len()) {
            (Instances, 0) => {
                terms[0] = self.db.string(b".*");
                1
            }
            (Range, 1) => {
                let is_list = self.db.type_of(terms[0]) != Type::INT;
                let end = if is_list { self.build(Size, Type::INT, &[terms[0]], span) } else { terms[0] };
                *terms = [Term::number(0), end, Term::number(1)];
                3
            }
            (Range | Find | Substr, 2) => {
                terms[2] = self.db.int(if operator == Substr { i64::MAX } else { (operator == Range).into() });
                3
            }
            (_, count) => count,
        };
        if operator == Dag && terms[1..] == [Term::UNSET; 2] {
            terms[0] = self.error(span, "`!dag` needs its arguments or their names; both are `?`");
        } else if operator == Instances && written != Type::UNKNOWN && !self.db.types.is_record(written) {
            terms[0] = self.error(span, "`!instances` needs a class");
        }
        let result = match operator {
            _ if !fits => Type::UNKNOWN,
            Subst => self.db.type_of(terms[2]),
            ListSplat => self.db.types.list(self.db.type_of(terms[0])),
            _ => result,
        };
        (result, count)
    }

    #[inline(never)]
    fn operand(&mut self, operator: Operator, index: usize, expr: &Expr, expected: Type, count: usize) -> Term {
        use Operator::*;
        fn is_list(this: &Evaluator, ty: Type) -> bool {
            this.db.types.element(ty).is_some()
        }
        match (operator, index) {
            (Range, 0) if count == 1 => {
                self.such_as(expr, "`int` or a list", |this, ty| ty == Type::INT || is_list(this, ty))
            }
            (Range, _) | (ListSplat, 1) => self.exactly(expr, Type::INT),
            (Instances, _) => self.exactly(expr, Type::STRING),
            (Substr | Find, 0) | (Find, 1) | (SetDagName, 2) => {
                self.such_as(expr, "`string`", |_, ty| matches!(ty, Type::STRING | Type::NONE))
            }
            (Substr | Find, _) => self.such_as(expr, "`int`", |_, ty| matches!(ty, Type::INT | Type::NONE)),
            (Interleave, 0) => self.such_as(expr, "a list of strings or numbers", |this, ty| {
                ty == Type::STRING_LIST || this.db.converts(ty, Type::INT_LIST)
            }),
            (Interleave | SetDagOpName, 1) => self.compatible(expr, Type::STRING),
            (GetDagArg | GetDagName | SetDagOp | SetDagOpName, 0) => self.compatible(expr, Type::DAG),
            (GetDagName, _) => self.compatible(expr, Type::INT),
            (SetDagOp, _) => self.compatible(expr, Type::ANY_RECORD),
            (SetDagArg | SetDagName, 1) => {
                self.such_as(expr, "`int` or `string`", |_, ty| matches!(ty, Type::INT | Type::STRING))
            }
            (Dag, 1) => self.such_as(expr, "a list or `?`", |this, ty| ty == Type::NONE || is_list(this, ty)),
            (Dag, 2) => {
                self.such_as(expr, "`list<string>` or `?`", |_, ty| matches!(ty, Type::NONE | Type::STRING_LIST))
            }
            (GetDagArg | ListSplat, _) => self.typed_value(expr, Type::NONE),
            (Subst, 1) => self.value(expr, expected),
            (Subst, 2) => self.typed_value(expr, expected),
            _ => self.value(expr, Type::NONE),
        }
    }

    #[inline(never)]
    fn such_as(&mut self, expr: &Expr, wanted: &str, suits: fn(&Self, Type) -> bool) -> Term {
        let term = self.value(expr, Type::NONE);
        if suits(self, self.db.type_of(term)) { term } else { self.mismatch(expr.span, wanted, term) }
    }

    #[inline(never)]
    pub(super) fn exactly(&mut self, expr: &Expr, ty: Type) -> Term {
        let term = self.value(expr, Type::NONE);
        if self.db.type_of(term) == ty { term } else { self.type_mismatch(expr.span, ty, term) }
    }

    #[inline(never)]
    fn compatible(&mut self, expr: &Expr, ty: Type) -> Term {
        let term = self.value(expr, ty);
        if self.db.common_type(ty, self.db.type_of(term)).is_some() {
            term
        } else {
            self.type_mismatch(expr.span, ty, term)
        }
    }

    #[inline(never)]
    fn if_operator(&mut self, operands: &[&Expr], expected: Type, span: Span) -> Term {
        let mut terms = [self.value(operands[0], Type::NONE); 3];
        let mut ty = Type::NONE;
        for arm in 1..3 {
            terms[arm] = self.value(operands[arm], expected);
            ty = self.widen(ty, terms[arm], operands[arm].span, span);
        }
        if ty == Type::NONE { self.untyped(span) } else { self.build(Operator::If, ty, &terms, span) }
    }

    /// `!switch` is a `!cond` of `!eq` tests.
    #[inline(never)]
    fn cond_operator(&mut self, operator: Operator, mut operands: &[&Expr], expected: Type, span: Span) -> Term {
        let mut key = None;
        if operator == Operator::Switch {
            self.needs_llvm_23(span, "`!switch`");
            key = Some(self.typed_value(operands[0], Type::NONE));
            operands = &operands[1..];
        }
        let (base, mut ty) = (self.db.terms.stack.len(), Type::NONE);
        let mut key_type = key.map_or(Type::NONE, |key| self.db.type_of(key));
        for pair in operands.chunks(2) {
            let test = match (pair, key) {
                ([case, _], Some(key)) => {
                    let term = self.typed_value(case, Type::NONE);
                    key_type = self.widen(key_type, term, case.span, span);
                    self.build(
                        Operator::Eq,
                        if key_type == Type::UNKNOWN { key_type } else { Type::BIT },
                        &[key, term],
                        case.span,
                    )
                }
                ([test, _], None) => self.value(test, Type::NONE),
                _ => Term::number(1),
            };
            let arm = &pair[pair.len() - 1];
            let value = self.value(arm, expected);
            ty = self.widen(ty, value, arm.span, span);
            self.db.terms.push_pair([test, value]);
        }
        if self.drops_errors(base) || matches!(ty, Type::NONE | Type::UNKNOWN) {
            self.db.terms.stack.truncate(base);
            return if ty == Type::NONE { self.untyped(span) } else { Term::ERROR };
        }
        let site = self.db.site(span);
        self.pop_cond(ty, base, site)
    }

    #[cold]
    #[inline(never)]
    fn untyped(&mut self, span: Span) -> Term {
        self.report_within(Diagnostic::error(span, "every arm is `?`, so the result has no type"), span);
        Term::ERROR
    }
}
