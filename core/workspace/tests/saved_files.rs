//! Each kind of input, as editors, shells and web pages really save it.

mod support;

use std::fs;

use tdlab_workspace::{Outcome, SelectionRequest, Settings, Workspace};

use crate::support::{HEADERS, disk};

const PATH: &str = "My Files (é)/输入 1";

/// A file of one of the playground's examples, and what reads it.
struct Kind {
    example: &'static str,
    file: &'static str,
    /// How a line comment starts.
    comment: &'static str,
    /// Lines to append, with other scripts before a fault at `↓`.
    faulty: &'static str,
    read: fn(&mut Workspace, &str) -> (Outcome, String),
}

const KINDS: [Kind; 5] = [
    Kind {
        example: "tour",
        file: "main.td",
        comment: "//",
        faulty: "def X { string S = \"é😀\"; int I = ↓missing; }",
        read: |workspace, _| {
            workspace.evaluate(PATH, &mut disk);
            (workspace.outcome(), workspace.preview_dump(false).unwrap().text)
        },
    },
    Kind {
        example: "intrinsics",
        file: "input.ll",
        comment: ";",
        faulty: "/* é😀 */ ↓?",
        read: |workspace, _| (workspace.check_ir(PATH, &mut disk), String::new()),
    },
    Kind {
        example: "selector",
        file: "input.mir",
        comment: "#",
        faulty: "    RET /* é😀 */ ↓?",
        read: |workspace, folder| select(workspace, PATH, &format!("{folder}/input.hooks")),
    },
    Kind {
        example: "selector",
        file: "input.hooks",
        comment: "#",
        faulty: "lowMask /* é😀 */ ↓?",
        read: |workspace, folder| select(workspace, &format!("{folder}/input.mir"), PATH),
    },
    Kind {
        example: "x86-builtins",
        file: "input.c",
        comment: "//",
        faulty: "int f(void) { /* é😀 */ return ↓missing; }",
        read: |workspace, _| {
            let lowering = workspace.lower(PATH, &mut disk).unwrap();
            (lowering.outcome, lowering.ir)
        },
    },
];

fn select(workspace: &mut Workspace, mir: &str, hooks: &str) -> (Outcome, String) {
    let request = SelectionRequest {
        mir: mir.into(),
        hooks: Some(hooks.into()),
        predicates: Some(vec!["HasMulAdd".into()]),
        pointer_bits: Some(32),
        ..SelectionRequest::default()
    };
    let selection = workspace.select(&request, &mut disk).unwrap();
    let lines = selection.functions.iter().flat_map(|function| &function.lines);
    (selection.outcome, lines.map(|line| format!("{}\n", line.text)).collect())
}

impl Kind {
    /// The file's text, and a function that reads any bytes in its place.
    fn open(&self) -> (String, impl FnMut(&[u8]) -> (Outcome, String)) {
        let folder = format!("../../www/examples/{}", self.example);
        let include_dirs = [&HEADERS[..], std::slice::from_ref(&folder)].concat();
        let mut workspace = Workspace::new(Settings { include_dirs, ..Settings::default() }).unwrap();
        workspace.evaluate(&format!("{folder}/main.td"), &mut disk);
        (fs::read_to_string(format!("{folder}/{}", self.file)).unwrap(), move |bytes: &[u8]| {
            workspace.set_file(PATH, bytes.to_vec());
            (self.read)(&mut workspace, &folder)
        })
    }
}

fn messages(outcome: &Outcome) -> Vec<&str> {
    outcome.diagnostics.iter().map(|report| report.message.as_str()).collect()
}

#[test]
fn each_form_gives_the_result_of_the_clean_file() {
    for kind in &KINDS {
        let (text, mut read) = kind.open();
        let (outcome, result) = read(text.as_bytes());
        assert!(!result.is_empty() || !outcome.ok, "{} must show something", kind.file);
        let commented = format!("{} Größe, 寄存器, регистр 😀\n{text}", kind.comment);
        let forms: [(&str, Vec<u8>); 10] = [
            ("other scripts", commented.clone().into()),
            ("Latin-1", [kind.comment.as_bytes(), b" Gr\xf6\xdfe\n", text.as_bytes()].concat()),
            ("CRLF", commented.replace('\n', "\r\n").into()),
            ("CR", commented.replace('\n', "\r").into()),
            ("mixed line ends", commented.replacen('\n', "\r\n", 3).into()),
            ("a byte-order mark", format!("\u{feff}{text}").into()),
            ("tabs", text.replace("  ", "\t").into()),
            ("trailing blanks", text.replace('\n', " \t\n").into()),
            ("no last newline", text.trim_end().into()),
            ("blank lines at the end", format!("{text}\n  \n").into()),
        ];
        for (form, bytes) in forms {
            let (found, output) = read(&bytes);
            assert_eq!((messages(&found), &output), (messages(&outcome), &result), "{} with {form}", kind.file);
        }
    }
}

#[test]
fn a_form_that_cannot_be_read_is_named() {
    for kind in &KINDS {
        let (text, mut read) = kind.open();
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (outcome, _) = read(&utf16);
        assert!(messages(&outcome)[0].contains("save the file as UTF-8"), "{}: {outcome:?}", kind.file);

        let (outcome, _) = read(text.replace(' ', "\u{a0}").as_bytes());
        let names_it = |message: &&str| message.contains("U+00A0") || message.contains(r"\u{a0}");
        assert!(messages(&outcome).iter().any(names_it), "{}: {outcome:?}", kind.file);
    }
}

#[test]
fn columns_count_utf16_units() {
    for kind in &KINDS {
        let (text, mut read) = kind.open();
        let (before, after) = kind.faulty.split_once('↓').unwrap();
        let (outcome, _) = read(format!("\u{feff}{text}{before}{after}\n").replace('\n', "\r\n").as_bytes());
        let wanted = (PATH, text.lines().count() as u32 + 1, before.encode_utf16().count() as u32 + 1);
        let mut places = outcome.diagnostics.iter().map(|report| &report.location);
        assert!(places.any(|place| (&*place.file, place.line, place.column) == wanted), "{}: {outcome:?}", kind.file);
    }
}

#[test]
fn columns_are_right_far_into_a_long_line() {
    for repeats in [0, 70, 73, 74, 1_000] {
        let before = format!("def X {{ string S = \"{}\"; int I = ", "aé😀".repeat(repeats));
        let mut workspace = Workspace::new(Settings::default()).unwrap();
        workspace.set_file(PATH, format!("// é\n{before}missing; }}").into_bytes());
        workspace.evaluate(PATH, &mut disk);
        let place = &workspace.outcome().diagnostics[0].location;
        assert_eq!((place.line, place.column as usize), (2, before.encode_utf16().count() + 1));
    }
}
