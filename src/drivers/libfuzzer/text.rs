//! Turns an input of libFuzzer's into boards. An input is normally a board's own text, as in a
//! saved `.in` file. Boards that break a rule of the suite are dropped.

use arbitrary::Unstructured;

use crate::drivers::suite_core::SuiteCore;
use crate::format::lines::Lines;

/// The legal boards in a text. There are none if the text cannot be read.
pub(super) fn read<B>(suite: &SuiteCore<B>, text: &[u8]) -> Vec<B> {
    valid(suite, suite.format.read_all(&mut Lines::new(text)).unwrap_or_default())
}

/// As [`read`], but for a built-in problem, bytes that cannot be read as text go to the board's
/// `Arbitrary` impl. So a corpus that was made for a fuzz target of that kind can still be used.
pub(super) fn read_any<B>(suite: &SuiteCore<B>, bytes: &[u8]) -> Vec<B> {
    let chosen =
        |_| suite.from_choices.iter().map(|to| to(&mut Unstructured::new(bytes))).collect();
    valid(suite, suite.format.read_all(&mut Lines::new(bytes)).unwrap_or_else(chosen))
}

fn valid<B>(suite: &SuiteCore<B>, mut boards: Vec<B>) -> Vec<B> {
    boards.retain(|board| suite.problem.broken_rule(board).is_none());
    boards
}
