use std::fmt::Write;

use crate::{evaluated, quote, with_header};

fn lints(text: &str) -> String {
    let workspace = evaluated(&with_header(text));
    let mut shown = String::new();
    for report in workspace.lint(&|_| false).diagnostics {
        writeln!(shown, "{}: `{}`: {}", report.severity, quote(&workspace, &report.location), report.message).unwrap();
        for note in report.notes {
            writeln!(shown, "  `{}`: {}", quote(&workspace, &note.location), note.message).unwrap();
        }
    }
    shown
}

fn with_sources(texts: &[&str]) -> String {
    texts.iter().map(|text| format!("{text}\n{}\n", lints(text))).collect()
}

#[test]
fn dropped_lists() {
    let shown = with_sources(&[
        "def LR : Reg<\"lr\">; let Uses = [SP] in { def A : Inst; let Uses = [LR] in def B : Inst; }",
        "def LR : Reg<\"lr\">; let Uses = [SP] in foreach r = [LR] in def B : Inst { let Uses = [r]; }",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn overridden_lets() {
    let shown = with_sources(&[
        "let Size = 2 in def A : Inst { let Size = 8; }",
        "class Short : Inst { let Size = 2; } class Load : Inst; def A : Short, Load;",
        "multiclass M { def a : Inst { let Size = 2; } } let Size = 8 in defm X : M;",
        "class A : Inst { let Size = 2; int Size = 3; }",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn hidden_and_unused_arguments() {
    let shown = with_sources(&[
        "class A<int Size> : Inst { int Bits = !mul(Size, 8); } def X : A<2>;",
        "multiclass M<int Size> { def a : Inst { int Bits = !mul(Size, 8); } }",
        "class A<int unused>; def X : A<7>;",
    ]);
    insta::assert_snapshot!(shown);
}

#[test]
fn what_is_meant_passes() {
    for text in [
        "def LR : Reg<\"lr\">; let Uses = [SP] in { def A : Inst; let Uses = [SP, LR] in def B : Inst; }",
        "let Uses = [SP] in { def A : Inst; let Uses = []<Reg> in def B : Inst; }",
        "multiclass M<Reg r> { let Uses = [SP] in { def a : Inst; def b : Inst { let Uses = [r]; } } } defm X : M<SP>;",
        "let Size = 2 in { def A : Inst { let Size = 8; } def B : Inst; }",
        "let Size = 2 in def A : Inst { let Size = 2; }",
        "class Short : Inst { let Size = 2; } def A : Short { let Size = 8; }",
        "class Short : Inst { let Size = 2; } class Load : Inst; def A : Load, Short; def B : Short, Load;",
        "let Size = 2 in { class Unused : Inst; def A : Inst { let Size = 8; } }",
        "class B { bits<2> b; } def X : B { let b = 0; let b{0} = 1; }",
        "class A<int Width> : Reg<\"r\", Width> { int Bytes = !div(Width, 8); }",
        "class A<string imm> : Reg<imm> { bits<5> imm; bits<2> Low = imm{1...0}; }",
        "class B<int n> { int n_ = n; } class C<B b> { int n = b.n_; } class A<int n> : C<B<n>> { int m = n; }",
        "defm X : Binary<1>;",
    ] {
        assert_eq!(lints(text), "", "{text}");
    }
}

#[test]
fn only_own_files_are_linted_and_only_on_request() {
    let workspace = evaluated(&with_header("defm X : Binary<1>; let Size = 2 in def A : Inst { let Size = 8; }"));
    assert_eq!(workspace.outcome().diagnostics, []);
    assert_eq!(workspace.lint(&|_| false).diagnostics.len(), 1);
    assert_eq!(workspace.lint(&|path| path.ends_with("Base.td")).diagnostics.len(), 2);
}

#[test]
fn errors_elsewhere_leave_the_lints() {
    assert!(lints("def Bad : ; let Size = 2 in def A : Inst { let Size = 8; }").contains("always overridden"));
}
