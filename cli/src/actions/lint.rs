//! `--lint`

use std::path::{Path, PathBuf};

use clap::Args;
use tdlab_workspace::{Outcome, Workspace};

use crate::flags::Flags;

#[derive(Debug, Args)]
pub struct Lint {
    /// Warn of likely mistakes in the main file and what it includes from its own folder
    #[arg(long = "lint", group = "action")]
    pub is_wanted: bool,
}

impl Lint {
    /// The evaluation's diagnostics, with the lints if they are wanted.
    pub fn outcome(&self, flags: &Flags, workspace: &Workspace) -> Outcome {
        if !self.is_wanted {
            return workspace.outcome();
        }
        let resolve = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        let Some(folder) = Path::new(&flags.file).parent().and_then(resolve) else { return workspace.lint(&|_| false) };
        // An include folder inside the main file's holds someone else's headers.
        let include_dirs = flags.include_dirs.iter().filter_map(|dir| resolve(Path::new(dir)));
        let libraries: Vec<PathBuf> = include_dirs.filter(|dir| *dir != folder && dir.starts_with(&folder)).collect();
        workspace.lint(&|path| {
            resolve(Path::new(path))
                .is_some_and(|path| path.starts_with(&folder) && !libraries.iter().any(|dir| path.starts_with(dir)))
        })
    }
}
