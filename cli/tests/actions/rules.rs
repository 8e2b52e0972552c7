//! `--list-rules` and `--list-skipped`, with patterns for the gallery's machine.

const PATTERNS: &str = "include \"machine.td\"
def twice : SDNode<\"ToyISD::TWICE\", SDTIntUnaryOp>;
def Plain : Pat<(sub GPR:$a, GPR:$b), (SUB GPR:$a, GPR:$b)>;
def Larger : Pat<(sub GPR:$a, (i32 imm:$i)), (ADDI GPR:$a, imm:$i)>;
def Custom : Pat<(twice GPR:$a), (ADD GPR:$a, GPR:$a)>;
";
const RULES: &str = "G_SUB(s32, s32, G_CONSTANT(s32, _)) | ADDI | - | -\nG_SUB(s32, s32, s32) | SUB | - | -\n";

#[test]
fn rules_are_listed_in_the_order_in_which_they_are_tried() {
    assert_eq!(crate::tdlab("selector", &["--list-rules"], PATTERNS), (0, RULES.into(), String::new()));
}

#[test]
fn a_skipped_pattern_is_listed_with_its_place_and_reason() {
    let line = "<stdin>:5:5: Custom: the node `twice` has no `GINodeEquiv`\n";
    assert_eq!(crate::tdlab("selector", &["--list-skipped"], PATTERNS), (0, line.into(), String::new()));
}

#[test]
fn a_malformed_pattern_is_an_error_that_spares_the_others() {
    let patterns = format!("{PATTERNS}def Bad : Pat<(and GPR:$a, GPR:$b), (AND GPR:$a, GPR:$c)>;");
    let (status, output, errors) = crate::tdlab("selector", &["--list-rules"], &patterns);
    assert_eq!((status, &*output), (1, RULES));
    assert!(errors.starts_with("<stdin>:6:5: error: `$c` is in the result, but not in the pattern"), "{errors}");
}
