//! Late `!cast`, and asking whether a record exists.

use tdlab_workspace::Severity;

use crate::{errors, evaluate};

fn nested(first: &str, second: &str) -> String {
    format!(
        "class Insn;\n\
         class Alias<Insn to> {{ Insn To = to; }}\n\
         multiclass Inner {{\n{first}\n{second}\n}}\n\
         multiclass Middle {{ defm _w : Inner; }}\n\
         multiclass Outer {{ foreach i = [1] in defm _x#i : Middle; }}\n\
         defm NEG : Outer;\n"
    )
}

const TARGET: &str = "def _enc : Insn;";
const ALIAS: &str = r#"def _alt : Alias<!cast<Insn>(NAME # "_enc")>;"#;

#[test]
fn a_cast_finds_an_earlier_sibling_through_nested_multiclasses() {
    let workspace = evaluate(&nested(TARGET, ALIAS));
    assert_eq!(workspace.outcome().diagnostics, []);
    assert!(workspace.record("NEG_x1_w_alt").unwrap().contains("Insn To = NEG_x1_w_enc;"));
}

#[test]
fn a_cast_to_a_later_sibling_says_that_it_is_too_late() {
    let workspace = evaluate(&nested(ALIAS, TARGET));
    let [error] = &errors(&workspace)[..] else { panic!("expected one error") };
    assert_eq!(error.message, "`!cast<Insn>` finds no record named `NEG_x1_w_enc`; it is defined too late");
    assert_eq!((error.location.line, error.location.column), (4, 18));
    assert_eq!(error.notes.iter().map(|note| note.location.line).collect::<Vec<_>>(), [4, 7, 8, 8, 9, 5]);
    assert!(workspace.record("NEG_x1_w_enc").is_some());
    assert!(workspace.record("NEG_x1_w_alt").is_none());
}

#[test]
fn a_cast_to_a_misspelt_name_suggests_the_nearest() {
    let workspace = evaluate(&nested("def _end : Insn;", ALIAS));
    assert!(errors(&workspace)[0].message.ends_with("did you mean `NEG_x1_w_end`?"));
}

#[test]
fn exists_guards_a_cast() {
    let workspace = evaluate(
        r#"class Insn; def Fallback : Insn;
           class Pick<string n> { Insn To = !if(!exists<Insn>(n), !cast<Insn>(n), Fallback); }
           multiclass M { def _real : Insn; def _found : Pick<NAME # "_real">; def _lost : Pick<NAME # "_none">; }
           defm A : M;"#,
    );
    assert_eq!(workspace.outcome().diagnostics, []);
    assert!(workspace.record("A_found").unwrap().contains("To = A_real;"));
    assert!(workspace.record("A_lost").unwrap().contains("To = Fallback;"));
}

#[test]
fn isa_of_a_string_is_false_and_points_to_exists() {
    let workspace = evaluate(r#"class Insn; def ADD : Insn; def d { int v = !isa<Insn>("ADD"); }"#);
    let warning = &workspace.outcome().diagnostics[0];
    assert_eq!(warning.severity, Severity::Warning);
    assert!(warning.message.contains("`!exists<Insn>`"));
    assert!(workspace.record("d").unwrap().contains("int v = 0;"));
}
