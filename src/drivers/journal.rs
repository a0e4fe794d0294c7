//! The *journal*: a file that holds the board that a solver is working on, in case the process dies
//! without warning.
//!
//! `supervised.rs` overwrites it before each new board. After a death, either the forked copy of
//! the process reads it (`snapshot.rs`), or the next test replays it (`regressions.rs`).

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tempfile::TempPath;

/// A journal in the folder of saved failures has a file name that starts with this.
const PREFIX: &str = "unfinished-";
/// Marks an entry as a number. No board's text has this character.
const NUMBER_MARK: char = '\0';

pub(super) enum Entry {
    Text(String),
    /// The number of a generated input, from which it can be generated again. That is much quicker
    /// to write than its text.
    Number(u64),
}

pub(super) struct Journal {
    pub file: File,
    /// The length of the last entry, so that the file is truncated only when a shorter one follows.
    length: AtomicUsize,
    /// Declared after `file`, and so dropped after it, because Windows removes only a closed file.
    _cleanup: Option<Cleanup>,
}

/// Dropping this removes the journal's file, and the folders that were made for it if they are
/// empty.
struct Cleanup {
    path: Option<TempPath>,
    new_folders: Vec<PathBuf>,
}

impl Journal {
    /// A journal with no file name, to be read by a forked process that inherits the open file.
    pub fn anonymous() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, length: 0.into(), _cleanup: None })
    }

    /// A journal in the folder of saved failures. If the process dies, it stays as a saved failure.
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        let new_folders = folder.ancestors().take_while(|folder| !folder.exists());
        let mut cleanup =
            Cleanup { path: None, new_folders: new_folders.map(Into::into).collect() };
        fs::create_dir_all(folder)?;
        let file = tempfile::Builder::new().prefix(PREFIX).suffix(".in").tempfile_in(folder)?;
        let (file, path) = file.into_parts();
        cleanup.path = Some(path);
        // The lock ends with the process. Until then, it tells other tests not to replay this file.
        file.lock()?;
        Ok(Self { file, length: 0.into(), _cleanup: Some(cleanup) })
    }

    pub fn write(&self, entry: Entry) -> io::Result<()> {
        let text = match entry {
            Entry::Text(text) => text,
            Entry::Number(number) => format!("{NUMBER_MARK}{number}"),
        };
        let mut file = &self.file;
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        if self.length.swap(text.len(), Relaxed) > text.len() {
            file.set_len(text.len() as u64)?;
        }
        Ok(())
    }

    pub fn read(&self) -> io::Result<Entry> {
        let (mut file, mut text) = (&self.file, String::new());
        file.rewind()?;
        file.read_to_string(&mut text)?;
        let number = text.strip_prefix(NUMBER_MARK).and_then(|number| number.parse().ok());
        Ok(number.map_or(Entry::Text(text), Entry::Number))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        self.path = None;
        self.new_folders.iter().try_for_each(fs::remove_dir).ok();
    }
}

pub(super) fn is_journal(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
}

/// Whether this journal holds a board, and its process has ended.
pub(super) fn is_left_behind(path: &Path) -> bool {
    let is_left = |file: File| {
        file.try_lock_shared().is_ok() && file.metadata().is_ok_and(|about| about.len() > 0)
    };
    File::open(path).is_ok_and(is_left)
}
