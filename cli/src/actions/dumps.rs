//! The actions that llvm-tblgen has too.

use clap::Args;

use crate::{Failure, Session};

#[derive(Debug, Args)]
pub struct Dumps {
    /// Print all classes and records (the default)
    #[arg(long, group = "action")]
    print_records: bool,
    /// Print all records as JSON
    #[arg(long, group = "action")]
    dump_json: bool,
    /// Print the names of the records of the class given with --class
    #[arg(long, group = "action", requires = "class")]
    print_enums: bool,
    /// The class for --print-enums
    #[arg(long, value_name = "NAME")]
    class: Option<String>,
    /// Print the elements of each record of the class `Set`
    #[arg(long, group = "action")]
    print_sets: bool,
    /// Only evaluate
    #[arg(long, group = "action")]
    null_backend: bool,
}

impl Dumps {
    pub fn run(&self, Session { workspace, output, .. }: &mut Session) -> Result<(), Failure> {
        match &self.class {
            Some(class) if self.print_enums => workspace.print_enums(class, output)?,
            _ if self.dump_json => workspace.dump_json(output)?,
            _ if self.print_sets => workspace.print_sets(output)?,
            _ if self.null_backend => {}
            _ => workspace.print_records(output)?,
        }
        Ok(())
    }
}
