use crate::{MAIN, at_cursor, quote, with_header};

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let (mut workspace, line, column) = at_cursor(&with_header(text));
    let places = workspace.definitions(MAIN, line, column);
    assert_eq!(places.iter().map(|place| quote(&workspace, place)).collect::<Vec<_>>(), expected);
}

#[test]
fn names_lead_into_headers() {
    check("def R : Reg$0<\"r\">;", &["Base.td:4 Reg"]);
    check("def X { list<$0Reg> r; }", &["Base.td:4 Reg"]);
    check("defm A : $0Binary<1>;", &["Base.td:13 Binary"]);
    check("def I : Inst { let Si$0ze = 1; }", &["Base.td:10 Size"]);
    check("class A<Reg r> { int w = r.$0Width; }", &["Base.td:6 Width"]);
    check("defvar w = $0WordBits;", &["Base.td:17 WordBits"]);
    check("include \"arch/$0Base.td\"", &["Base.td:1"]);
    check("def X { int n = $0Nowhere; }", &[]);
}

#[test]
fn the_nearest_scope_wins() {
    check("defvar n = 1;\nclass A<int n> {\n int v = $0n; }", &["main.td:3 n"]);
    check("defvar n = 1;\nforeach i = [1] in {\n defvar n = 2;\n def X { int v = $0n; } }", &["main.td:4 n"]);
    check("class A<int Size> : Inst { int v = $0Size; }", &["Base.td:10 Size"]);
}

#[test]
fn pasted_names_lead_to_their_def_and_defm() {
    let places = ["Base.td:14 _rr", "main.td:2 Binary<1>"];
    check("defm ADD : Binary<1>;\ndefvar i = ADD$0_rr;", &places);
    check(
        "defm ADD : Binary<1>;\nclass A<string n> { Inst i = !cast<Inst>(n # \"_r$0r\"); }\ndef X : A<\"ADD\">;",
        &places,
    );
    check("foreach i = [1] in def R#i;\ndefvar r = $0R1;", &["main.td:2 R#i"]);
}

#[test]
fn a_header_answers_for_itself() {
    let (mut workspace, ..) = at_cursor(&with_header("$0"));
    let places = workspace.definitions("lib/arch/Base.td", 14, 13);
    assert_eq!(quote(&workspace, &places[0]), "Base.td:8 Inst");
}
