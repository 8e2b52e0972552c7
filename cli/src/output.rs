//! Standard output, or a file that is replaced only when the run has succeeded.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::flags::Flags;

pub struct Output {
    path: Option<PathBuf>,
    only_if_changed: bool,
    /// Opened at the first write.
    sink: Option<Sink>,
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    /// Written beside the target, which it then replaces.
    Replacement { file: NamedTempFile, target: PathBuf },
}

impl Output {
    pub fn new(flags: &Flags) -> Output {
        let path = flags.output.as_ref().filter(|&path| path != "-").map(PathBuf::from);
        Output { path, only_if_changed: flags.write_if_changed, sink: None }
    }

    pub fn commit(&mut self) -> io::Result<()> {
        self.flush()?;
        match self.sink.take() {
            Some(Sink::Replacement { file, target })
                if !(self.only_if_changed && have_same_bytes(file.path(), &target)) =>
            {
                file.persist(&target).map(drop).map_err(|failed| cannot_write(&target, &failed.error))
            }
            _ => Ok(()),
        }
    }

    pub fn discard(&mut self) {
        self.sink = None;
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        let sink = match (self.sink.take(), &self.path) {
            (Some(sink), _) => sink,
            (None, None) => Sink::Stream(Box::new(io::stdout())),
            (None, Some(path)) => open(path).map_err(|error| cannot_write(path, &error))?,
        };
        Ok(match self.sink.insert(sink) {
            Sink::Stream(stream) => stream,
            Sink::Replacement { file, .. } => file,
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer()?.flush()
    }
}

fn open(path: &Path) -> io::Result<Sink> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok(Sink::Stream(Box::new(File::create(path)?)));
    }
    // Through a symbolic link, it is the file behind it that changes.
    let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let file = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Sink::Replacement { file, target })
}

fn have_same_bytes(a: &Path, b: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        let (mut a, mut b) = (BufReader::new(File::open(a)?), BufReader::new(File::open(b)?));
        loop {
            let (left, right) = (a.fill_buf()?, b.fill_buf()?);
            let length = left.len().min(right.len());
            if length == 0 || left[..length] != right[..length] {
                return Ok(left.is_empty() && right.is_empty());
            }
            a.consume(length);
            b.consume(length);
        }
    };
    compare().unwrap_or(false)
}

pub fn cannot_write(path: impl AsRef<Path>, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot write `{}`: {error}", path.as_ref().display()))
}
