//! Loads the failing inputs that earlier runs saved in the `--out` folder. A check runs them before
//! any generated input, so that a fault which was found once is not missed with another seed.

use std::fs;
use std::path::{Path, PathBuf};

use super::task::ProgramTask;
use crate::engine::input::Input;
use crate::engine::monitor::{Monitor, Silent};
use crate::engine::problem::Board;
use crate::engine::source::given;
use crate::wording::{pluralized, printable_path};

/// The folder only ever grows, so the smallest files are run up to these limits.
const MOST_FILES: usize = 200;
const MOST_BYTES: u64 = 16 << 20;

/// The inputs in the folder that are valid for this task. Their answers are not read, since the
/// folder may also have served another problem with the same format.
pub(crate) fn load<B: Board, A: 'static>(
    task: &ProgramTask<B, A>,
    folder: &Path,
    monitor: &dyn Monitor,
) -> Vec<Input<B>> {
    let mut inputs = Vec::new();
    let mut bytes = 0;
    let mut invalid = 0;
    let mut over_limit = 0;
    for (size, file) in files_by_size(folder, &task.task.name) {
        if inputs.len() == MOST_FILES || bytes + size > MOST_BYTES {
            over_limit += 1;
        } else if let Some(boards) = read_if_valid(task, &file) {
            // A file that only lists points can be tiny and still stand for a large grid, so its
            // cells count against the limit too.
            let cells = boards.iter().map(|board| task.task.problem.cells(board) as u64).sum();
            bytes += size.max(cells);
            inputs.push(boards);
        } else {
            invalid += 1;
        }
    }
    let limit = format!("the limit is the smallest {MOST_FILES}, up to {} MiB", MOST_BYTES >> 20);
    for (count, why) in [
        (
            invalid,
            "the format, the rules or the sizes of this check do not allow such input. The folder \
             may hold another problem's findings",
        ),
        (over_limit, &limit),
    ] {
        if count > 0 {
            let inputs = pluralized(count, "saved input");
            monitor.note(&format!("{inputs} in {} will not be run: {why}", printable_path(folder)));
        }
    }
    given(inputs, "saved")
}

/// Lists the saved findings with their sizes in bytes, smallest first. Their names are like
/// `omok-crash-3afa505f.in`. A file from `gen` has a seed in place of `crash`, and is left out.
fn files_by_size(folder: &Path, problem: &str) -> Vec<(u64, PathBuf)> {
    let with_size = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let kind = name.strip_suffix(".in")?.strip_prefix(problem)?.strip_prefix('-')?;
        let metadata = entry.path().metadata().ok()?;
        (kind.starts_with(char::is_alphabetic) && metadata.is_file())
            .then(|| (metadata.len(), entry.path()))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter_map(with_size).collect();
    files.sort();
    files
}

fn read_if_valid<B: Board, A: 'static>(task: &ProgramTask<B, A>, file: &Path) -> Option<Vec<B>> {
    let boards = task.read_input(file, &Silent).ok()?;
    let is_allowed = |board: &B| {
        task.task.problem.broken_rule(board).is_none() && task.advisor.is_within_limits(board)
    };
    let is_valid = (1..=task.task.most_cases).contains(&(boards.len() as u64))
        && boards.iter().all(is_allowed);
    is_valid.then_some(boards)
}
