//! The one model of an input, for all problems that have a description. A [`tree`] says what a case
//! may hold, and the [`value`]s are what one case does hold. Read those two files first.
//!
//! Most other files add methods to the tree's types that do one thing to a case, such as generate,
//! mutate, shrink, check, display (`draw`), repair (`fit`), resize (`keep`) or rotate (`turn`) it.
//! `trace` makes a word that can be found in the grid. Work on one grid's cells is left to `canvas/`.

pub(crate) mod bounds;
pub(crate) mod check;
pub(crate) mod draw;
pub(crate) mod fields;
mod fit;
pub(crate) mod generate;
pub(crate) mod keep;
mod mutate;
mod rank;
mod shrink;
mod sizes;
mod trace;
pub(crate) mod tree;
mod turn;
pub(crate) mod value;
pub(crate) mod visit;
