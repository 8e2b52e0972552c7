//! Runaway input ends in a located error that names the limit, and deep input below the limits works.

use crate::{errors, evaluate};

fn countdown(depth: u32) -> String {
    format!("class C<int n> {{ int v = !if(n, !add(1, C<!sub(n, 1)>.v), 0); }} def d : C<{depth}>;")
}

#[test]
fn runaway_input_is_refused() {
    let cases = [
        (countdown(20_000), "1200 levels"),
        (r#"def d { string s = !foldl("ab", !range(60), a, i, a # a); }"#.to_owned(), "64 MiB"),
        ("foreach i = 0...2000000000 in def d#i;".to_owned(), "limit is 4000000"),
        ("def d { list<int> l = !listsplat(1, 9000000000000); }".to_owned(), "limit is 4000000"),
        ("def d { bits<1000000000> b; }".to_owned(), "0...16000"),
        (r#"include "main.td""#.to_owned(), "include itself"),
        ("if true then ".repeat(100_000) + "def d;", "300 deep"),
        (format!("defvar v = a{};", ".b".repeat(100_000)), "300 deep"),
        (
            (0..3000).fold("class C0;".to_owned(), |text, i| text + &format!("class C{} : C{i};", i + 1)),
            "2000 ancestors",
        ),
        (
            "def o; class K<dag d> { dag v = d; } defvar v = K<!foldl((o), !range(5000), a, i, (o a))>;".to_owned(),
            "1200 levels",
        ),
    ];
    for (source, limit) in cases {
        let errors = errors(&evaluate(&source));
        assert!(errors.len() == 1 && errors[0].message.contains(limit), "{limit}: {errors:?}");
    }
}

#[test]
fn deep_input_below_the_limits_works() {
    assert!(evaluate(&countdown(200)).record("d").unwrap().contains("int v = 200;"));
    let paste = format!(r#"class C<string s> {{ string v = s{}; }} def d : C<"x">;"#, " # s".repeat(5000));
    assert!(evaluate(&paste).record("d").unwrap().contains(&"x".repeat(5001)));
    assert!(evaluate(&("// a comment\n".repeat(1_000_000) + "def d;")).record("d").is_some());
}

#[test]
fn a_flood_of_errors_is_capped() {
    let in_a_loop = errors(&evaluate("foreach i = 0...9999 in def d#i { int v = !div(i, 0); }"));
    assert_eq!(in_a_loop.len(), 20);
    let everywhere = errors(&evaluate(&"def : Missing;\n".repeat(5000)));
    assert_eq!(everywhere.len(), 1001);
    assert!(everywhere[1000].message.contains("more than 1000 errors"));
}

#[test]
fn a_record_too_large_to_print_is_an_error() {
    let workspace = evaluate("def o; def d { dag v = !foldl((o), !range(5000), a, i, (o a)); }");
    let error = workspace.print_records(&mut std::io::sink()).unwrap_err();
    assert!(error.to_string().starts_with("main.td:1:12: this record is too large to print"));
}
