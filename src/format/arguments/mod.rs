//! Reads and writes a case as the arguments of a function, for judges such as LeetCode. The text has
//! one JSON value on each line: `arguments [[grid]] / k` describes `[[1,7],[2,8]]` and then `3`.
//!
//! The tree is the same as for any other input, except that each line of its layout has a
//! [`Notation`], which says how the values on that line are put into lists and strings.
//!
//! [`Notation`]: crate::input::tree::Notation

#[cfg(feature = "infer")]
pub(crate) mod examples;
#[cfg(feature = "infer")]
mod read;
mod write;
