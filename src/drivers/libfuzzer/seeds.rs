//! Makes the *seeds*, the boards that a fuzzing run starts from: the suite's examples, the crate's
//! saved boards, and some generated boards of every shape.

use super::flags::Flags;
use crate::drivers::start::Start;
use crate::drivers::suite_core::{SuiteCore, or_panic};
use crate::engine::problem::Board;
use crate::engine::source::Mix;
use crate::report::store::{fingerprint, write_new};
use crate::wording::printable_path;

/// How many seeds are generated. `Mix` goes through the shapes in a cycle, and this is enough for
/// three cycles, which bring every variant of the largest shape.
const GENERATED_SEEDS: u64 = 110;

/// Writes the seeds into libFuzzer's corpus folder before libFuzzer reads it, and returns them. If
/// the longest seed is more than libFuzzer would allow, the process restarts with `-max_len`.
#[track_caller]
pub(super) fn write_to_corpus<B: Board>(
    suite: &SuiteCore<B>,
    start: Start<B>,
    flags: &Flags,
) -> Vec<B> {
    // With examples, some generated boards are mutants of those, so more are needed for the shapes.
    let count = if start.examples.is_empty() { GENERATED_SEEDS } else { 2 * GENERATED_SEEDS };
    let mix = Mix::new(&*suite.problem, 1, None).with_examples(start.examples);
    let mut boards: Vec<B> = start.first.into_iter().flat_map(|input| input.boards).collect();
    for index in 0..count {
        boards.push(or_panic(mix.board(index)).1);
    }
    let mut longest = 0;
    for board in &boards {
        let text = suite.format.write(std::slice::from_ref(board));
        longest = longest.max(text.len());
        if let Some(folder) = flags.corpus()
            && let Err(error) =
                write_new(&folder.join(format!("seed-{}", fingerprint(&text))), &text)
        {
            eprintln!("gridfuzz: cannot write a seed in {}: {error}", printable_path(folder));
        }
    }
    flags.restart_with_room_for(longest);
    boards
}
