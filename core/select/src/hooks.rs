//! Hook files: the user's answers for the C++ in patterns, one `NAME SUBJECT = ANSWER` a line.

pub mod immediate;

use tdlab_source::{Diagnostic, FileId, IndexMap, IndexSet, SourceFile, Span};

use crate::mir::lexer::{self, Cursor, Line, Token};
use crate::mir::{Operand, VirtualRegisters, body, operands, print};

#[derive(Debug, Default)]
pub struct Hooks {
    /// The functions, hooks and subjects that are named.
    words: IndexSet<String>,
    answers: IndexMap<Key, Entry>,
    /// The registers that the answers name.
    pub(crate) registers: VirtualRegisters,
    pub diagnostics: Vec<Diagnostic>,
}

/// The answers under one function's heading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Section(usize);

/// By indices into [`Hooks::words`].
#[derive(Debug, PartialEq, Eq, Hash)]
struct Key {
    /// `None` before any heading.
    section: Option<Section>,
    name: usize,
    subject: usize,
}

#[derive(Debug)]
pub struct Entry {
    pub answer: Answer,
    pub name_span: Span,
    pub answer_span: Span,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Operands(Vec<Operand>),
}

impl Hooks {
    pub fn read(id: FileId, file: &SourceFile) -> Hooks {
        let mut hooks = Hooks::default();
        let lines = match lexer::lines(id, file) {
            Ok(lines) => lines,
            Err(error) => return Hooks { diagnostics: vec![error], ..hooks },
        };
        let mut section = None;
        for line in lines {
            let outcome = match heading(line.text) {
                Some(Some(name)) => {
                    section = Some(Section(hooks.word(name)));
                    Ok(())
                }
                Some(None) => {
                    Err(Diagnostic::error(line.span, "expected a function's name in brackets, as in `[main]`"))
                }
                None => hooks.read_answer(section, line),
            };
            hooks.diagnostics.extend(outcome.err());
        }
        hooks
    }

    fn word(&mut self, word: String) -> usize {
        self.words.insert_full(word).0
    }

    fn read_answer(&mut self, section: Option<Section>, line: Line) -> Result<(), Diagnostic> {
        let cursor = &mut Cursor::new(line)?;
        match cursor.peek() {
            None => return Ok(()),
            Some(Token::Word) => {}
            Some(_) => return Err(cursor.expected("a hook's name")),
        }
        let (name_span, name) = (cursor.span(), cursor.take().to_owned());
        if matches!(cursor.peek(), None | Some(Token::Equals)) {
            return Err(cursor.expected("the operand that the hook is asked about, or `*`"));
        }
        let subject = print::bare(&self.operand(cursor)?, &self.registers);
        cursor.expect("=")?;
        let first = cursor.span();
        let answer = match cursor.text() {
            "" => return Err(cursor.expected("`yes`, `no`, `none` or operands")),
            "yes" | "no" | "none" => match cursor.take() {
                "yes" => Answer::Yes,
                "no" => Answer::No,
                _ => Answer::Operands(Vec::new()),
            },
            _ => Answer::Operands(body::list(cursor, |cursor| self.operand(cursor))?),
        };
        cursor.expect_end("the end of the line")?;
        let entry = Entry { answer, name_span, answer_span: cursor.span_from(first) };
        lexer::check_length(entry.answer_span, "answer")?;
        let key = Key { section, name: self.word(name), subject: self.word(subject) };
        let (index, earlier) = self.answers.insert_full(key, entry);
        match earlier.filter(|earlier| earlier.answer != self.answers[index].answer) {
            Some(earlier) => Err(Diagnostic::warning(name_span, "this answer replaces a different one")
                .with_note(earlier.answer_span, "the earlier answer")),
            None => Ok(()),
        }
    }

    /// A register's bank and type are forgotten, as its name means another register in each function.
    fn operand(&mut self, cursor: &mut Cursor) -> Result<Operand, Diagnostic> {
        let operand = operands::operand(cursor, &mut self.registers)?;
        if let Some(register) = operand.as_virtual() {
            self.registers[register] = Default::default();
        }
        Ok(operand)
    }

    pub(crate) fn section(&self, function: &str) -> Option<Section> {
        self.words.get_index_of(function).map(Section)
    }

    /// An answer for this very subject comes before one for `*`, and then the function's own before a general one.
    pub(crate) fn answer(&self, section: Option<Section>, name: &str, subject: &str) -> Option<&Entry> {
        let name = self.words.get_index_of(name)?;
        let subjects = [subject, "*"].into_iter().filter_map(|subject| self.words.get_index_of(subject));
        let mut keys = subjects.flat_map(|subject| [section, None].map(|section| Key { section, name, subject }));
        keys.find_map(|key| self.answers.get(&key))
    }

    /// The hook of each answer.
    pub fn names(&self) -> impl Iterator<Item = (&str, Span)> {
        self.answers.iter().map(|(key, entry)| (self.words[key.name].as_str(), entry.name_span))
    }
}

/// `Some` for a line that starts with `[`, with the name inside if it is well formed.
fn heading(line: &[u8]) -> Option<Option<String>> {
    let rest = line.trim_ascii_start().strip_prefix(b"[")?;
    let end = rest.iter().position(|&byte| byte == b']');
    let parts = end.map(|end| (rest[..end].trim_ascii(), rest[end + 1..].trim_ascii()));
    Some(parts.filter(|parts| matches!(parts, ([_, ..], [] | [b'#', ..]))).map(|(name, _)| lexer::string(name)))
}

/// The text of a hook file with `line` added under the heading of `function`.
pub fn with_line(text: &str, function: &str, line: &str) -> String {
    let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).collect();
    let new_heading = format!("[{function}]");
    let heading_of = |line: &&str| heading(line.as_bytes());
    match lines.iter().rposition(|line| heading_of(line).flatten().is_some_and(|name| name == function)) {
        Some(start) => {
            let section = &lines[start + 1..];
            let section =
                &section[..section.iter().position(|line| heading_of(line).is_some()).unwrap_or(section.len())];
            let filled = section.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
            lines.insert(start + 1 + filled, line);
        }
        None => lines.extend([&new_heading, line]),
    }
    lines.iter().flat_map(|line| [line, line_break]).collect()
}
