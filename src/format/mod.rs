//! Reads and writes the text of inputs and outputs.
//!
//! - `decode`, `lines` and `line` turn bytes into numbered lines, and a line into tokens or cells.
//! - `input` and `output` have the traits that each problem's own text format implements.
//! - `margins` skips the titles, code fences and answers that people paste around a board.
//! - `description` parses the language of `docs/inputs.md` into a tree. `reader` and `writer` read
//!   and write the inputs that such a tree describes, with `arguments` for a function's JSON.

pub(crate) mod arguments;
pub(crate) mod decode;
pub(crate) mod description;
pub(crate) mod error;
pub(crate) mod input;
pub(crate) mod line;
pub(crate) mod lines;
pub(crate) mod margins;
pub(crate) mod output;
mod partial;
pub(crate) mod reader;
mod writer;
