use crate::{MAIN, at_cursor, quote, with_header};

/// The signature, the comment and each value with its records, with bars between them.
fn hover(fixture: &str) -> String {
    let (mut workspace, line, column) = at_cursor(fixture);
    let Some(hover) = workspace.hover(MAIN, line, column) else { return "nothing".into() };
    let values = hover.values.iter().map(|taken| match taken.record_count as usize - taken.records.len() {
        _ if taken.records.is_empty() => taken.value.clone(),
        0 => format!("{} in {}", taken.value, taken.records.join(" ")),
        more => format!("{} in {} +{more}", taken.value, taken.records.join(" ")),
    });
    let more = hover.has_more_values.then(|| "…".to_owned());
    [hover.signature].into_iter().chain(hover.documentation).chain(values).chain(more).collect::<Vec<_>>().join(" | ")
}

#[test]
fn names_give_their_declarations_and_comments() {
    let check = |text: &str, expected: &str| assert_eq!(hover(&with_header(text)), expected, "{text}");
    check("def R : $0Reg<\"r\">;", "class Reg<string name, int width = 32> | A machine register.");
    check("defm A : Bin$0ary<2>;", "multiclass Binary<int size>");
    check("def I : Inst { let Uses = [S$0P]; }", "def SP : Reg");
    check("def I : Inst { let $0Size = 2; }", "int Size | In bytes. | 2 in I");
    check("let $0Size = 2 in def I : Inst;", "int Size | In bytes. | 2 in I");
    check("defvar n = SP.$0Name;", "string Name | As written in assembly. | \"sp\"");
    check("defvar n = $0WordBits;", "int WordBits | 32");
    check("def R : Reg<\"r\", $08>;", "int width");
    check("def R : Reg<\"r\", wi$0dth = 8>;", "int width | 8");
    check("deftype Byte = bits<8>; def X { $0Byte b; }", "deftype Byte = bits<8>");
    check("/* One.\n * Two. */\nclass $0A<int a, int b = a> : Inst;", "class A<int a, int b = a> : Inst | One. Two.");
    check("// One\n// two:\n// - a\n//   b\n//\n// End.\nclass $0A;", "class A | One two:\n- a\n  b\n\nEnd.");
    check("//===---===//\n// Heading\n//===---===//\nclass $0A;", "class A");
    check("// About A.\nclass A<int $0n> { int m = n; }", "int n");
}

#[test]
fn blanks_comments_and_plain_literals_give_nothing() {
    for text in ["def A;$0 def B;", "// d$0ef A", "def A { string s = \"a$0\"; }", "def A { int n = no$0ne; }"] {
        assert_eq!(hover(text), "nothing", "{text}");
    }
}

#[test]
fn arguments_take_values_through_classes_loops_and_multiclasses() {
    let classes = "class A<int n> { int v = $0n; } class B<int m = 7> : A<!mul(m, 2)>;";
    assert_eq!(hover(&format!("{classes} def X : B<1>; def Y : B; def Z : A<2>;")), "int n | 2 in X Z | 14 in Y");
    assert_eq!(
        hover(&format!(
            "{classes} multiclass M<int k> {{ foreach i = [0, 1] in def _#i : B<!add(k, i)>; }}
             foreach i = [10] in defm P : M<i>;"
        )),
        "int n | 20 in P_0 | 22 in P_1"
    );
    assert_eq!(
        hover("multiclass M<int k> { def a { int v = $0k; } } defm P : M<1>; defm Q : M<2>;"),
        "int k | 1 in Pa | 2 in Qa"
    );
    assert_eq!(
        hover("multiclass M { foreach i = [5] in def a { int v = i; } } foreach $0i = [1, 2] in defm P#i : M;"),
        "int i | 1 in P1a | 2 in P2a"
    );
    assert_eq!(hover("class A { string s = $0NAME; } def X : A;").rsplit(" | ").next(), Some("\"X\" in X"));
    assert_eq!(hover("foreach i = [1, 2] in assert $0i, \"\";"), "int i | 1 | 2");
}

#[test]
fn a_field_has_its_final_value() {
    let text = "class A { int a = 1; int b = !add($0a, 1); } def X : A; def Y : A { let a = 5; } def Z : A { let a = ?; let b = 0; }";
    assert_eq!(hover(text), "int a | 1 in X | 5 in Y | ? in Z");
    assert_eq!(hover("class B { int n = 3; } class A<int n> : B { int m = $0n; } def X : A<1>;"), "int n | 3 in X");
}

#[test]
fn operators_give_their_manual_and_results() {
    let text = "class A<int n> { int v = $0!mul(n, n); } def X : A<3>;";
    assert_eq!(hover(text), "!mul(int a, int b, ...) → int | The product. | 9 in X");
    assert_eq!(hover("def X { list<int> l = !foreach(e, [1, 2], !add($0e, 1)); }"), "int e | 1 in X | 2 in X");
    assert_eq!(hover("foreach i = [1] in def X { string s = \"r\"$0#i; }"), "string | \"r1\" in X");
    assert_eq!(hover("foreach i = [1, 2] in def $0R#i;"), "def | R1 | R2");
}

#[test]
fn an_arm_has_values_only_where_it_is_chosen() {
    let text = "class A<int n> { int v = !if(n, !div(6, $0n), 0); } def X : A<0>; def Y : A<2>;";
    assert_eq!(hover(text), "int n | 2 in Y");
    let text = "class A<int n> { int v = !cond(!eq(n, 1): 0, true: $0n); } def X : A<1>; def Y : A<2>;";
    assert_eq!(hover(text), "int n | 2 in Y");
}

#[test]
fn look_ups_see_only_the_records_of_their_time() {
    let text = "class K; class A { bit b = $0!exists<K>(\"Late\"); } def X : A; def Late : K; def Y : A;";
    assert!(hover(text).ends_with(" | 0 in X | 1 in Y"), "{}", hover(text));
    let text = "class K; def K1 : K; defvar all = $0!instances<K>(); def K2 : K;";
    assert!(hover(text).ends_with(" | [K1]"), "{}", hover(text));
}

#[test]
fn many_values_and_records_are_cut_short() {
    assert_eq!(
        hover("class A<int n> { int v = $0n; } foreach i = 0...9 in def R#i : A<1>;"),
        "int n | 1 in R0 R1 R2 +7"
    );
    assert!(hover("foreach i = 0...99 in def R#i { int v = $0i; }").ends_with("| 11 in R11 | …"));
}

#[test]
fn a_broken_file_still_answers() {
    assert_eq!(hover("def Bad : ;\nclass A<int n> { int v = $0n; }\ndef X : A<3>;"), "int n | 3 in X");
    assert_eq!(hover("def Bad : {;\nclass A<int n> { int v = $0n; }"), "int n");
    assert_eq!(hover("class B<int m>; class A<int n> : B<!add($0n, "), "int n");
    assert_eq!(hover("class B<int m> { int v = m; } def X : , $0B<"), "class B<int m>");
    assert_eq!(hover("class B<int m> { int v = m; } def X : B { let $0v = }"), "int v");
}

#[test]
fn positions_hold_after_a_mark_wide_characters_and_carriage_returns() {
    let (mut workspace, line, column) =
        at_cursor("\u{feff}class A<int n> {\r\n  string s = \"é😀\"; int v = $0n;\r\n}\r\n");
    let hover = workspace.hover(MAIN, line, column).unwrap();
    assert_eq!(quote(&workspace, &hover.range), "main.td:2 n");
    assert_eq!(quote(&workspace, &hover.definitions[0]), "main.td:1 n");
}

#[test]
fn the_total_of_a_fold_takes_its_value_in_each_turn() {
    let sum =
        |body: &str| hover(&format!("class S<list<int> l> {{ int n = !foldl(10, l, {body}); }} def D : S<[1, 2]>;"));
    assert_eq!(sum("$0all, x, !add(all, x)"), "int all | 10 in D | 11 in D");
    assert_eq!(sum("all, x, !add($0all, x)"), "int all | 10 in D | 11 in D");
    assert_eq!(sum("all, x, !add(all, $0x)"), "int x | 1 in D | 2 in D");
    assert!(sum("all, x, $0!add(all, x)").ends_with("| 11 in D | 13 in D"));
    // A broken body leaves the first turn.
    assert_eq!(sum("$0all, x, !add(all, y)"), "int all | 10 in D");
}
