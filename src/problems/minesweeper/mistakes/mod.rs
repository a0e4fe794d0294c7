//! Minesweeper's catalogue of mistakes: solvers that are wrong on purpose, each in one realistic
//! way. Tests use them to measure how well the search finds bugs. `gridfuzz check` compares them
//! with a user's wrong program, to name a likely cause.

mod game;
mod limits;
mod logic;
mod witness;

pub(super) fn all() -> impl Iterator<Item = &'static witness::Mistake> {
    [logic::MISTAKES, limits::MISTAKES].into_iter().flatten()
}
