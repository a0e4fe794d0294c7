//! The boards that a fuzzing run starts from: those that the crate keeps, and some of every shape.

use std::path::{Path, PathBuf};

use crate::drivers::regressions;
use crate::engine::problem::Board;
use crate::engine::source::Mix;
use crate::report::store::{fingerprint, write_new};
use crate::task::Task;
use crate::wording::printable_path;

/// This makes three cycles of a mix, which bring every variant of the largest shape.
const FROM_THE_MIX: u64 = 110;

/// Writes the seeds into the corpus folder, before libFuzzer reads it. libFuzzer lets an input be as
/// long as the longest there, so the largest boards need no `-max_len`. Returns the seeds.
#[track_caller]
pub(super) fn sow<B: Board, A>(task: &Task<B, A>, root: &Path, folder: Option<&PathBuf>) -> Vec<B> {
    let mix = Mix::new(&*task.problem, 1, None);
    let saved = regressions::load(task, root);
    let mut boards = Vec::from_iter(saved.into_iter().flat_map(|input| input.boards));
    for index in 0..FROM_THE_MIX {
        match mix.board(index) {
            Ok((_, board)) => boards.push(board),
            Err(cause) => panic!("{cause}"),
        }
    }
    let Some(folder) = folder else {
        eprintln!("gridfuzz: with no corpus folder, large boards need -max_len");
        return boards;
    };
    for board in &boards {
        let text = task.format.write(std::slice::from_ref(board));
        if let Err(error) = write_new(&folder.join(format!("seed-{}", fingerprint(&text))), &text) {
            eprintln!("gridfuzz: cannot write a seed in {}: {error}", printable_path(folder));
        }
    }
    boards
}
