//! What `-I`, `-D` and the other flags set.

use std::fmt;

use serde::Deserialize;
use tdlab_records::Options;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    pub include_dirs: Vec<String>,
    pub defines: Vec<String>,
    /// 22, 23 or 24.
    pub llvm_version: u32,
    pub warn_unused_template_args: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { include_dirs: Vec::new(), defines: Vec::new(), llvm_version: 22, warn_unused_template_args: true }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SettingsError {
    BadMacroName(String),
    UnknownVersion(u32),
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SettingsError::BadMacroName(name) => write!(f, "`{name}` is not a macro name; macros have no value"),
            SettingsError::UnknownVersion(version) => write!(f, "the LLVM version must be 22, 23 or 24, not {version}"),
        }
    }
}

impl std::error::Error for SettingsError {}

impl Settings {
    pub(crate) fn into_options(self) -> Result<Options, SettingsError> {
        let Settings { include_dirs, defines, llvm_version, warn_unused_template_args } = self;
        if let Some(name) = defines.iter().find(|name| !tdlab_syntax::is_macro_name(name.as_bytes())) {
            return Err(SettingsError::BadMacroName(name.clone()));
        }
        if !(22..=24).contains(&llvm_version) {
            return Err(SettingsError::UnknownVersion(llvm_version));
        }
        Ok(Options { include_dirs, defines, llvm_version, warn_unused_template_args })
    }
}
