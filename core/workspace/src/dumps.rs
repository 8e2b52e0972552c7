//! The outputs of llvm-tblgen.

use std::fmt;
use std::io::{self, Write};

use tdlab_source::Report;

use crate::Workspace;

#[derive(Debug)]
pub enum DumpError {
    Io(io::Error),
    /// Something in the records stands in the way.
    Located(Box<Report>),
    /// Something in the request does.
    Refused(String),
}

impl fmt::Display for DumpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DumpError::Io(error) => error.fmt(f),
            DumpError::Located(report) => {
                write!(
                    f,
                    "{}:{}:{}: {}",
                    report.location.file, report.location.line, report.location.column, report.message
                )
            }
            DumpError::Refused(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for DumpError {}

impl From<io::Error> for DumpError {
    fn from(error: io::Error) -> DumpError {
        DumpError::Io(error)
    }
}

impl Workspace {
    /// The def of this name as `--print-records` prints it.
    pub fn record(&self, name: &str) -> Option<String> {
        self.database().record(name).map(|record| record.to_string())
    }

    pub fn print_records(&self, out: &mut dyn Write) -> Result<(), DumpError> {
        self.database().print_records(out).map_err(|error| self.dump_error(error))
    }

    pub fn dump_json(&self, out: &mut dyn Write) -> Result<(), DumpError> {
        self.database().dump_json(&self.sources, out).map_err(|error| self.dump_error(error))
    }

    /// The names of a class's instances.
    pub fn print_enums(&self, class: &str, out: &mut dyn Write) -> Result<(), DumpError> {
        let found = self.class_named(class)?;
        let mut text: Vec<u8> =
            found.instances().iter().flat_map(|record| [record.name_bytes(), b", "]).flatten().copied().collect();
        text.push(b'\n');
        Ok(out.write_all(&text)?)
    }

    /// The elements of each record of the class `Set`.
    pub fn print_sets(&self, out: &mut dyn Write) -> Result<(), DumpError> {
        let text = tdlab_select::sets::print_sets(self.class_named("Set")?);
        Ok(out.write_all(&text.map_err(|error| DumpError::Located(Box::new(self.sources.report(&error))))?)?)
    }

    fn dump_error(&self, error: tdlab_records::DumpError) -> DumpError {
        match error {
            tdlab_records::DumpError::Io(error) => DumpError::Io(error),
            tdlab_records::DumpError::TooLarge(diagnostic) => {
                DumpError::Located(Box::new(self.sources.report(&diagnostic)))
            }
        }
    }
}
