use crate::{MAIN, at_cursor, quote, with_header};

fn labels(text: &str, paths: &[&str]) -> String {
    let (mut workspace, line, column) = at_cursor(&with_header(text));
    let paths: Vec<String> = paths.iter().map(|&path| path.into()).collect();
    let items = workspace.complete(MAIN, line, column, &paths).map(|found| found.items).unwrap_or_default();
    items.into_iter().map(|item| item.label).collect::<Vec<_>>().join(",")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(labels(text, &[]), expected);
}

#[test]
fn parents() {
    check("def X : $0", "Inst,Reg");
    check("def X : Inst, r$0; class Later;", "Reg");
    check("defm X : $0", "Binary");
    check("defm X : Binary<1>, $0", "Binary,Inst,Reg");
    check("multiclass M : B$0", "Binary");
}

#[test]
fn fields_after_let_and_a_dot() {
    check("def X : Inst { let $0 }", "Size,Uses");
    check("def X : Reg { int Own; let $0\ndef Y;", "Name,Width,Own");
    check("let Size = 1, U$0 in def X : Inst;", "Uses");
    check("let $0", "Size,Uses,Name,Width");
    check("defvar n = SP.$0", "Name,Width");
    check("class A<list<Reg> rs> { list<int> w = !foreach(r, rs, !add(1, r.W$0", "Width");
    check("class A<Inst i> : Reg<i.Uses[0].N$0", "Name");
    check("defvar n = Reg<\"r\">.$0;", "Name,Width");
}

#[test]
fn values_of_the_wanted_type_come_first() {
    check("def Stray; def X : Inst { let Uses = [S$0] }", "SP,Size,Stray,Uses,WordBits,Inst");
}

#[test]
fn locals_and_arguments() {
    check("multiclass M<int zed> { foreach zip = [1] in { defvar zoo = 1; def X { int v = !if(z$0", "zoo,zip,zed");
    check("class A<int zed, int b = z$0", "zed");
    check("def X : Reg<\"x\", wi$0>;", "width = ");
    check("foreach zip = [1] in def R#z$0", "zip");
    check("foreach zip = [1] in if z$0", "zip");
    check("foreach zip = [1] in assert !cond(z$0", "zip");
    check("foreach zip = [1] in def X; defvar v = z$0", "");
}

#[test]
fn types_and_keywords() {
    check("mu$0", "multiclass");
    check("def X; foreach i = [1] in defv$0", "defvar");
    check("def X { l$0 }", "let,list");
    check("def X { list<R$0", "Reg");
    check("class A<I$0", "Inst");
    check("def X { int a = !cast<I$0", "Inst");
}

#[test]
fn new_names_comments_and_strings_get_nothing() {
    for text in
        ["class R$0", "def S$0", "def X { int S$0", "// def X : R$0", "/* R$0 */", "defvar s = \"R$0\";", "#ifdef R$0"]
    {
        assert_eq!(labels(text, &[]), "", "{text}");
    }
}

#[test]
fn operators_come_with_signatures() {
    check("defvar v = !listf$0", "!listflatten");
    let (mut workspace, line, column) = at_cursor("defvar é = !$0");
    let found = workspace.complete(MAIN, line, column, &[]).unwrap();
    assert_eq!(quote(&workspace, &found.range), "main.td:1 !");
    assert_eq!(found.items[0].signature.as_deref(), Some("!add(int a, int b, ...) → int"));
    assert!(found.items.iter().all(|item| item.documentation.is_some()));
}

#[test]
fn include_paths() {
    check("include \"arch/$0", "Base.td");
    assert_eq!(labels("include \"$0\"", &["Other.td", "lib/more/", "notes.txt"]), "Other.td,arch/,lib/,more/");
    assert_eq!(labels("include \"arch/x$0", &["lib/arch/X86.td", "lib/arch/Arm.td"]), "X86.td");
}

#[test]
fn a_long_list_is_capped() {
    let (mut workspace, line, column) = at_cursor("foreach i = 0...999 in def R#i; defvar v = R$0");
    let found = workspace.complete(MAIN, line, column, &[]).unwrap();
    assert_eq!((found.items.len(), found.has_more), (200, true));
}
