//! Files and standard input. Reading stops one byte past the limit on size, which is enough for the core to refuse it.

use std::fs::File;
use std::io::{self, Read};

use tdlab_workspace::{Lookup, limits};

const MOST_BYTES: u64 = limits::FILE_BYTES as u64 + 1;

pub fn standard_input() -> io::Result<Vec<u8>> {
    read(io::stdin(), 0)
}

pub fn file(path: &str) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read(&file, file.metadata()?.len())
}

/// The host that supplies included files.
pub fn disk(path: &str) -> Lookup {
    file(path).map_or(Lookup::Missing, Lookup::Found)
}

fn read(source: impl Read, expected_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_bytes.min(MOST_BYTES) as usize);
    source.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
