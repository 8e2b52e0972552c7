//! The YAML around the functions, as far as selection needs it. The rest is passed on as it came.

use tdlab_source::{Diagnostic, FileId, SourceFile, Span};

use super::lexer::{self, Cursor, Line, string};
use super::{Function, body, operands};

#[derive(Debug, Default)]
pub struct File<'a> {
    pub id: FileId,
    pub documents: Vec<Document<'a>>,
    /// The `target datalayout` of the embedded IR module.
    pub data_layout: Option<String>,
    /// Why the file is refused whole.
    pub error: Option<Diagnostic>,
}

/// Its function is read on demand, so that a large file needs room for only one at a time.
#[derive(Debug, Default)]
pub struct Document<'a> {
    /// The `---` line.
    opening: Option<Line<'a>>,
    lines: Vec<Line<'a>>,
}

pub fn read(id: FileId, source: &SourceFile) -> File<'_> {
    let mut file = File { id, ..File::default() };
    let lines = match lexer::lines(id, source) {
        Ok(lines) => lines,
        Err(error) => return File { error: Some(error), ..file },
    };
    let mut document = Document::default();
    for line in lines {
        let is_opening = line.text == b"---" || line.text.starts_with(b"--- ");
        if is_opening || line.text == b"..." {
            let next = Document { opening: is_opening.then_some(line), ..Document::default() };
            file.add(std::mem::replace(&mut document, next));
        } else if !line.text.starts_with(b"# tdlab: ") {
            document.lines.push(line);
        }
    }
    file.add(document);
    file
}

impl<'a> File<'a> {
    fn add(&mut self, document: Document<'a>) {
        if document.is_module() {
            let mut lines = document.lines.iter().map(|line| line.text.trim_ascii_start());
            self.data_layout = lines.find_map(|line| line.strip_prefix(b"target datalayout = ")).map(scalar);
        } else if document.lines.iter().all(|line| line.text.is_empty()) {
            return;
        }
        self.documents.push(document);
    }

    /// The document that this offset is in, or else the next.
    pub fn document_at(&self, offset: usize) -> Option<&Document<'a>> {
        self.documents
            .iter()
            .find(|document| document.lines.last().is_some_and(|last| offset <= last.span.end as usize))
    }
}

impl Document<'_> {
    fn is_module(&self) -> bool {
        self.opening.is_some_and(|line| line.text[3..].trim_ascii_start().starts_with(b"|"))
    }

    fn start_of_function(&self) -> Option<Span> {
        self.lines.iter().find(|line| !is_blank(line)).filter(|_| !self.is_module()).map(|line| line.span)
    }

    /// As much of the function as is sound, and its errors. `None` for comments and for the IR module.
    pub fn function(&self) -> Option<(Function, Vec<Diagnostic>)> {
        let mut function = Function { name_span: self.start_of_function()?, ..Function::default() };
        let errors = self.read_function(&mut function);
        Some((function, errors))
    }

    fn read_function(&self, function: &mut Function) -> Vec<Diagnostic> {
        let (mut errors, mut key, mut has_body, mut register) = (Vec::new(), &b""[..], false, None);
        for &line in self.lines.iter().filter(|line| !is_blank(line)) {
            let mut outcome = Ok(());
            if is_nested(&line) {
                match key {
                    // The end of a bundle, whose start has the error.
                    b"body" if !errors.is_empty() && line.text.trim_ascii_start() == b"}" => {}
                    b"body" => outcome = body::read_line(function, line),
                    b"registers" => outcome = read_register(function, line, &mut register),
                    _ => {}
                }
            } else if let Some((name, value)) = key_and_value(line.text) {
                key = name;
                has_body |= key == b"body";
                if key == b"name" {
                    (function.name, function.name_span) = (scalar(value), line.span);
                } else if key == b"body" && !value.starts_with(b"|") {
                    outcome = Err(expected(line, "`body: |`, with the blocks on the next lines"));
                }
            } else {
                let wanted = if key == b"body" { "the lines of a body to be indented" } else { "`name:` or `body: |`" };
                errors.push(expected(line, wanted));
                return errors;
            }
            errors.extend(outcome.err());
        }
        for (is_there, key) in [(!function.name.is_empty(), "name:"), (has_body, "body: |")] {
            if !is_there {
                errors.push(Diagnostic::error(function.name_span, format!("this function has no `{key}`")));
            }
        }
        errors
    }

    /// Appends the document as it came, with `comment` after its `---`.
    pub fn print_unchanged(&self, out: &mut String, comment: Option<&str>) {
        let is_framed = self.opening.is_some() || self.start_of_function().is_some();
        if is_framed {
            push_line(out, self.opening.map_or(b"---", |line| line.text));
        }
        if let Some(comment) = comment {
            push_line(out, format!("# tdlab: {comment}").as_bytes());
        }
        self.lines.iter().for_each(|line| push_line(out, line.text));
        if is_framed {
            out.push_str("...\n");
        }
    }

    /// Appends the document with a new body.
    pub fn print_selected<'b>(&self, out: &mut String, body: impl Iterator<Item = &'b str>) {
        out.push_str("---\n");
        let mut is_replaced = false;
        for line in &self.lines {
            if let Some((key, _)) = Some(line).filter(|line| !is_nested(line)).and_then(|line| key_and_value(line.text))
            {
                is_replaced = matches!(key, b"body" | b"registers" | b"selected");
            }
            if !is_replaced {
                push_line(out, line.text);
            }
        }
        out.push_str("selected: true\nbody: |\n");
        body.for_each(|line| out.extend(["  ", line, "\n"]));
        out.push_str("...\n");
    }
}

/// A character that looks like another, such as a no-break space, is the likelier cause where there is one.
fn expected(line: Line, wanted: &str) -> Diagnostic {
    let stray = if line.text.is_ascii() { None } else { Cursor::new(line).err() };
    stray.unwrap_or_else(|| Diagnostic::error(line.span, format!("expected {wanted}")))
}

fn push_line(out: &mut String, line: &[u8]) {
    out.extend([&*String::from_utf8_lossy(line), "\n"]);
}

fn is_blank(line: &Line) -> bool {
    matches!(line.text.trim_ascii_start(), [] | [b'#', ..])
}

/// It belongs to the value of the last key.
fn is_nested(line: &Line) -> bool {
    line.text.first().is_some_and(|&first| first.is_ascii_whitespace() || first == b'-')
}

fn key_and_value(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = text.iter().position(|&byte| !(byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')))?;
    let (key, rest) = text.split_at(length);
    Some((key, rest.trim_ascii_start().strip_prefix(b":")?.trim_ascii()))
}

/// A YAML scalar without its quotes or comment.
fn scalar(value: &[u8]) -> String {
    match value {
        [quote @ (b'\'' | b'"'), rest @ ..] => string(rest.split(|byte| byte == quote).next().unwrap_or(rest)),
        _ => string(value.split(u8::is_ascii_whitespace).next().unwrap_or(value)),
    }
}

/// Reads `- { id: 0, class: gpr }`, which may be spread over lines: `register` is the one last named.
fn read_register(function: &mut Function, line: Line, register: &mut Option<usize>) -> Result<(), Diagnostic> {
    let mut start = line.span.start;
    for entry in line.text.split(|byte| matches!(byte, b',' | b'{' | b'}')) {
        let span = Span { start, end: start + entry.len() as u32, ..line.span };
        start = span.end + 1;
        let entry = entry.trim_ascii_start();
        match (key_and_value(entry.strip_prefix(b"- ").unwrap_or(entry)), *register) {
            (Some((b"id", id)), _) => *register = Some(operands::mention(&mut function.registers, &scalar(id), span)),
            (Some((b"class", name)), Some(index)) => {
                operands::set_bank_or_class(&mut function.registers[index], span, &scalar(name))?;
            }
            _ => {}
        }
    }
    Ok(())
}
