//! Whole files. `cases/records.case.ll` is checked against `cases/records.td`.

use crate::{check, evaluated, fixture, messages, render};

#[test]
fn modules() {
    insta::glob!("cases/*.ll", |path| {
        let name = path.file_name().unwrap().to_str().unwrap();
        let mut workspace = evaluated(&fixture(&format!("{}.td", name.split('.').next().unwrap())));
        let outcome = check(&mut workspace, fixture(name));
        if name.ends_with("good.ll") {
            assert_eq!(render(&workspace, &outcome), "");
        } else {
            insta::assert_snapshot!(render(&workspace, &outcome));
        }
    });
}

#[test]
fn definitions() {
    insta::glob!("cases/faulty*.td", |path| {
        let mut workspace = evaluated(&std::fs::read_to_string(path).unwrap());
        let outcome = workspace.check_intrinsics();
        insta::assert_snapshot!(render(&workspace, &outcome));
    });
}

#[test]
fn sound_definitions_pass() {
    for name in ["encoded.td", "pointees.td"] {
        assert_eq!(messages(&evaluated(&fixture(name)).check_intrinsics()), [""; 0]);
    }
}

#[test]
fn llvms_own_definitions_have_no_error_and_each_can_be_declared() {
    let mut workspace = evaluated("include \"llvm/IR/Intrinsics.td\"");
    assert!(workspace.check_intrinsics().ok);
    let all = workspace.search_intrinsics("", 0, usize::MAX).unwrap().intrinsics;
    assert!(all.len() > 10_000);
    let mut module = String::new();
    for intrinsic in all {
        let declared = workspace.declare_intrinsic(&intrinsic.name, &[], false).unwrap();
        module += &declared.declaration.unwrap_or_else(|| panic!("{}: {:?}", intrinsic.name, declared.problem));
        module.push('\n');
    }
    let outcome = check(&mut workspace, module);
    assert_eq!(render(&workspace, &outcome), "");
}
