//! What each bang operator takes, gives and does.

use tdlab_syntax::Operator;

/// The operator of a token such as `!add`.
pub(super) fn written(token: &[u8]) -> Option<Operator> {
    Operator::from_name(str::from_utf8(token.strip_prefix(b"!")?).ok()?)
}

/// Its signature, and a description.
pub(super) fn manual(operator: Operator) -> (String, &'static str) {
    let (operands, result, description) = entry(operator);
    (format!("!{}{operands} → {result}", operator.name()), description)
}

#[rustfmt::skip]
fn entry(operator: Operator) -> (&'static str, &'static str, &'static str) {
    use Operator::*;
    const INTS: &str = "(int a, int b, ...)";
    const PAIR: &str = "(T a, T b)";
    const SHIFT: &str = "(int value, int count)";
    match operator {
        Add => (INTS, "int", "The sum."),
        And => (INTS, "int", "The bits that are set in every operand."),
        Cast => ("<T>(value)", "T", "Converts the value. A string becomes the record of that name, which must exist by the time the enclosing def is finished; a record or a number becomes a string."),
        Con => ("(dag a, dag b, ...)", "dag", "One dag with the arguments of all. Their operators must be the same."),
        Cond => ("(test: T value, ...)", "T", "The value after the first test that is true. It is an error if none is, so end with `true: default`."),
        Dag => ("(operator, list<T> arguments, list<string> names)", "dag", "Builds a dag from two lists of one length. Either list may be `?`."),
        Div => ("(int a, int b)", "int", "The quotient, rounded toward zero. Dividing by 0 is an error."),
        Empty => ("(list | string | dag)", "int", "Whether there are no elements, characters or arguments."),
        Eq => (PAIR, "bit", "Whether two numbers, strings or records are equal."),
        Exists => ("<Class>(string name)", "int", "Whether a record of this name and class exists by the time the enclosing def is finished."),
        Filter => ("(x, list<T> list, test)", "list<T>", "The elements `x` for which the test is true."),
        Find => ("(string text, string part, int start = 0)", "int", "The first position of `part` at or after `start`, or -1."),
        Foldl => ("(T start, list<E> list, total, x, T step)", "T", "Begins with `start` as `total`, and for each element `x` makes `step` the new total."),
        Foreach => ("(x, list<E> list, T value)", "list<T>", "The value for each element `x`. Given a dag, it maps the operator and the arguments, and gives a dag."),
        Ge => (PAIR, "bit", "Whether `a` is at least `b`. Both are numbers, or both strings."),
        GetDagArg => ("<T>(dag d, int | string key)", "T", "The argument at this index or with this name, or `?` if it is not a `T`."),
        GetDagName => ("(dag d, int index)", "string", "The name of an argument without its `$`, or `?` if it has none."),
        GetDagOp => ("<Class>(dag d)", "Class", "The operator of the dag. The class may be left out."),
        GetDagOpName => ("(dag d)", "string", "The name of the dag's operator, without its `$`."),
        Gt => (PAIR, "bit", "Whether `a` is greater than `b`. Both are numbers, or both strings."),
        Head => ("(list<T> list)", "T", "The first element. The list must not be empty."),
        If => ("(test, T then, T else)", "T", "`then` unless the test is 0, and otherwise `else`."),
        Initialized => ("(value)", "int", "Whether the value is something other than `?`."),
        Instances => ("<Class>(string regex = \".*\")", "list<Class>", "The records of the class that exist so far and whose names match."),
        Interleave => ("(list<string | int> list, string separator)", "string", "The elements as one string, with the separator between them."),
        IsA => ("<T>(value)", "int", "Whether the value has this type. For a record, whether it derives from the class."),
        Le => (PAIR, "bit", "Whether `a` is at most `b`. Both are numbers, or both strings."),
        ListConcat => ("(list<T> a, list<T> b, ...)", "list<T>", "The lists end to end. `a # b` does the same."),
        ListFlatten => ("(list<list<T>> lists)", "list<T>", "The inner lists end to end. It removes one level only."),
        ListRemove => ("(list<T> list, list<T> unwanted)", "list<T>", "The elements that are not in `unwanted`."),
        ListSplat => ("(T value, int count)", "list<T>", "A list that has the value `count` times."),
        LogTwo => ("(int value)", "int", "The logarithm to base 2, rounded down. The value must be positive."),
        Lt => (PAIR, "bit", "Whether `a` is less than `b`. Both are numbers, or both strings."),
        Match => ("(string text, string regex)", "bit", "Whether the extended regular expression matches somewhere in the text."),
        Mul => (INTS, "int", "The product."),
        Ne => (PAIR, "bit", "Whether two numbers, strings or records differ."),
        Not => ("(int value)", "int", "1 if the value is 0, and otherwise 0."),
        Or => (INTS, "int", "The bits that are set in any operand."),
        Range => ("(int start = 0, int end, int step = 1)", "list<int>", "The numbers from `start` up to but not including `end`. Given a list, its indices."),
        Repr => ("(value)", "string", "The value as text, for `dump` and messages. A record is shown with all its fields."),
        SetDagArg => ("(dag d, int | string key, value)", "dag", "A copy with another argument at this index or with this name."),
        SetDagName => ("(dag d, int | string key, string name)", "dag", "A copy in which one argument has another name."),
        SetDagOp => ("(dag d, operator)", "dag", "A copy with another operator."),
        SetDagOpName => ("(dag d, string name)", "dag", "A copy in which the operator has another name."),
        Shl => (SHIFT, "int", "Shifts left by 0 to 63 bits."),
        Size => ("(list | string | dag)", "int", "The number of elements, bytes or arguments."),
        Sort => ("(x, list<T> list, key)", "list<T>", "The elements `x` in rising order of their keys, which are numbers or strings. Needs LLVM 23."),
        Sra => (SHIFT, "int", "Shifts right by 0 to 63 bits, keeping the sign."),
        Srl => (SHIFT, "int", "Shifts right by 0 to 63 bits, filling with zeros."),
        StrConcat => ("(string a, string b, ...)", "string", "The strings end to end. `a # b` does the same."),
        Sub => ("(int a, int b)", "int", "`a` minus `b`."),
        Subst => ("(T old, T new, T within)", "T", "In a string, replaces each `old` with `new`. For a record, gives `new` if the record is `old`, and otherwise the record."),
        Substr => ("(string text, int start, int length)", "string", "At most `length` bytes from `start` on. Without a length, the rest of the text."),
        Switch => ("(key, case: T value, ..., T default)", "T", "The value after the first case that equals the key, or else the default. Needs LLVM 23."),
        Tail => ("(list<T> list)", "list<T>", "All elements but the first. The list must not be empty."),
        ToLower => ("(string text)", "string", "The text with its ASCII letters in lower case."),
        ToUpper => ("(string text)", "string", "The text with its ASCII letters in upper case."),
        Xor => (INTS, "int", "The bits that are set in an odd number of operands."),
        ListLiteral | DagLiteral | BitsLiteral | IntLiteral | ClassValue | Field | Bit | Element | Slice | Through
        | Fault => unreachable!("`{}` is not written with a `!`", operator.name()),
    }
}
