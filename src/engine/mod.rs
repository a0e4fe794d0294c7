//! The engine: one search loop, one judge, one shrinker and one way to time things. It knows no
//! particular problem, and starts no process.
//!
//! A [`source`] takes inputs from a [`problem`]. The [`judge`] runs every [`subject`] on an input,
//! and the [`oracle`] says whether their answers are right. A [`campaign`] is the loop around that.
//! It hands each fault to [`reduce`], which runs the [`shrink`]er and makes a [`finding`].
//!
//! Throughout the engine, `B` is the type of a board and `A` the type of an answer. A *case* is one
//! board of an input. A *fault* says which subject failed and how, such as "subject 1 crashed".

pub(crate) mod campaign;
pub(crate) mod climb;
mod clock;
pub(crate) mod coverage;
pub(crate) mod entropy;
pub(crate) mod enumeration;
pub(crate) mod finding;
pub(crate) mod guard;
pub(crate) mod input;
pub(crate) mod judge;
pub(crate) mod lock;
pub(crate) mod monitor;
pub(crate) mod oracle;
pub(crate) mod outcome;
pub(crate) mod picture;
pub(crate) mod problem;
pub(crate) mod rare;
pub(crate) mod reduce;
pub(crate) mod shrink;
pub(crate) mod sizes;
pub(crate) mod source;
mod stall;
pub(crate) mod subject;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod timing;
pub(crate) mod variety;
pub(crate) mod workers;
