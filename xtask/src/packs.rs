//! Packs `.td` files for the playground, which fetches each pack when a file in it is first included.
//!
//! A pack is a gzipped JSON object from path to text. www/src/project/packs.ts reads the catalogue.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde::Serialize;
use walkdir::WalkDir;
use xshell::Shell;

use crate::headers;

/// Where www/vite.config.ts looks by default.
pub const FOR_THE_SITE: &str = "www/generated";
const CACHE: &str = "target/packs";
const NOTICE: &str = "These packs hold files of the LLVM Project (https://llvm.org), unchanged.\n\
    The LLVM Project is under the Apache License v2.0 with LLVM Exceptions:\n\n";

#[derive(Serialize)]
struct Pack {
    id: String,
    title: String,
    version: String,
    file: String,
    /// Every path in the pack starts with this.
    prefix: String,
    /// The file to evaluate, if the pack is a back end.
    root: Option<String>,
}

/// Writes the catalogue to `out/packs.json`, and the files to serve to `out/public/packs`.
pub fn build(sh: &Shell, out: impl AsRef<Path>) -> Result<()> {
    let mut packs = header_packs(sh)?;
    if let Some(tree) = sh.var_os("LLVM_SRC") {
        let tree = sh.current_dir().join(tree);
        packs.extend(back_end_packs(sh, &tree).context("LLVM_SRC must name a checkout of llvm-project")?);
    }
    let served = out.as_ref().join("public/packs");
    sh.remove_path(&served)?;
    sh.write_file(served.join("LICENSE.txt"), NOTICE.to_owned() + &sh.read_file("LICENSE")?)?;
    for pack in &packs {
        sh.copy_file(Path::new(CACHE).join(&pack.file), &served)?;
    }
    Ok(sh.write_file(out.as_ref().join("packs.json"), serde_json::to_string_pretty(&packs)?)?)
}

fn header_packs(sh: &Shell) -> Result<Vec<Pack>> {
    let include_dirs = headers::include_dirs(sh)?;
    let version = headers::version(sh, &include_dirs);
    let mut packs = Vec::new();
    for (id, title) in [("llvm", "LLVM headers"), ("mlir", "MLIR headers")] {
        match include_dirs.iter().find(|dir| dir.join(id).is_dir()) {
            Some(dir) => packs.push(write_pack(sh, id, title, version.as_deref(), dir, id)?),
            None => {
                ensure!(id != "llvm", "none of {include_dirs:?} holds an llvm/ folder");
                eprintln!("warning: MLIR's headers are not installed, so the site will not offer them");
            }
        }
    }
    Ok(packs)
}

/// A tree's back ends need that tree's headers, so those get a pack too.
fn back_end_packs(sh: &Shell, tree: &Path) -> Result<Vec<Pack>> {
    let mut packs = vec![write_pack(sh, "tree-headers", "Headers of the back ends", None, tree, "llvm/include")?];
    for path in sh.read_dir(tree.join("llvm/lib/Target"))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = format!("llvm/lib/Target/{name}");
        let root = format!("{folder}/{}.td", if name == "PowerPC" { "PPC" } else { &name });
        if tree.join(&root).is_file() {
            let pack = write_pack(sh, &format!("target-{name}"), &name, None, tree, &folder)?;
            packs.push(Pack { root: Some(root), ..pack });
        }
    }
    Ok(packs)
}

/// Packs the `.td` files under `base/folder`. Files of no known release are versioned by their checksum.
fn write_pack(sh: &Shell, id: &str, title: &str, version: Option<&str>, base: &Path, folder: &str) -> Result<Pack> {
    let json = serde_json::to_vec(&read_sources(sh, base, folder)?)?;
    let mut crc = Crc::new();
    crc.update(&json);
    let checksum = format!("{:08x}", crc.sum());
    let file = format!("{id}-{checksum}.pack");

    let cached = Path::new(CACHE).join(&file);
    if !sh.path_exists(&cached) {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(&json)?;
        sh.write_file(&cached, gzip.finish()?)?;
    }
    let version = version.map_or(checksum, str::to_owned);
    Ok(Pack { id: id.to_owned(), title: title.to_owned(), version, file, prefix: format!("{folder}/"), root: None })
}

fn read_sources(sh: &Shell, base: &Path, folder: &str) -> Result<BTreeMap<String, String>> {
    let mut sources = BTreeMap::new();
    for entry in WalkDir::new(base.join(folder)).follow_links(true) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "td") {
            let name = path.strip_prefix(base)?.to_string_lossy().replace('\\', "/");
            sources.insert(name, sh.read_file(&path)?);
        }
    }
    Ok(sources)
}
