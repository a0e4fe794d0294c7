//! Omok's catalogue of mistakes: solvers that are wrong on purpose, each in one realistic way.
//! Tests use them to measure how well the search finds bugs. `gridfuzz check` compares them with a
//! user's wrong program, to name a likely cause. They share no code with the right solvers.

mod edges;
mod limits;
mod rules;
mod scan;
mod witness;

pub(super) fn all() -> impl Iterator<Item = &'static witness::Mistake> {
    [rules::MISTAKES, edges::MISTAKES, limits::MISTAKES].into_iter().flatten()
}
