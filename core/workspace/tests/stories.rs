//! Each file in `stories/` names what to explain in comments that start with `// explain: `.

use tdlab_workspace::{Lookup, Settings, Workspace};

#[test]
fn stories() {
    insta::glob!("stories/*.td", |path| {
        let source = std::fs::read_to_string(path).unwrap();
        let mut workspace = Workspace::new(Settings::default()).unwrap();
        workspace.set_file("main.td", source.clone().into_bytes());
        workspace.evaluate("main.td", &mut |_: &str| Lookup::Missing);
        let mut text: Vec<u8> =
            source.lines().zip(1..).flat_map(|(line, n)| format!("{n:2} | {line}\n").into_bytes()).collect();
        for subject in source.lines().filter_map(|line| line.strip_prefix("// explain: ")) {
            text.extend(format!("\n$ --explain {subject}\n").bytes());
            if let Err(error) = workspace.explain(subject, &mut text) {
                text.extend(format!("error: {error}\n").bytes());
            }
        }
        insta::assert_snapshot!(String::from_utf8(text).unwrap());
    });
}
