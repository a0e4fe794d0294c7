//! The steps that the engine's shrinker tries on a failing omok board. A board is simpler if it has
//! fewer stones, then if it has fewer white ones, then if they are nearer the top left corner.
//!
//! A *run* is a line of adjacent stones of one colour, and an *overline* is a run of six or more. A
//! step need not be an improvement: the engine skips any board whose `rank` is not lower.

use super::board::{Board, Colour, SIDE};
use super::runs::{Run, STEPS, on_board};
use crate::engine::shrink::{Candidates, Rank, halvings};

/// The passes that try every combination are only worth their cost up to this many stones.
const FEW_STONES: usize = 16;

/// Each pass lists boards to try in place of the given one. The passes that remove most come first.
const PASSES: [fn(&Board) -> Vec<Board>; 8] = [
    keep_one_run,
    clear_blocks,
    clear_runs,
    clear_stones,
    swap_colours_or_move,
    clear_pairs_or_join_runs,
    try_lone_runs,
    make_runs_black,
];

pub(super) fn simpler(board: &Board, pass: usize) -> Option<Candidates<'static, Board>> {
    Some(Candidates::from_steps(PASSES.get(pass)?(board), |&board| Some(board)))
}

pub(super) fn rank(board: &Board) -> Rank {
    Rank {
        illegal: !board.is_legal(),
        irregularities: 0,
        size: board.stone_count(),
        clutter: board.count(Colour::White),
        distance: board.stones().map(|(row, column, _)| row * SIDE + column).sum(),
    }
}

/// The board with only the stones whose row and column `keeps` accepts.
fn keeping(board: &Board, keeps: impl Fn(usize, usize) -> bool) -> Board {
    board.moved(|row, column| keeps(row, column).then_some((row, column)))
}

/// Most failures need only one long run, and perhaps the stones in line with it. This pass also
/// tries the empty board, and each colour alone.
fn keep_one_run(board: &Board) -> Vec<Board> {
    let mut boards = vec![Board::EMPTY];
    // Keep the run alone, then with one more point at each end, then with its whole line.
    for reach in [0, 1, SIDE as i32] {
        for run in board.runs_of_at_least(5) {
            let line = run.extended(reach);
            boards.push(keeping(board, |row, column| line.points().any(|on| on == (row, column))));
        }
    }
    for colour in Colour::BOTH {
        boards.push(keeping(board, |row, column| board.stone(row, column) == Some(colour)));
    }
    boards
}

/// Clears bands of rows and of columns, and then square blocks.
fn clear_blocks(board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for side in [10, 5] {
        for band in 0..SIDE.div_ceil(side) {
            boards.push(keeping(board, |row, _| row / side != band));
            boards.push(keeping(board, |_, column| column / side != band));
        }
    }
    for side in [5, 3] {
        let across = SIDE.div_ceil(side);
        for block in 0..across * across {
            boards.push(keeping(board, |row, column| row / side * across + column / side != block));
        }
    }
    boards
}

/// Clears a whole run, or a part at either end. Taking one stone at a time is not enough, because
/// that can turn an overline into a second five.
fn clear_runs(board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for run in board.runs_of_at_least(4) {
        for length in halvings(run.length as usize) {
            let length = length as i32;
            for start in [run.start, run.at(run.length - length)] {
                boards.push(board.without(Run { start, length, ..run }));
            }
        }
    }
    boards
}

fn clear_stones(board: &Board) -> Vec<Board> {
    let cleared = |(row, column, _)| board.with_point((row as i32, column as i32), None);
    board.stones().map(cleared).collect()
}

/// Swaps the colours, and turns and shifts the stones towards the top left corner.
fn swap_colours_or_move(board: &Board) -> Vec<Board> {
    let mut boards = vec![board.with_colours_swapped()];
    for turned in (0..8).map(|number| board.symmetry(number)) {
        let (top, left) = empty_margins(&turned);
        boards.extend([(top, left), (top, 0), (0, left)].map(|by| shifted(&turned, by)));
    }
    let (top, left) = empty_margins(board);
    boards.extend(halvings(top).map(|up| shifted(board, (up, 0))));
    boards.extend(halvings(left).map(|leftward| shifted(board, (0, leftward))));
    boards.extend(halvings(top.min(left)).map(|both| shifted(board, (both, both))));
    // Removing a row or a column draws the stones together.
    for line in 0..SIDE {
        let closed_up = |index: usize| (index != line).then(|| index - usize::from(index > line));
        boards.push(board.moved(|row, column| Some((closed_up(row)?, column))));
        boards.push(board.moved(|row, column| Some((row, closed_up(column)?))));
    }
    boards
}

/// Counts the empty rows above the stones, and the empty columns to their left.
fn empty_margins(board: &Board) -> (usize, usize) {
    let least = |(top, left): (usize, usize), (row, column, _)| (top.min(row), left.min(column));
    board.stones().fold((SIDE, SIDE), least)
}

fn shifted(board: &Board, (up, left): (usize, usize)) -> Board {
    board.moved(|row, column| Some((row - up, column - left)))
}

/// Clears two stones at once, or moves a run so that it shares a stone with the rest.
fn clear_pairs_or_join_runs(board: &Board) -> Vec<Board> {
    if board.stone_count() > FEW_STONES {
        return Vec::new();
    }
    let mut boards: Vec<Board> = clear_stones(board).iter().flat_map(clear_stones).collect();
    // A run that starts or ends on another stone needs one stone fewer.
    for run in board.runs_of_at_least(5) {
        let rest = board.without(run);
        for (row, column, _) in rest.stones() {
            let through = Run { start: (row as i32, column as i32), ..run };
            let moved_runs = [0, 1 - run.length].map(|by| Run { start: through.at(by), ..run });
            boards.extend(moved_runs.map(|run| rest.with(run)));
        }
    }
    boards
}

/// Tries a lone five or six near each corner. A failure that was found amid other stones often
/// shows on a lone run too, in another place.
fn try_lone_runs(board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for length in (5..=6).filter(|&length| (length as usize) < board.stone_count()) {
        // These are the rows and columns at which a run can start and touch an edge.
        let places = [0, length - 1, SIDE as i32 - length, SIDE as i32 - 1];
        for start in places.into_iter().flat_map(|row| places.map(|column| (row, column))) {
            let runs = STEPS.map(|step| Run { start, step, length, colour: Colour::Black });
            let fitting = runs.into_iter().filter(|run| on_board(run.at(length - 1)).is_some());
            boards.extend(fitting.map(|run| Board::EMPTY.with(run)));
        }
    }
    boards
}

/// Turns one white run black, since a board with fewer white stones ranks as simpler.
fn make_runs_black(board: &Board) -> Vec<Board> {
    if board.stone_count() > FEW_STONES {
        return Vec::new();
    }
    let white_runs = board.runs_of_at_least(1).filter(|run| run.colour == Colour::White);
    white_runs.map(|run| board.with(Run { colour: Colour::Black, ..run })).collect()
}
