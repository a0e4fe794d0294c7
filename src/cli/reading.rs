//! Opens the file or standard input that a command reads its boards from.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::console::{self, shown};
use crate::problem::{Problem, Receiver};
use crate::simd::Cpu;
use crate::text::Lines;

/// Large enough to make system calls rare, and small enough to stay in the CPU's cache.
const BUFFER_BYTES: usize = 128 << 10;

/// Hands over each board as it is read. `-` is standard input.
pub(super) fn read_boards<P: Problem>(path: &Path, each: Receiver<P::Board>) -> Result<()> {
    let (name, source): (String, Box<dyn Read>) = if path == "-" {
        if io::stdin().is_terminal() {
            console::note("reading standard input: paste the board, then press Ctrl-D");
        }
        ("<stdin>".into(), Box::new(io::stdin().lock()))
    } else {
        (
            shown(path),
            Box::new(File::open(path).with_context(|| format!("{}: cannot open", shown(path)))?),
        )
    };
    let mut lines = Lines::new(BufReader::with_capacity(BUFFER_BYTES, source));
    let result = P::read(Cpu::best(), &mut lines, each);
    // A line that was taken for a title may turn out to be the one at fault.
    let end = result.as_ref().map_or_else(|error| error.line(), |()| usize::MAX);
    lines
        .notes()
        .iter()
        .filter(|(line, _)| *line < end)
        .for_each(|(line, note)| console::note(format_args!("{name}:{line}: {note}")));
    result.map_err(|error| anyhow!("{name}:{}:{}: {}", error.line(), error.column(), error.cause()))
}
