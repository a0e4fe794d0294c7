//! Reads the folder of `--problem` into [`GridOptions`]: the reference, samples, tests, tools and
//! limits. Such a folder is a *package*, in the layout of Kattis or of testcase.ac. Nothing is
//! built or run until [`prepare`], which comes after the flags have been applied.

mod kattis;
mod kattis_groups;
pub(crate) mod prepare;
mod settings;
mod testcase_ac;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::options::GridOptions;
use crate::engine::monitor::Monitor;
use crate::subjects::program::languages::Language;
use crate::wording::printable_path;

/// Judges let the stack take all of the memory limit. We do too, up to this size.
const MOST_STACK_BYTES: u64 = 512 << 20;

/// Reads a Kattis package if the folder has `problem.yaml` or `data/`, and otherwise testcase.ac's layout.
pub(crate) fn read(folder: &Path, monitor: &dyn Monitor) -> Result<GridOptions> {
    let name = printable_path(folder);
    ensure!(folder.is_dir(), "--problem {name}: there is no such folder");
    let is_of_kattis = folder.join("problem.yaml").is_file() || folder.join("data").is_dir();
    let read = if is_of_kattis { kattis::read } else { testcase_ac::read };
    let mut options = read(folder, monitor)?;
    // Prefer C or C++ for the reference, since a quick reference lets more inputs be tried.
    let solutions = &mut options.unprepared.solutions;
    solutions.sort_by_key(|solution| !Language::of(solution).is_ok_and(Language::is_c_family));
    options.reference = solutions.first().cloned();
    ensure!(
        options.has_tools_or_tests() || options.reference.is_some() || !options.samples.is_empty(),
        "--problem {name}: expected a folder in testcase.ac's layout, with correct_* and \
         sample_1.in, or a Kattis package, with problem.yaml and data/"
    );
    Ok(options)
}

/// The program that a source file belongs to. In a Kattis package, `submissions/VERDICT/NAME` is one
/// program even if it is a folder.
pub(crate) fn submission_of(file: &Path) -> &Path {
    let is_submission =
        |path: &&Path| path.ancestors().nth(2).is_some_and(|above| above.ends_with("submissions"));
    file.ancestors().find(is_submission).unwrap_or(file)
}

/// The paths in a folder, sorted, without names that start with `.` or `-`. A missing folder has none.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .with_context(|| format!("{}: cannot read", printable_path(folder)))?;
    paths.retain(|path| !name_of(path).starts_with(['.', '-']));
    paths.sort();
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn in_bytes(megabytes: f64) -> u64 {
    (megabytes * f64::from(1 << 20)) as u64
}
