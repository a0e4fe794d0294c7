//! Boards for cargo-fuzz and quickcheck, from the same shapes and shrink steps as everything else.

use crate::harness::mix::any_board;
use crate::{minesweeper, omok, shrink};

macro_rules! drive {
    ($board:ty, $problem:ty) => {
        /// Any board that the solvers accept, which is not always one that the judge could send.
        impl<'a> arbitrary::Arbitrary<'a> for $board {
            fn arbitrary(bytes: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok(any_board::<$problem>(bytes))
            }
        }

        /// Any board that the solvers accept, which is not always one that the judge could send.
        impl quickcheck::Arbitrary for $board {
            fn arbitrary(generator: &mut quickcheck::Gen) -> Self {
                any_board::<$problem>(generator)
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                shrink::simpler(self)
            }
        }
    };
}

drive!(minesweeper::Board, minesweeper::Minesweeper);
drive!(omok::Board, omok::Omok);
