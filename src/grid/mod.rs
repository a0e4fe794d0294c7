//! The library's types for a user's own grid problem. [`Grids`](model::Grids) describes the legal
//! inputs, and [`Grid`](cells::Grid) is one input as a solver sees it: cells, plus named *extras*
//! such as a number or a list of queries. Both wrap the [tree](crate::input), which does the
//! generating and shrinking.

mod builder;
mod cell_values;
pub(crate) mod cells;
mod conversion;
mod extra_types;
mod extras_builder;
mod helpers;
mod literal;
pub(crate) mod model;
mod problem;
pub(crate) mod record;
mod text;
