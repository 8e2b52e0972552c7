//! Diagnostics on standard error, in colour if that is a terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::process::ExitCode;
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use tdlab_workspace::{Location, Report, Severity, Workspace};

pub fn show(workspace: &Workspace, reports: &[Report]) {
    let mut text = String::new();
    for report in reports {
        render(&mut text, workspace, report.severity, &report.message, &report.location);
        for note in &report.notes {
            render(&mut text, workspace, Severity::Note, &note.message, &note.location);
        }
    }
    write(&text);
}

/// Reports an error that has no place in a file.
pub fn fail(message: impl Display) -> ExitCode {
    let style = style(Severity::Error);
    write(&format!("tdlab: {style}error:{style:#} {message}\n"));
    ExitCode::FAILURE
}

fn write(text: &str) {
    // There is nowhere to report that standard error is closed.
    drop(io::stderr().write_all(text.as_bytes()));
}

fn render(text: &mut String, workspace: &Workspace, severity: Severity, message: &str, location: &Location) {
    let (Location { file, line, column, .. }, style) = (location, style(severity));
    let _ = writeln!(text, "{file}:{line}:{column}: {style}{severity}:{style:#} {message}");
    if let Some(excerpt) = workspace.excerpt(location) {
        let (indent, underline) = (" ".repeat(excerpt.indent), "~".repeat(excerpt.width - 1));
        let _ = writeln!(text, "{line:5} | {}\n{:5} | {indent}{style}^{underline}{style:#}", excerpt.text, "");
    }
}

fn style(severity: Severity) -> Style {
    static HAS_COLOUR: LazyLock<bool> =
        LazyLock::new(|| anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never);
    let colour = match severity {
        _ if !*HAS_COLOUR => return Style::new(),
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Note => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}
