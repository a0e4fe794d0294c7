//! The temporary folder in which a program runs, and the files in it that carry input and output.
//!
//! `runner.rs` gives simultaneous runs a folder each, and reuses the folders for later runs.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// The run's standard input.
pub(super) const STDIN_FILE: &str = "gridfuzz.stdin";
/// A copy of the input, for a program that reads it from a file.
pub(super) const INPUT_FILE: &str = "gridfuzz.in";
/// Every file that a program opens for writing is redirected to this one.
pub(super) const OUTPUT_FILE: &str = "gridfuzz.out";
/// The start of each run folder's name.
pub(super) const RUN_FOLDER_PREFIX: &str = "run-";

/// A working folder, which serves one run at a time and is removed when it is dropped.
pub(super) struct RunFolder(TempDir);

impl RunFolder {
    /// Makes the folder directly in `scratch`, which holds the built program. So a command can name
    /// that program by a relative path, such as `../program.py`.
    pub fn new(scratch: &Path) -> io::Result<Self> {
        tempfile::Builder::new().prefix(RUN_FOLDER_PREFIX).tempdir_in(scratch).map(Self)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// Overwrites a file, and then cuts it to length. Emptying it first would make ext4 flush it to
    /// disk on every run.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let mut options = File::options();
        let mut file = options.write(true).create(true).truncate(false).open(self.join(name))?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)
    }

    /// Reads the start of a file, and removes the file so that the next run does not find it. A
    /// file that is not there counts as empty.
    pub fn take(&self, name: &str, most_bytes: usize) -> io::Result<Vec<u8>> {
        let path = self.join(name);
        let mut bytes = Vec::new();
        if let Ok(file) = File::open(&path) {
            file.take(most_bytes as u64).read_to_end(&mut bytes)?;
            fs::remove_file(path)?;
        }
        Ok(bytes)
    }
}
