//! A grid problem that is known by its input format: from a [`description`], which may be
//! [inferred](infer) from samples and [learned](learn) from a reference program.

pub(crate) mod description;
pub(crate) mod format;
pub(crate) mod guess;
pub(crate) mod infer;
mod layouts;
pub(crate) mod learn;
mod numbers;
pub(crate) mod parse;
pub(crate) mod problem;
