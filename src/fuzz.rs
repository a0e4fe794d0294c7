//! The bodies of the fuzz targets. Each panics with a report and the shrunk board if it finds a
//! failure, and knows nothing of the fuzzing engine.
//!
//! If the environment variable `GRIDFUZZ_MISTAKE` names a catalogued mistake, it joins the solvers.

use std::io::BufReader;
use std::sync::LazyLock;

use crate::harness::campaign::Campaign;
use crate::harness::panel::{Member, Panel};
use crate::minesweeper::{self, Minesweeper};
use crate::omok::{self, Omok};
use crate::problem::Problem;
use crate::shrink::Effort;
use crate::simd::Cpu;
use crate::text::Lines;

/// Less than usual, since instrumented code is several times slower.
const SHRINKING: Effort = Effort { cells: 30_000_000, deadline: None };

static MINESWEEPER: LazyLock<Panel<Minesweeper>> = LazyLock::new(panel);
static OMOK: LazyLock<Panel<Omok>> = LazyLock::new(panel);

/// Asserts that all minesweeper solvers agree on the board.
pub fn minesweeper(board: &minesweeper::Board) {
    agree(&MINESWEEPER, board);
}

/// Asserts that all omok solvers agree on the board.
pub fn omok(board: &omok::Board) {
    agree(&OMOK, board);
}

/// Asserts that every path through the minesweeper reader makes the same of the bytes, and that the
/// solvers agree on each board in them.
pub fn minesweeper_text(bytes: &[u8]) {
    let boards = read_every_way::<Minesweeper>(bytes);
    assert_eq!(boards, minesweeper::parse(bytes).ok());
    boards.iter().flatten().for_each(minesweeper);
}

/// As [`minesweeper_text`], for omok.
pub fn omok_text(bytes: &[u8]) {
    let boards = read_every_way::<Omok>(bytes);
    assert_eq!(boards, omok::parse(bytes).ok().map(|board| vec![board]));
    boards.iter().flatten().for_each(omok);
}

fn panel<P: Problem>() -> Panel<'static, P> {
    let mistake = std::env::var("GRIDFUZZ_MISTAKE").ok().map(|name| {
        let found = P::mistakes().find(|mistake| mistake.name == name);
        found.unwrap_or_else(|| panic!("GRIDFUZZ_MISTAKE: {} has no mistake `{name}`", P::NAME))
    });
    let panel = Panel::of_all(mistake.map(Member::mistake));
    eprintln!("gridfuzz: comparing {}", panel.names().collect::<Vec<_>>().join(", "));
    P::untested().for_each(|name| eprintln!("gridfuzz: this CPU cannot run {name}"));
    panel
}

fn agree<P: Problem>(panel: &Panel<P>, board: &P::Board) {
    if panel.examine(board).1.is_none() {
        return;
    }
    let mut campaign = Campaign::new();
    campaign.add(panel, "fuzzed", board.clone());
    let Some(finding) = campaign.finding(panel, SHRINKING) else {
        panic!("the solvers disagreed once, but not again, on {board:?}");
    };
    let output = finding.output().map(|output| format!("and as NAME.out:\n{output}"));
    let (input, output) = (finding.input(), output.unwrap_or_default());
    panic!("{finding}\nSave this as corpus/{}/NAME.in:\n{input}{output}", P::NAME);
}

/// Reads with each instruction set, and through buffers so small that the vector path gets only
/// some of the rows, or none.
fn read_every_way<P: Problem>(bytes: &[u8]) -> Option<Vec<P::Board>> {
    let read = |cpu, buffer, bytes: &[u8]| {
        let mut lines = Lines::new(BufReader::with_capacity(buffer, bytes));
        P::read_all(cpu, &mut lines).map(|boards| (boards, lines.notes().to_vec()))
    };
    let slowly = read(Cpu::PORTABLE, 1, bytes);
    assert_eq!(read(Cpu::best(), 97, bytes), slowly);
    Cpu::all()
        .for_each(|cpu| assert_eq!(read(cpu, bytes.len() + 1, bytes), slowly, "with {cpu:?}"));

    let boards = slowly.ok()?.0;
    let written = P::write_input(&boards);
    assert_eq!(
        read(Cpu::best(), written.len(), written.as_bytes()),
        Ok((boards.clone(), Vec::new()))
    );
    Some(boards)
}
