//! Finds the `.td` headers of LLVM 22 and MLIR.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const HOW_TO_INSTALL: &str = "LLVM 22's headers were not found. Install them (macOS: brew install llvm@22), or set \
    LLVM_INCLUDE_DIRS to the folders that hold llvm/ and mlir/, such as llvm/include:mlir/include in a checkout";

/// The folders that hold `llvm/` and, if it is installed, `mlir/`.
pub fn include_dirs(sh: &Shell) -> Result<Vec<PathBuf>> {
    if let Some(dirs) = sh.var_os("LLVM_INCLUDE_DIRS") {
        return Ok(env::split_paths(&dirs).map(|dir| sh.current_dir().join(dir)).collect());
    }
    // The site offers MLIR's headers too, so an installation without them is the last resort.
    let dir = match installed(sh) {
        Some(dir) if dir.join("mlir").is_dir() => dir,
        partial => unpack_debian_packages(sh).or_else(|error| partial.ok_or(error)).context(HOW_TO_INSTALL)?,
    };
    Ok(vec![dir])
}

/// Tells the commands that follow where those are.
pub fn export_include_dirs(sh: &Shell) -> Result<()> {
    sh.set_var("LLVM_INCLUDE_DIRS", env::join_paths(include_dirs(sh)?)?);
    Ok(())
}

pub fn print_include_dirs(sh: &Shell) -> Result<()> {
    println!("{}", env::join_paths(include_dirs(sh)?)?.display());
    Ok(())
}

/// The release that the headers belong to, where they say.
pub fn version(sh: &Shell, include_dirs: &[PathBuf]) -> Option<String> {
    let config = include_dirs.iter().find_map(|dir| sh.read_file(dir.join("llvm/Config/llvm-config.h")).ok())?;
    let quoted = config.lines().find_map(|line| line.strip_prefix("#define LLVM_VERSION_STRING "))?;
    Some(quoted.trim_matches('"').to_owned())
}

fn installed(sh: &Shell) -> Option<PathBuf> {
    let homebrew = cmd!(sh, "brew --prefix llvm@22").ignore_stderr().read().map(|dir| dir + "/bin/llvm-config");
    ["llvm-config-22".to_owned(), "llvm-config".to_owned()].into_iter().chain(homebrew).find_map(|config| {
        cmd!(sh, "{config} --version").read().ok().filter(|version| version.starts_with("22."))?;
        cmd!(sh, "{config} --includedir").read().ok().map(PathBuf::from)
    })
}

/// Needs no root and writes only in target/, where it keeps package lists of its own: the machine's may be stale.
fn unpack_debian_packages(sh: &Shell) -> Result<PathBuf> {
    let unpacked = sh.current_dir().join("target/llvm-headers");
    if !unpacked.exists() {
        let downloads = sh.create_dir("target/llvm-downloads")?;
        let _inside = sh.push_dir(&downloads);
        let lists = format!("-oDir::State::Lists={}", sh.create_dir("lists")?.display());
        let apt_get = |words: &[&str]| cmd!(sh, "apt-get -qq {lists} -oDir::Cache={downloads} {words...}").run();
        apt_get(&["update"])?;
        apt_get(&["download", "llvm-22-dev", "libmlir-22-dev"])?;
        for package in sh.read_dir(".")?.iter().filter(|path| path.extension() == Some("deb".as_ref())) {
            cmd!(sh, "dpkg-deb --extract {package} tree").run()?;
            sh.remove_path("tree/usr/lib/llvm-22/lib")?;
        }
        std::fs::rename(downloads.join("tree"), &unpacked)?;
        sh.remove_path(&downloads)?;
    }
    Ok(unpacked.join("usr/lib/llvm-22/include"))
}
