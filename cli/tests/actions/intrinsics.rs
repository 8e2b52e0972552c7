//! The intrinsic checker's actions, on the gallery's example of opaque pointers.

fn tdlab(flags: &[&str]) -> (i32, String, String) {
    crate::tdlab("opaque-pointers", &[&["main.td"], flags].concat(), "")
}

#[test]
fn checking_is_silent_unless_something_is_wrong() {
    assert_eq!(tdlab(&["--check-ir", "typed.ll"]), (0, String::new(), String::new()));
    for (arguments, start) in [
        (&["--check-ir", "opaque.ll"][..], "opaque.ll:3:9: error: "),
        (&["--check-intrinsics"], "main.td:6:5: error: "),
        (&["--check-ir", "absent.ll"], "tdlab: error: cannot read `absent.ll`"),
        (&["--check-ir", "typed.ll", "--show-match", "1"], "tdlab: error: line 1 does not declare or call"),
        (&["--declare", "next"], "tdlab: error: there is no intrinsic `next`; did you mean `llvm.demo.store.next`?"),
    ] {
        let (status, output, errors) = tdlab(arguments);
        assert!(status == 1 && output.is_empty() && errors.starts_with(start), "{arguments:?}: {errors}");
    }
}

#[test]
fn a_match_is_shown_even_if_it_fails() {
    let (status, output, _) = tdlab(&["--check-ir", "opaque.ll", "--show-match", "3"]);
    assert_eq!(status, 1);
    assert!(output.contains("binds overload 1 to `i16`"), "{output}");
}

#[test]
fn an_intrinsic_is_found_and_declared() {
    assert!(tdlab(&["--find-intrinsics", "store next"]).1.starts_with("llvm.demo.store.next [LLVMPointerType<"));
    let declared = tdlab(&["--declare", "llvm.demo.store.next", "--overload", "half", "--opaque-pointers"]);
    assert_eq!(declared.1, "declare ptr @llvm.demo.store.next.f16(half, ptr, i32)\n");
}
