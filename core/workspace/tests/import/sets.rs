//! `--print-sets`.

use crate::evaluated;

const PRELUDE: &str = "class Set<dag d> { dag Elements = d; }
    def add; def sub; def and; def shl; def trunc; def rotl; def rotr; def decimate; def interleave; def sequence;
    foreach n = 0...11 in def r#n;
    def r007; def All : Set<(sequence \"r%u\", 0, 4)>;\n";

fn printed(text: &str) -> Result<String, String> {
    let mut out = Vec::new();
    evaluated(&format!("{PRELUDE}{text}")).print_sets(&mut out).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn operators() {
    for (set, elements) in [
        ("(add r2, [r1, r2], All)", "r2 r1 r0 r3 r4 "),
        ("(sub All, r1, (add r3))", "r0 r2 r4 "),
        ("(and (rotr All, 1), (add r0, r4, r9))", "r4 r0 "),
        ("(shl All, 3)", "r3 r4 "),
        ("(shl All, 9)", ""),
        ("(trunc All, 2)", "r0 r1 "),
        ("(rotl All, -6)", "r4 r0 r1 r2 r3 "),
        ("(rotl (add), 1)", ""),
        ("(decimate All, 2)", "r0 r2 r4 "),
        ("(interleave (add r9), All, (add r8, r0, r7))", "r9 r0 r8 r1 r2 r7 r3 r4 "),
        ("(sequence \"r%u\", 11, 4, 3)", "r11 r8 r5 "),
        ("(sequence \"r%03d\", 7, 7)", "r007 "),
        ("(add r1, S)", "r1 "),
    ] {
        let wanted = format!("All = [ r0 r1 r2 r3 r4 ]\nS = [ {elements}]\n");
        assert_eq!(printed(&format!("def S : Set<(add)> {{ let Elements = {set}; }}")), Ok(wanted), "{set}");
    }
}

#[test]
fn errors() {
    for (set, message) in [
        ("(sub All)", "`sub` takes two sets or more"),
        ("(shl All, -1)", "`shl` takes a count of 0 or more"),
        ("(decimate All, 0)", "`decimate` takes a stride of 1 or more"),
        ("(trunc All, r1)", "`trunc` takes a set and an integer"),
        ("(sequence \"r%u\", 0, 3, 0)", "`sequence` takes a format"),
        ("(sequence \"r%s\", 0, 3)", "the format \"r%s\" may hold one"),
        ("(sequence \"r%u\", 0, 1000000000)", "the sequence \"r%u\" needs a def `r12`"),
        ("(sequence \"All\", 0, 1000000000)", "the sets take more than"),
        ("(r1 r2)", "`r1` is not a set operator"),
        ("(add 1)", "`1` is not a set"),
        ("!foldl((add), !range(5000), set, n, (add set))", "sets are nested more than"),
    ] {
        let error = printed(&format!("def S : Set<{set}>;")).unwrap_err();
        assert!(error.starts_with(&format!("main.td:5:5: {message}")), "{error}");
    }
}
