//! The state of a running fuzz target, which `entry.rs` calls for libFuzzer. It passes each input
//! to the executor to be tested, and each request for a new input to the mutator.
//!
//! Under `cargo fuzz tmin`, libFuzzer asks for mutants in order to minimise a failing input. The
//! target then answers with the result of gridfuzz's own shrinker.

use std::path::Path;
use std::process;
use std::sync::Arc;

use super::executor::{Executor, Harness};
use super::flags::Flags;
use super::mutator::Mutator;
use super::{seeds, text};
use crate::drivers::suite_core::{SuiteCore, or_panic};
use crate::engine::entropy::Seeded;
use crate::engine::picture::MOST_DRAWN_CELLS;
use crate::engine::problem::Board;
use crate::format::lines::Lines;
use crate::jobs::inputs::Generated;

/// A relation that is skipped on this many generated boards is refused.
const BOARDS_TO_TRY_A_RELATION: u64 = 1000;

/// A [`SuiteTarget`] without its types, so that a static can hold it.
pub(super) trait Target: Send {
    /// Panics on a finding. Returns whether the text is a board.
    fn test(&mut self, text: &[u8]) -> bool;

    /// The next input, of at most `most_bytes`, unless none could be made.
    fn mutate(&mut self, text: &[u8], most_bytes: usize, seed: u32) -> Option<&str>;

    /// An input with parts of both parents, unless none is made this time.
    fn cross(&mut self, parents: [&[u8]; 2], most_bytes: usize, seed: u32) -> Option<&str>;

    /// Draws the boards in a text, or says why it has none.
    fn describe(&self, text: &[u8]) -> String;
}

pub(super) struct SuiteTarget<B> {
    suite: Arc<SuiteCore<B>>,
    executor: Executor<B>,
    mutator: Mutator<B>,
    /// The shrunk input for `cargo fuzz tmin`. It is computed once, and given for every request.
    minimised: Option<String>,
    is_minimising: bool,
    is_replaying: bool,
}

impl<B: Board> SuiteTarget<B> {
    #[track_caller]
    pub fn start(suite: SuiteCore<B>, root: &Path, flags: &Flags) -> Self {
        let harness = Harness::start(&suite, root, flags);
        let boards = Generated::count(1, BOARDS_TO_TRY_A_RELATION);
        let start = or_panic(suite.start(flags.is_searching().then_some(root), boards));
        let seeds = if flags.is_searching() {
            seeds::write_to_corpus(&suite, start, flags)
        } else {
            Vec::new()
        };
        let suite = Arc::new(suite);
        Self {
            executor: Executor::start(harness),
            mutator: Mutator::new(suite.clone(), seeds, flags.mutate_depth()),
            suite,
            minimised: None,
            is_minimising: flags.is_minimising(),
            is_replaying: flags.is_replaying(),
        }
    }

    fn read(&self, bytes: &[u8]) -> Vec<B> {
        match self.is_minimising {
            true => text::read(&self.suite, bytes),
            false => text::read_any(&self.suite, bytes),
        }
    }

    /// Shrinks a failing board, and writes it in at most `most_bytes`. libFuzzer accepts only a
    /// shorter input, but shrinking may simplify a board and keep its size. The text then drops its
    /// spaces or its last line end, provided that it still reads as the same board.
    fn shorter_text(&self, board: &B, most_bytes: usize) -> Option<String> {
        let smallest = [self.executor.smallest_failing(board)?];
        let text = self.suite.format.write(&smallest);
        let packed = text.replace(' ', "");
        let fits = |form: &&str| form.len() <= most_bytes && self.read(form.as_bytes()) == smallest;
        [&text, &packed, text.trim_end(), packed.trim_end()].into_iter().find(fits).map(Into::into)
    }

    /// Gives a shorter input that still fails. If there is none, it exits with status 0, which
    /// tells libFuzzer that the input cannot be minimised further.
    fn minimise(&mut self, text: &[u8]) -> &str {
        let known = self.minimised.take();
        let shorter = |board: B| self.shorter_text(&board, text.len() - 1);
        let found = known.or_else(|| self.read(text).into_iter().find_map(shorter));
        self.minimised.insert(found.unwrap_or_else(|| process::exit(0)))
    }
}

impl<B: Board> Target for SuiteTarget<B> {
    fn test(&mut self, text: &[u8]) -> bool {
        let read;
        let boards = match self.mutator.board_of(text) {
            Some(board) => std::slice::from_ref(board),
            None => {
                read = self.read(text);
                &read
            }
        };
        if boards.is_empty() && self.is_replaying && !self.is_minimising {
            eprintln!("gridfuzz: {}", self.describe(text));
        }
        for board in boards {
            if let Some(failure) = self.executor.examine(board) {
                panic!("{failure}");
            }
        }
        !boards.is_empty()
    }

    fn mutate(&mut self, text: &[u8], most_bytes: usize, seed: u32) -> Option<&str> {
        if self.is_minimising {
            return Some(self.minimise(text)).filter(|text| text.len() <= most_bytes);
        }
        self.mutator.mutate(text, most_bytes, &mut Seeded::new(seed.into()))
    }

    fn cross(&mut self, parents: [&[u8]; 2], most_bytes: usize, seed: u32) -> Option<&str> {
        if self.is_minimising {
            return None;
        }
        self.mutator.cross(parents, most_bytes, &mut Seeded::new(seed.into()))
    }

    fn describe(&self, text: &[u8]) -> String {
        let SuiteCore { problem, format, .. } = &*self.suite;
        let described = |board: B| match problem.cells(&board) {
            ..=MOST_DRAWN_CELLS => {
                format!("{}\n{}", problem.summary(&board), problem.draw(&board, None))
            }
            _ => format!("{}\n{}", problem.summary(&board), format.write(&[board])),
        };
        let boards = self.read(text);
        if !boards.is_empty() {
            return boards.into_iter().map(described).collect();
        }
        match format.read_all(&mut Lines::new(text)) {
            Ok(boards) => {
                let rule = boards.iter().find_map(|board| problem.broken_rule(board));
                format!("the input breaks a rule of this suite: {}", rule.unwrap_or_default())
            }
            Err(error) => format!("the input cannot be read as a board: {error}"),
        }
    }
}
