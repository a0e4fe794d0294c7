//! Makes the inputs that libFuzzer runs, by mutating whole boards so that they keep the suite's
//! rules.
//!
//! libFuzzer takes an input from its corpus, and asks for a *chain* of mutants of it, with a run
//! after each. The mutator adds that input to its pool (`pool.rs`), but mutates the board that the
//! schedule picks (`schedule.rs`), which is usually another. A mutant depends only on libFuzzer's
//! random seed and on the calls so far, so a run can be repeated.

use std::sync::Arc;

use super::pool::{MemberNumber, Origin, Pool, TextHash};
use super::schedule::{Schedule, Share, Turn};
use super::text;
use crate::drivers::suite_core::SuiteCore;
use crate::engine::entropy::Entropy;
use crate::engine::problem::{Board, MutationGoal};
use crate::engine::source::any_board;

/// After this many mutants that broke a rule or were too long, the mutator leaves it to libFuzzer to
/// ask again.
const MOST_ATTEMPTS: usize = 16;

pub(super) struct Mutator<B> {
    suite: Arc<SuiteCore<B>>,
    pool: Pool<B>,
    schedule: Schedule,
    /// The last mutant of the present chain.
    latest: Option<Mutant<B>>,
    /// The member that the present chain started from.
    start_of_chain: Option<MemberNumber>,
    mutants_in_chain: usize,
    /// The length of a chain in which libFuzzer keeps no mutant. This is its `-mutate_depth`.
    full_chain: usize,
}

struct Mutant<B> {
    board: B,
    text: String,
    hash: TextHash,
}

impl<B: Board> Mutator<B> {
    /// The pool starts with all the seed boards, so it has every size even if libFuzzer drops some.
    pub fn new(suite: Arc<SuiteCore<B>>, seeds: Vec<B>, full_chain: usize) -> Self {
        let mut pool = Pool::new();
        for board in seeds {
            let text = suite.format.write(std::slice::from_ref(&board));
            let cells = suite.problem.cells(&board);
            pool.add(TextHash::of(text.as_bytes()), || vec![(board, cells)]);
        }
        Self {
            suite,
            pool,
            schedule: Schedule::new(),
            latest: None,
            start_of_chain: None,
            mutants_in_chain: 0,
            full_chain,
        }
    }

    /// The board of the latest mutant, if this is its text. That saves reading it.
    pub fn board_of(&self, text: &[u8]) -> Option<&B> {
        let latest = self.latest.as_ref().filter(|latest| latest.text.as_bytes() == text);
        latest.map(|latest| &latest.board)
    }

    /// Takes note of the input that libFuzzer wants mutated. If it is our latest mutant, the chain
    /// goes on. Any other input starts a new chain, and joins the pool.
    fn receive(&mut self, text: &[u8]) {
        if self.board_of(text).is_some() {
            return;
        }
        // libFuzzer ends a chain early when it keeps a mutant, so add that mutant to the pool now.
        // Otherwise it would join only when libFuzzer happened to pick it.
        let was_kept = std::mem::take(&mut self.mutants_in_chain) < self.full_chain;
        if let Some(Mutant { board, hash, .. }) = self.latest.take()
            && was_kept
        {
            let cells = self.suite.problem.cells(&board);
            self.pool.add(hash, || vec![(board, cells)]);
        }
        self.start_of_chain = self.add(text);
    }

    /// The next text, of at most `most_bytes`, unless every attempt failed.
    pub fn mutate(
        &mut self,
        text: &[u8],
        most_bytes: usize,
        entropy: &mut dyn Entropy,
    ) -> Option<&str> {
        self.receive(text);
        let mutant = (0..MOST_ATTEMPTS).find_map(|_| self.scheduled_mutant(most_bytes, entropy))?;
        Some(self.send(mutant))
    }

    /// The first parent with a part of the second. libFuzzer asks for a crossover every
    /// other time, and with boards of any size, so this declines unless the schedule allows one.
    pub fn cross(
        &mut self,
        [first, second]: [&[u8]; 2],
        most_bytes: usize,
        entropy: &mut dyn Entropy,
    ) -> Option<&str> {
        if !self.schedule.is_crossover_due() {
            return None;
        }
        self.receive(first);
        let second = self.add(second)?;
        let second = &self.pool.get(second)?.board;
        let first = match &self.latest {
            Some(latest) => &latest.board,
            None => &self.pool.get(self.start_of_chain?)?.board,
        };
        let problem = &self.suite.problem;
        self.schedule.charge(Share::Crossover, problem.cells(first).max(problem.cells(second)));
        let child = problem.mutate(first, second, MutationGoal::Crossover, entropy)?;
        let mutant = self.written(child, Origin::default(), most_bytes)?;
        Some(self.send(mutant))
    }

    /// Adds a text's boards to the pool unless they are known, and gives the last one's number.
    fn add(&mut self, text: &[u8]) -> Option<MemberNumber> {
        let suite = &self.suite;
        let with_cells = |board| {
            let cells = suite.problem.cells(&board);
            (board, cells)
        };
        let read = || text::read_any(suite, text).into_iter().map(with_cells).collect();
        self.pool.add(TextHash::of(text), read)
    }

    fn scheduled_mutant(
        &mut self,
        most_bytes: usize,
        entropy: &mut dyn Entropy,
    ) -> Option<Mutant<B>> {
        let problem = &*self.suite.problem;
        let Turn { share, parent } = self.schedule.turn(&self.pool, entropy);
        if let Some(member) = parent.and_then(|parent| self.pool.get_mut(parent)) {
            member.mutants += 1;
        }
        let origin = parent.map(|parent| self.pool.origin_below(parent)).unwrap_or_default();
        let parent = parent.and_then(|parent| self.pool.get(parent));
        let board = match parent {
            Some(parent) => {
                // A mutation may copy a part of another board. A board of over 4 times the cells is
                // not used for that, since a part of it would cost more than the whole of the
                // parent.
                let other = self.pool.any(entropy).filter(|other| other.cells <= 4 * parent.cells);
                let other = &other.unwrap_or(parent).board;
                problem.mutate(&parent.board, other, MutationGoal::NewBranch, entropy)
            }
            None => any_board(problem, entropy).ok(),
        };
        let cells = board.as_ref().map_or(0, |board| problem.cells(board));
        self.schedule.charge(share, cells.max(parent.map_or(0, |parent| parent.cells)));
        self.written(board?, origin, most_bytes)
    }

    /// Writes the board as text, and has the pool remember its origin. Gives `None` if it is too
    /// long.
    fn written(&mut self, board: B, origin: Origin, most_bytes: usize) -> Option<Mutant<B>> {
        let text = self.suite.format.write(std::slice::from_ref(&board));
        if text.len() > most_bytes {
            return None;
        }
        let hash = TextHash::of(text.as_bytes());
        self.pool.remember(hash, origin);
        Some(Mutant { board, text, hash })
    }

    /// Records the mutant as the latest of the chain, and gives its text for libFuzzer.
    fn send(&mut self, mutant: Mutant<B>) -> &str {
        self.mutants_in_chain += 1;
        &self.latest.insert(mutant).text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::entropy::Seeded;
    use crate::grid::cells::Grid;
    use crate::grid::model::Grids;

    const FULL_CHAIN: usize = 3;

    fn mutator() -> Mutator<Grid> {
        let suite = crate::Suite::<_, ()>::grid(Grids::of(".#ab").rows(1..=6).columns(1..=6)).core;
        Mutator::new(Arc::new(suite), vec![Grid::from_rows(["....", ".##."])], FULL_CHAIN)
    }

    /// Makes the calls of a chain, as libFuzzer does, and returns the mutants.
    fn chain(mutator: &mut Mutator<Grid>, start: &str, length: usize, seed: u64) -> Vec<String> {
        let mut rng = Seeded::new(seed);
        let step = |text: &mut String, _| {
            *text = mutator.mutate(text.as_bytes(), 99, &mut rng).unwrap().into();
            Some(text.clone())
        };
        (0..length).scan(start.to_owned(), step).collect()
    }

    #[test]
    fn the_same_calls_give_the_same_mutants() {
        let run = |seed: u64| {
            let mut mutator = mutator();
            let chains = (0..200).map(|index| chain(&mut mutator, "ab\n", 2, 1000 * seed + index));
            chains.collect::<Vec<_>>()
        };
        assert_eq!(run(1), run(1));
        assert_ne!(run(1), run(2));
    }

    #[test]
    fn a_mutant_joins_the_pool_at_once_only_if_its_chain_ended_early() {
        for (length, is_kept) in [(FULL_CHAIN - 1, true), (FULL_CHAIN, false)] {
            let mut mutator = mutator();
            let last = chain(&mut mutator, "abab\nbaba\n", length, 1).pop().unwrap();
            let before = mutator.pool.numbers().len();
            mutator.receive(b"abab\nbaba\n");
            assert_eq!(mutator.pool.numbers().len() - before, usize::from(is_kept), "{last}");
        }
    }

    #[test]
    fn a_crossover_has_cells_of_both_parents_and_waits_for_its_share() {
        let [first, second] = ["aaaaaa\n", "bbbbbb\n"].map(|row| row.repeat(6));
        let parents = [first.as_bytes(), second.as_bytes()];
        let is_mixed = |&seed: &u64| {
            let mut mutator = mutator();
            let child = mutator.cross(parents, 99, &mut Seeded::new(seed)).unwrap().to_owned();
            assert!(child.contains('b') && !child.contains(['.', '#']), "{child}");
            assert_eq!(mutator.cross(parents, 99, &mut Seeded::new(seed)), None);
            child.contains('a')
        };
        assert!((0..20).filter(is_mixed).count() >= 15);
    }

    #[test]
    fn a_mutant_is_never_cut_to_fit() {
        assert_eq!(mutator().mutate(b".", 1, &mut Seeded::new(1)), None);
    }
}
