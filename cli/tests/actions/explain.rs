//! `--explain`.

fn explain(subject: &str) -> (i32, String, String) {
    let records = "class Insn<int bytes> { int Size = bytes; bit Call = 0; }\ndef NOP : Insn<4>;";
    crate::tdlab("", &["--explain", subject], records)
}

#[test]
fn one_field_is_explained_or_each() {
    let (status, one, errors) = explain("NOP.Size");
    assert_eq!((status, &*errors), (0, ""));
    assert!(one.contains("int Size = 4\n  <stdin>:1:29: declared in class `Insn`") && !one.contains("Call"), "{one}");
    let each = explain("NOP").1;
    assert!(each.starts_with(&one) && each.contains("bit Call = 0\n"), "{each}");
}

#[test]
fn an_unknown_record_or_field_is_named() {
    for (subject, name) in [("NOPE", "`NOPE`"), ("NOP.Sise", "`Sise`")] {
        let (status, output, errors) = explain(subject);
        assert!(status == 1 && output.is_empty() && errors.contains(name), "{subject}: {errors}");
    }
}
