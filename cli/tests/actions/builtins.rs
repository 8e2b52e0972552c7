//! `--lower` and `--find-builtins`, on the gallery's description.

/// The exit status, standard output and the first line of standard error.
fn run(flags: &[&str], c: &str) -> (i32, String, String) {
    let (status, output, errors) = crate::tdlab("vector-builtins", &[&["main.td"], flags].concat(), c);
    (status, output, errors.lines().next().unwrap_or_default().to_owned())
}

const GOOD: &str = "void f(int16x8_t v) { vsubq(v, v); }\n";

#[test]
fn a_module_is_printed_and_its_calls_explained() {
    let (status, ir, note) = run(&["--lower", "-", "--explain-calls"], GOOD);
    assert_eq!(status, 0);
    assert!(ir.contains("%0 = sub <8 x i16> %v, %v"));
    assert_eq!(note, "<stdin>:1:23: note: `vsubq_s16`, of type `int16x8_t`, gives a scalar, the value `%0`");
}

#[test]
fn an_error_leaves_no_module() {
    let error = "<stdin>:2:16: error: there is no builtin `nothing`".to_owned();
    assert_eq!(run(&["--lower", "-"], &format!("{GOOD}void g(void) {{ nothing(); }}")), (1, String::new(), error));
}

#[test]
fn builtins_are_found() {
    let line = "int16x8x2_t vld2q_s16(const int16_t *p)  // polymorphic as vld2q\n".to_owned();
    assert_eq!(run(&["--find-builtins", "s16 vld2"], ""), (0, line, String::new()));
}
