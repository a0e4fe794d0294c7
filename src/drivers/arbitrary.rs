//! Generates and shrinks boards for the `arbitrary` and `quickcheck` crates, with the same shapes
//! and shrink steps as gridfuzz's own searches. The built-in boards implement those crates' traits.
//! A `Grid` needs its `Grids` to be generated, so `Grids` has methods for the user's own impls.

use std::sync::LazyLock;

use arbitrary::Unstructured;

use super::suite_core::or_panic;
use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::problem::Problem;
use crate::engine::shrink::{Shrink, one_step_simpler};
use crate::engine::source::{Mix, any_board};
use crate::grid::cells::Grid;
use crate::grid::model::Grids;
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::minesweeper::{self, problem::Minesweeper};
use crate::problems::omok::{self, problem::Omok};

/// How many simpler grids are made at a time. quickcheck takes only the first that fails.
const BATCH: usize = 32;

impl Grids {
    /// A grid made from a fuzzer's bytes, for an `Arbitrary` impl of your own. Any bytes will do.
    ///
    /// # Panics
    ///
    /// If no grid meets the rules. The message names the rule.
    #[track_caller]
    pub fn arbitrary_grid(&self, bytes: &mut Unstructured) -> Grid {
        let chosen = self.check().and_then(|()| any_board(self, bytes));
        // If the bytes lead to a grid that breaks a rule, use a further word of them as a seed.
        or_panic(chosen.or_else(|_| self.grid_of_seed(bytes.word())))
    }

    /// A grid for a quickcheck `Arbitrary` impl of your own. Its sides stay within `Gen::size`, as
    /// far as the rules allow.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids};
    ///
    /// #[derive(Clone, Debug)]
    /// struct Maze(Grid);
    ///
    /// fn mazes() -> Grids {
    ///     Grids::of(".#").with_point("start", '.')
    /// }
    ///
    /// impl quickcheck::Arbitrary for Maze {
    ///     fn arbitrary(generator: &mut quickcheck::Gen) -> Self {
    ///         Self(mazes().quickcheck_grid(generator))
    ///     }
    ///
    ///     fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
    ///         Box::new(mazes().simpler_grids(&self.0).map(Self))
    ///     }
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If no grid meets the rules. The message names the rule.
    #[track_caller]
    pub fn quickcheck_grid(&self, generator: &mut quickcheck::Gen) -> Grid {
        let mut bounded = self.clone();
        bounded.tree = self.tree.with_sides_up_to(generator.size()).into();
        // One in ten of quickcheck's random numbers is 0, 1 or `u64::MAX`. A seed from a single one
        // would often give the same grid again, so three are mixed.
        let seed = (0..3).fold(0, |seed, _| Seeded::stream(seed, generator.word()).word());
        or_panic(bounded.grid_of_seed(seed).or_else(|_| self.grid_of_seed(seed)))
    }

    /// The grids that are one step simpler than this one, with the largest steps first. All keep
    /// the rules, and an illegal grid has no simpler ones. Taking steps always comes to an end.
    pub fn simpler_grids(&self, grid: &Grid) -> impl Iterator<Item = Grid> + use<> {
        let grids = self.clone();
        let grid = grid.clone();
        let rank = self.broken_rule(&grid).is_none().then(|| self.rank(&grid));
        // Each pass offers one kind of simplification. `next` is the position among its candidates.
        let mut pass = 0;
        let mut next = 0;
        let batches = std::iter::from_fn(move || {
            let rank = rank?;
            let offer = grids.simpler(&grid, pass)?;
            let batch = (next..offer.count.min(next + BATCH)).filter_map(offer.nth);
            let batch = batch.filter(|simpler| grids.rank(simpler) < rank).collect::<Vec<_>>();
            next += BATCH;
            if next >= offer.count {
                pass += 1;
                next = 0;
            }
            Some(batch)
        });
        batches.flatten()
    }

    /// Generates one legal grid, of a shape that the seed chooses. The error names the rule that no
    /// grid meets.
    pub(super) fn grid_of_seed(&self, seed: u64) -> Result<Grid, String> {
        self.check()?;
        // An example may be too large for the size that quickcheck asks for.
        let mut examples = self.examples();
        examples.retain(|example| self.broken_rule(example).is_none());
        let mix = Mix::new(self, seed, None).with_examples(examples);
        // A board's number chooses its shape. It is cut to 32 bits so that sums in `Mix` cannot
        // overflow.
        let board = mix.board(Seeded::new(seed).word() >> 32);
        board.map(|(_, grid)| grid).map_err(|cause| cause.to_string())
    }
}

macro_rules! impl_arbitrary {
    ($board:ty, $problem:ty) => {
        /// Any board that the solvers accept, which is not always one that the judge could send.
        impl<'a> arbitrary::Arbitrary<'a> for $board {
            fn arbitrary(bytes: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok(<$problem>::any_board(bytes))
            }
        }

        /// Any board that the solvers accept, which is not always one that the judge could send.
        impl quickcheck::Arbitrary for $board {
            fn arbitrary(generator: &mut quickcheck::Gen) -> Self {
                <$problem>::any_board(generator)
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                static PROBLEM: LazyLock<$problem> = LazyLock::new(|| <$problem>::new(Domain::ANY));
                Box::new(one_step_simpler(&*PROBLEM, self.clone()))
            }
        }
    };
}

impl_arbitrary!(minesweeper::Board, Minesweeper);
impl_arbitrary!(omok::Board, Omok);
