//! Copies the other source files of a program that is a folder into the scratch folder, where it is
//! built. Go, Python, JavaScript and Rust look for them beside the main file.

use std::fs;
use std::path::PathBuf;

use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;

/// Returns the copies' relative paths. A file outside the main file's folder is left out.
pub(super) fn copy(build: &Build) -> Result<Vec<PathBuf>, Error> {
    let mut copies = Vec::new();
    for source in &build.other_sources {
        let Ok(relative) = source.strip_prefix(&build.include_folders[0]) else { continue };
        let copy = build.scratch.path().join(relative);
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(source, copy)?;
        copies.push(relative.into());
    }
    Ok(copies)
}
