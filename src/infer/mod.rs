//! Guesses a description of a problem's input from its samples, for `check grid --sample`.
//! `program_task/grid/` calls the steps, in this order:
//!
//! 1. [`sample`] strips the titles and answers that were pasted along with an input.
//! 2. [`structure`] proposes layouts, and [`guess`] ranks those that read every sample. [`arguments`]
//!    does both for the arguments of a function.
//! 3. [`values`], [`limits`] and [`points`] say what each part of a layout may hold.
//! 4. Running the reference or the validator helps to [`choose`] a guess, and shows which
//!    *regularities* (things that all samples have in common, such as a wall around the edge) are
//!    [`rules`] of the problem. With a validator, we also [`widen`] the limits beyond the samples'.
//! 5. A [`careful`] search starts with inputs that keep the regularities that are still in doubt.

pub(crate) mod arguments;
pub(crate) mod careful;
pub(crate) mod choose;
pub(crate) mod draft;
pub(crate) mod guess;
mod headings;
mod limits;
pub(crate) mod pasting;
pub(crate) mod points;
mod resize;
pub(crate) mod rules;
pub(crate) mod sample;
mod structure;
mod values;
pub(crate) mod widen;

use crate::engine::subject::CannotTest;

/// The result of asking the reference or the validator. An error means that testing cannot go on.
type Asked<T> = Result<T, CannotTest>;
/// Runs the reference on an input. Gives its output, or `None` if it failed on that input.
pub(crate) type AskReference<'a> = &'a dyn Fn(&str) -> Asked<Option<String>>;
/// Gives whether the validator accepts an input.
pub(crate) type AskValidator<'a> = &'a dyn Fn(&str) -> Asked<bool>;

/// Like `Iterator::find`, for a test that runs a program and so can fail.
fn try_find<T>(
    all: impl IntoIterator<Item = T>,
    mut test: impl FnMut(&T) -> Asked<bool>,
) -> Asked<Option<T>> {
    for one in all {
        if test(&one)? {
            return Ok(Some(one));
        }
    }
    Ok(None)
}
