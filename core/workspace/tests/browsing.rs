//! The list of records, and the other ways to look at them.

use tdlab_workspace::{
    EarlierFile, Lookup, RecordComparison, RecordFilter, Settings, TableRequest, ValuePart, Workspace,
};

const HEADER: &str = "class Op<int size> { int Size = size; string Asm = \"\"; bit Pure = 0; }\ndef Builtin : Op<4>;";
const OPS: &str = r#"include "header.td"
multiclass Both<string asm> {
  let Asm = asm in def rr : Op<2>;
  def ri : Op<16>;
}
defm ADD : Both<"add">;
defm SUB : Both<"sub">;
def Nop : Op<4> { let Pure = 0; }
defvar unused = 1;
"#;

fn host(path: &str) -> Lookup {
    if path == "header.td" { Lookup::Found(HEADER.into()) } else { Lookup::Missing }
}

fn evaluated(source: &str) -> Workspace {
    let mut workspace = Workspace::new(Settings::default()).unwrap();
    edit(&mut workspace, source);
    assert_eq!(workspace.outcome().diagnostics, []);
    workspace
}

fn edit(workspace: &mut Workspace, source: &str) {
    workspace.set_file("main.td", source.into());
    workspace.evaluate("main.td", &mut host);
}

fn filter(name: &str, class: &str, field: &str) -> RecordFilter {
    RecordFilter { name: name.into(), class: class.into(), field: field.into(), include_headers: true }
}

fn listed(workspace: &Workspace, filter: &RecordFilter) -> String {
    match workspace.list_records(filter, 0, 99) {
        Ok(page) => page.records.into_iter().map(|record| record.name).collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

fn text(parts: &[ValuePart]) -> String {
    parts.iter().map(|part| &*part.text).collect()
}

fn differences(comparison: &RecordComparison) -> Vec<String> {
    let side = |parts: &Option<Vec<ValuePart>>| parts.as_deref().map_or("none".into(), text);
    comparison
        .fields
        .iter()
        .map(|field| format!("{}: {} | {}", field.name, side(&field.left), side(&field.right)))
        .collect()
}

#[test]
fn the_list_has_own_records_first_and_filters_them() {
    let workspace = evaluated(OPS);
    assert_eq!(listed(&workspace, &RecordFilter::default()), "ADDrr ADDri SUBrr SUBri Nop");
    for (filter, expected) in [
        (filter("", "", ""), "ADDrr ADDri SUBrr SUBri Nop Builtin"),
        (filter("add", "Op", ""), "ADDrr ADDri"),
        (filter("", "", "Size = 4"), "Nop Builtin"),
        (filter("", "", "Size=0x10"), "ADDri SUBri"),
        (filter("", "", "Size = 1"), ""),
        (filter("", "", "Asm = SU"), "SUBrr"),
        (filter("", "", "Pure = true"), ""),
        (filter("", "Opp", ""), "there is no class `Opp`; did you mean `Op`?"),
        (filter("", "", "Sise"), "no record has a field `Sise`; did you mean `Size`?"),
    ] {
        assert_eq!(listed(&workspace, &filter), expected, "{filter:?}");
    }
    let page = workspace.list_records(&filter("", "", ""), 4, usize::MAX).unwrap();
    assert_eq!((page.total, page.own, page.in_headers, page.records.len()), (6, 5, 1, 2));
}

#[test]
fn a_header_that_is_taken_over_unchanged_becomes_own() {
    let mut workspace = evaluated("include \"header.td\"");
    assert_eq!(listed(&workspace, &RecordFilter::default()), "");
    workspace.set_file("header.td", HEADER.into());
    assert_eq!(listed(&workspace, &RecordFilter::default()), "Builtin");
}

#[test]
fn described_fields_spell_the_dump() {
    let workspace = evaluated(
        r#"def op; def A { list<dag> L = [(op:$a 1, "op":$b, ?:$c, (op 0, [op])), (op)]; bits<3> B = {1, ?, 0};
           code C = [{ x }]; field int F = -1; list<int> E = []; }"#,
    );
    let fields = workspace.describe_record("A", 99).unwrap().fields;
    let lines: String =
        fields.iter().map(|field| format!("  {} {} = {};\n", field.r#type, field.name, text(&field.value))).collect();
    assert_eq!(Some(format!("def A {{\n{lines}}}\n")), workspace.record("A"));
}

#[test]
fn huge_and_deep_values_are_cut_short() {
    let workspace = evaluated(
        "def op; def A { list<int> Long = !range(100000);
           dag Deep = !foldl((op), !range(20000), inner, i, (op inner));
           dag Shared = !foldl((op), !range(150), inner, i, (op inner, inner)); }",
    );
    for field in workspace.describe_record("A", 99).unwrap().fields {
        let value = text(&field.value);
        assert!(value.len() < 2_100 && value.ends_with('…'), "{}", field.name);
    }
    assert_eq!(workspace.compare_records("A", "A", false).unwrap().fields, []);
}

#[test]
fn a_default_is_what_the_declaring_class_gives_to_all() {
    let workspace = evaluated(OPS);
    let defaults = |name| -> Vec<String> {
        let fields = workspace.describe_record(name, 99).unwrap().fields;
        fields.into_iter().filter(|field| field.is_default).map(|field| field.name).collect()
    };
    assert_eq!(defaults("ADDrr"), ["Pure"]);
    assert_eq!(defaults("Nop"), ["Asm", "Pure"]);
}

#[test]
fn a_position_gives_the_records_of_the_innermost_statement() {
    let workspace = evaluated(OPS);
    let made = |file, line, column| {
        let made = workspace.records_made_at(file, line, column, &RecordFilter::default())?;
        Some(format!("{}: {} {:?}", made.keyword, made.names.join(" "), made.rows))
    };
    assert_eq!(made("main.td", 2, 14).unwrap(), "multiclass: ADDrr ADDri SUBrr SUBri [(0, 4)]");
    assert_eq!(made("main.td", 4, 12).unwrap(), "def: ADDri SUBri [(1, 2), (3, 4)]");
    assert_eq!(made("main.td", 7, 24).unwrap(), "defm: SUBrr SUBri [(2, 4)]");
    assert_eq!(made("header.td", 2, 1).unwrap(), "def: Builtin []");
    assert_eq!(
        [made("main.td", 1, 3), made("main.td", 9, 3), made("main.td", 99, 1), made("x", 1, 1)],
        [const { None }; 4]
    );
}

#[test]
fn a_table_sorts_numbers_by_value_and_drops_constant_columns() {
    let request = TableRequest { sort_by: "Size".into(), descending: true, ..TableRequest::default() };
    let table = evaluated(OPS).class_table(&request, 1, 3).unwrap();
    assert_eq!((&*table.class, table.total, table.hidden_columns), ("Op", 5, 1));
    assert_eq!(table.columns, ["Size", "Asm"]);
    let rows: Vec<String> = table.rows.iter().map(|row| format!("{} {}", row.name, text(&row.cells[0]))).collect();
    assert_eq!(rows, ["SUBri 16", "Nop 4", "ADDrr 2"]);
}

#[test]
fn an_encoding_has_a_run_for_each_piece() {
    let workspace = evaluated(
        "def A { bits<3> rd; bits<6> imm; bit s; bits<40> Inst;
           let Inst{39...10} = 5; let Inst{9...7} = rd; let Inst{6...4} = imm{5...3}; let Inst{3} = s; let Inst{0} = imm{0}; }",
    );
    let page = workspace.encodings(&RecordFilter::default(), "", 0, 9).unwrap();
    assert_eq!(page.fields, ["rd", "imm", "Inst"]);
    let runs: Vec<String> =
        page.encodings[0].runs.iter().map(|run| format!("{}-{} {}", run.high, run.low, run.text)).collect();
    assert_eq!(runs, [&format!("39-10 {:030b}", 5), "9-7 rd", "6-4 imm{5...3}", "3-3 s", "2-1 ??", "0-0 imm{0}"]);
}

#[test]
fn a_graph_puts_each_class_after_its_parents() {
    let workspace = evaluated("class A; class B : A; class C : A; class M; class D : M, B; class E : D; def X : E;");
    let places = |focus| -> Vec<String> {
        let nodes = workspace.class_graph(focus).unwrap().nodes;
        nodes.iter().map(|node| format!("{} {},{} {}", node.name, node.column, node.row, node.records)).collect()
    };
    assert_eq!(places(""), ["A 0,0 1", "B 1,0 1", "C 1,1 0", "M 0,2 1", "D 2,0 1", "E 3,0 1"]);
    assert_eq!(places("B"), ["B 1,0 1", "A 0,0 1", "D 2,0 1"]);
}

#[test]
fn two_records_differ_by_classes_types_and_values() {
    let workspace =
        evaluated("class C { int Same = 1; } def A : C { bit T = 1; int L = 2; } def B { int Same = 1; int T = 1; }");
    let comparison = workspace.compare_records("A", "B", false).unwrap();
    assert_eq!(differences(&comparison), ["(classes): C | none", "T: bit 1 | int 1", "L: 2 | none"]);
}

#[test]
fn changes_match_anonymous_records_by_content_and_leave_the_workspace_as_it_was() {
    let kept = "def Kept { Op Inner = Op<7>; }";
    let before = format!("include \"header.td\"\n{kept} def Edited : Op<1>; def Gone;");
    let mut workspace = evaluated(&before);
    edit(&mut workspace, &format!("include \"header.td\"\ndef : Op<9>; {kept} def Edited : Op<2>;"));
    let dump = workspace.preview_dump(false).unwrap();

    let changes = workspace.changes_since(vec![EarlierFile { path: "main.td".into(), text: Some(before) }], &mut host);
    let names: Vec<String> = changes.records.iter().map(|change| format!("{} {}", change.kind, change.name)).collect();
    assert_eq!(names, ["changed Edited", "added anonymous_0", "removed Gone"]);
    assert_eq!(differences(changes.records[0].comparison.as_ref().unwrap()), ["Size: 1 | 2"]);
    assert!(dump.is_whole);
    assert_eq!(workspace.preview_dump(false).unwrap(), dump);
}

#[test]
fn changes_are_the_same_wherever_the_last_edit_fell() {
    let source = |first: u32, last: u32| {
        let between: String = (0..300).map(|index| format!("def R{index} : Op<{index}>;\n")).collect();
        format!("include \"header.td\"\ndef First : Op<{first}>;\n{between}def Last : Op<{last}>;")
    };
    for (edits, earlier, expected) in [
        ([(2, 1), (2, 2)], (1, 1), &["First", "Last"][..]),
        ([(1, 2), (2, 2)], (1, 1), &["First", "Last"]),
        ([(1, 2), (2, 2)], (2, 1), &["Last"]),
    ] {
        let mut workspace = evaluated(&source(1, 1));
        edits.into_iter().for_each(|(first, last)| edit(&mut workspace, &source(first, last)));
        let earlier = EarlierFile { path: "main.td".into(), text: Some(source(earlier.0, earlier.1)) };
        let changes = workspace.changes_since(vec![earlier], &mut host);
        assert_eq!(changes.records.iter().map(|change| &change.name).collect::<Vec<_>>(), expected);
        assert!(changes.records.iter().all(|it| differences(it.comparison.as_ref().unwrap()) == ["Size: 1 | 2"]));
    }
}

#[test]
fn changes_compare_a_copy_of_a_header_with_the_header() {
    let mut workspace = evaluated(OPS);
    workspace.set_file("header.td", HEADER.replace("Pure = 0", "Pure = 1").into());
    workspace.evaluate("main.td", &mut host);
    let changes = workspace.changes_since(vec![EarlierFile { path: "header.td".into(), text: None }], &mut host);
    assert_eq!((changes.changed, changes.added, changes.removed), (5, 0, 0));
    assert!(workspace.record("Builtin").unwrap().contains("Pure = 1"));
}
