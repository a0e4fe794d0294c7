//! Minesweeper's *shapes*: generators that each make one kind of board. A search uses each shape as
//! often as its weight says, and takes the values of its `entropy.variant` in turn.
//!
//! A *zero* is a safe cell with no mine beside it, and an *opening* is a connected region of zeros.
//! The structured shapes start from a board full of mines, choose where the zeros should be, and
//! clear the 3x3 block around each. Paths of zeros that are four cells apart then stay separate.
//!
//! Stored fuzzer inputs are replayed through these functions, so the order in which they ask for
//! choices must not change.

use super::board::{Board, JUDGE_SIDE};
use crate::canvas::Size;
use crate::canvas::patterns::depth;
use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::picture::Point;
use crate::problems::built_in::{Domain, Shape};

pub(super) const SHAPES: &[Shape<Board>] = &[
    Shape {
        name: "tiny",
        about: "sides of 1 to 4: empty, full, or cell by cell",
        weight: 5,
        generate: tiny,
    },
    Shape {
        name: "few-mines",
        about: "an open board with up to six mines, often at its edges",
        weight: 3,
        generate: few_mines,
    },
    Shape {
        name: "pockets",
        about: "small openings close together in a field of mines",
        weight: 3,
        generate: pockets,
    },
    Shape {
        name: "noise",
        about: "random mines at any density from none to all",
        weight: 5,
        generate: noise,
    },
    Shape {
        name: "diagonals",
        about: "openings that hold together only at the corners of cells",
        weight: 2,
        generate: diagonals,
    },
    Shape {
        name: "corridors",
        about: "serpentines, combs and mazes one zero wide",
        weight: 2,
        generate: corridors,
    },
    Shape {
        name: "rings",
        about: "openings inside openings, some of them cut",
        weight: 1,
        generate: rings,
    },
    Shape {
        name: "spiral",
        about: "one long opening wound around itself",
        weight: 1,
        generate: spiral,
    },
    Shape {
        name: "tiles",
        about: "a small pattern repeated: lattices, stripes and checks",
        weight: 1,
        generate: tiles,
    },
    Shape {
        name: "word-edges",
        about: "sides at and beside 32 and the multiples of 64",
        weight: 3,
        generate: word_edges,
    },
    Shape {
        name: "largest",
        about: "300x300 at the extremes of mines, answer, path length and queue length",
        weight: 3,
        generate: largest,
    },
    Shape {
        name: "uniform",
        about: "any size and any share of mines, at random; only with --shape",
        weight: 0,
        generate: uniform,
    },
    Shape {
        name: "costly",
        about: "`largest`, and more that only slow a program down; only with --shape",
        weight: 0,
        generate: costly,
    },
];

/// Makes the smallest change: one random cell gains or loses its mine.
pub(super) fn edit(board: &mut Board, entropy: &mut dyn Entropy) {
    board.toggle(entropy.below(board.height()), entropy.below(board.width()));
}

fn tiny(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    // The 16 variants are four widths times four fillings: no mines, all, a quarter and a half.
    let variant = entropy.variant(16);
    let (height, width) = size_with_width(entropy, domain, 1 + variant % 4, 4);
    // Each of the low 16 bits is one cell of a 4x4 board.
    let mines = match variant / 4 {
        0 => 0,
        1 => usize::MAX,
        2 => entropy.below(1 << 16) & entropy.below(1 << 16),
        _ => entropy.below(1 << 16),
    };
    Board::from_fn(height, width, |row, column| mines >> (row % 4 * 4 + column % 4) & 1 == 1)
}

fn few_mines(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let (height, width) = random_size(entropy, domain, 3);
    let mut board = Board::empty(height, width);
    for _ in 0..entropy.variant(7) {
        board.set(entropy.near_ends(height), entropy.near_ends(width), true);
    }
    board
}

fn pockets(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let (height, width) = random_size(entropy, domain, 3);
    let mut board = all_mines((height, width));
    let mut row = entropy.near_ends(height);
    let mut column = entropy.near_ends(width);
    for _ in 0..entropy.between(1, 12) {
        make_zero(&mut board, row, column);
        // The next zero is up to three rows and three columns away.
        row = (row + entropy.below(7)).saturating_sub(3).min(height - 1);
        column = (column + entropy.below(7)).saturating_sub(3).min(width - 1);
    }
    turn_and_damage(board, entropy)
}

fn noise(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    // The chance of a mine is out of 256. Openings are most intricate at about 10% mines, and
    // almost gone at 40%, so most of the choices lie below that.
    let chance = match entropy.variant(5) {
        0 => entropy.between(0, 16),
        1 | 2 => entropy.between(16, 44),
        3 => entropy.between(44, 100),
        _ => entropy.between(100, 256),
    };
    random_mines(random_size(entropy, domain, 4), chance, &mut entropy.fork())
}

fn diagonals(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let size = random_size(entropy, domain, 4);
    let period = entropy.between(6, 12);
    let phase = entropy.below(12);
    let zigzag_height = entropy.between(1, 6);
    let board = match entropy.variant(3) {
        // Parallel diagonals.
        0 => with_zeros(size, |row, column| (row + column + phase).is_multiple_of(period)),
        // Zigzags.
        1 => with_zeros(size, |row, column| {
            let zigzag = (column % (2 * zigzag_height)).abs_diff(zigzag_height);
            (row + phase + zigzag).is_multiple_of(period)
        }),
        // Diagonals that cross.
        _ => with_zeros(size, |row, column| {
            (row + column + phase).is_multiple_of(period)
                || (row + size.1 - column).is_multiple_of(period)
        }),
    };
    turn_and_damage(board, entropy)
}

fn corridors(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let size = random_size(entropy, domain, 5);
    let board = match entropy.variant(3) {
        0 => serpentine(size),
        // A comb, whose teeth join only in the last row.
        1 => with_zeros(size, |row, column| column % 4 == 0 || row == size.0 - 1),
        _ => maze(size, entropy.between(90, 200), &mut entropy.fork()),
    };
    turn_and_damage(board, entropy)
}

fn rings(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let size = random_size(entropy, domain, 5);
    let period = entropy.between(4, 6);
    let phase = entropy.below(4);
    let board =
        with_zeros(size, |row, column| (depth(size, row, column) + phase).is_multiple_of(period));
    turn_and_damage(board, entropy)
}

fn spiral(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    turn_and_damage(spiral_path(random_size(entropy, domain, 9)), entropy)
}

fn tiles(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let (height, width) = random_size(entropy, domain, 4);
    let mut tile = Board::empty(entropy.between(1, 6), entropy.between(1, 6));
    for _ in 0..entropy.between(1, 3) {
        edit(&mut tile, entropy);
    }
    let is_inverted = entropy.one_in(4);
    Board::from_fn(height, width, |row, column| {
        tile.is_mine(row % tile.height(), column % tile.width()) != is_inverted
    })
}

/// Sides near the width of a machine word or a multiple of it, where bit-packed solvers go wrong.
fn word_edges(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    // A side that is listed more than once is tried more often.
    const SIDES: [usize; 18] =
        [64, 65, 63, 32, 33, 128, 64, 129, 31, 127, 66, 256, 64, 65, 192, 257, 32, 255];
    let side = SIDES[entropy.variant(SIDES.len())];
    let size = size_with_width(entropy, domain, side, 40);
    match entropy.below(6) {
        0 => turn_and_damage(Board::empty(size.0, size.1), entropy),
        1 => turn_and_damage(maze(size, 150, &mut entropy.fork()), entropy),
        _ => random_mines(size, entropy.between(6, 50), &mut entropy.fork()),
    }
}

fn largest(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    extreme(entropy.variant(9), entropy, domain)
}

/// Like [`largest`], with two more variants. Adding them to `largest` would change the boards that
/// stored `Arbitrary` bytes stand for.
fn costly(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    extreme(entropy.variant(11), entropy, domain)
}

/// A board of the largest size that pushes one quantity to its limit, such as the number of clicks
/// or the length of a path. `variant` chooses which.
fn extreme(variant: usize, entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let side = *domain.sides_up_to(JUDGE_SIDE).end();
    let size = (side, side);
    let lattice = |is_mine: fn(usize, usize) -> bool| Board::from_fn(side, side, is_mine);
    match variant {
        0 => Board::empty(side, side),
        // This needs the most clicks: every safe cell touches one mine, so none is a zero.
        1 => lattice(|row, column| row % 3 == 1 && column % 3 == 1),
        // Walls of mines separate many small openings.
        2 => lattice(|row, column| row % 4 == 2 || column % 4 == 2),
        3 => random_mines(size, entropy.between(12, 85), &mut entropy.fork()),
        4 => serpentine(size).symmetry(entropy.below(8)),
        5 => all_mines(size),
        6 => random_mines(size, entropy.between(1, 8), &mut entropy.fork()),
        7 => h_tree(size),
        8 => spiral_path(size).symmetry(entropy.below(8)),
        // Every eighth cell is an opening of its own.
        9 => lattice(|row, column| matches!((row % 4, column % 4), (0, 2) | (2, 0))),
        _ => open_h_tree(side),
    }
}

fn uniform(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let sides = domain.sides_up_to(JUDGE_SIDE);
    let side = entropy.between(*sides.start(), *sides.end());
    let chance = entropy.below(1 << 16);
    let mut rng = entropy.fork();
    Board::from_fn(side, side, |_, _| rng.below(1 << 16) < chance)
}

/// Chooses a size. Most are small, because small boards are cheap and most mistakes show on them.
fn random_size(entropy: &mut dyn Entropy, domain: Domain, least: usize) -> Size {
    let most = match entropy.below(32) {
        0..12 => least + 5,
        12..24 => 24,
        24..31 => 72,
        _ => JUDGE_SIDE,
    };
    let side = entropy.between(least, most);
    size_with_width(entropy, domain, side, most)
}

/// Chooses a height for this width. The board is square, except that a lenient domain (one that
/// allows boards the judge would not send) sometimes gets a rectangle of up to `most_rows` rows.
/// Both sides are then clamped to the domain's limits.
fn size_with_width(
    entropy: &mut dyn Entropy,
    domain: Domain,
    width: usize,
    most_rows: usize,
) -> Size {
    let is_rectangle = domain.is_lenient && entropy.one_in(3);
    let height = if is_rectangle { entropy.between(1, most_rows) } else { width };
    let sides = domain.sides_up_to(JUDGE_SIDE);
    let clamp = |side: usize| side.clamp(*sides.start(), *sides.end());
    (clamp(height), clamp(width))
}

/// Rotates or reflects a regular pattern at random, and sometimes changes a few of its cells.
fn turn_and_damage(board: Board, entropy: &mut dyn Entropy) -> Board {
    let mut board = board.symmetry(entropy.below(8));
    for _ in 0..entropy.pick(&[0, 0, 1, 2, 6]) {
        edit(&mut board, entropy);
    }
    board
}

fn all_mines((height, width): Size) -> Board {
    Board::from_word_fn(height, width, |_, _| u64::MAX)
}

/// Each cell is a mine with probability `chance / 256`.
fn random_mines((height, width): Size, chance: usize, rng: &mut Seeded) -> Board {
    Board::from_word_fn(height, width, |_, _| rng.bits(chance))
}

/// Makes a cell a zero, by clearing it and its neighbours.
fn make_zero(board: &mut Board, row: usize, column: usize) {
    fill_around(board, (row, column), 1, false);
}

/// Sets every cell that is at most `reach` rows and columns from a point.
fn fill_around(board: &mut Board, (row, column): Point, reach: usize, is_mine: bool) {
    for row in row.saturating_sub(reach)..board.height().min(row + reach + 1) {
        for column in column.saturating_sub(reach)..board.width().min(column + reach + 1) {
            board.set(row, column, is_mine);
        }
    }
}

/// A board full of mines, except that each chosen cell and its neighbours are cleared.
fn with_zeros((height, width): Size, is_zero: impl Fn(usize, usize) -> bool) -> Board {
    let mut board = all_mines((height, width));
    // This board serves as a set of cells: its "mines" are the chosen zeros.
    let zeros = Board::from_fn(height, width, is_zero);
    for (row, column) in zeros.mines() {
        make_zero(&mut board, row, column);
    }
    board
}

/// One path that runs along every fourth row, and turns at the right and left edges in turn.
fn serpentine((height, width): Size) -> Board {
    with_zeros((height, width), |row, column| {
        let turning_column = if row % 8 < 4 { width - 1 } else { 0 };
        row % 4 == 0 || column == turning_column
    })
}

/// A maze whose junctions are four cells apart. Each passage between two junctions is open with
/// probability `chance / 256`.
fn maze(size: Size, chance: usize, rng: &mut Seeded) -> Board {
    let junctions = (size.0.div_ceil(4), size.1.div_ceil(4));
    // On these two boards, a "mine" marks a junction whose passage in that direction is open.
    let rightward = random_mines(junctions, chance, rng);
    let downward = random_mines(junctions, chance, rng);
    with_zeros(size, |row, column| match (row % 4, column % 4) {
        (0, 0) => true,
        (0, _) => rightward.is_mine(row / 4, column / 4),
        (_, 0) => downward.is_mine(row / 4, column / 4),
        _ => false,
    })
}

/// Draws rings within rings, but extends the top of each to the left side of the ring around it.
/// That joins them into one spiral.
fn spiral_path((height, width): Size) -> Board {
    with_zeros((height, width), |row, column| {
        let from_left = if row < column + 4 && 2 * row < height { column + 4 } else { column };
        row.min(from_left).min(height - 1 - row).min(width - 1 - column) % 4 == 0
    })
}

/// An H-tree is an H with a smaller H at each of its four tips, and so on. A path leads from the
/// top row to its centre, so a breadth-first flood reaches all 1,024 tips in the same step.
fn h_tree(size: Size) -> Board {
    // The row and the column of the tree's centre.
    const ROOT: usize = 128;
    // The bars of the Hs lie on rows and columns. Such a line's level is the number of times that 2
    // divides its index, and its bars are 2^level long. `along` is a position on the line.
    let on_bar = |level: u32, along: usize| {
        (3..=ROOT.ilog2()).contains(&level)
            && (along % (2 << level)).abs_diff(1 << level) <= 1 << (level - 1)
    };
    with_zeros(size, |row, column| {
        let in_tree =
            on_bar(row.trailing_zeros(), column) || on_bar(column.trailing_zeros() + 1, row);
        (in_tree && row.max(column) < 2 * ROOT) || (column == ROOT && row < ROOT)
    })
}

/// An H-tree with walls of mines, on an otherwise empty board. Its tips are open, and a
/// breadth-first flood leaves them all in the same step, so its queue stays long until the end.
fn open_h_tree(side: usize) -> Board {
    let middle = side / 2;
    let mut arm = side / 4;
    let mut path: Vec<_> = (0..=middle).map(|row| (row, middle)).collect();
    let mut tips = vec![(middle, middle)];
    while arm >= 8 {
        for (row, column) in std::mem::take(&mut tips) {
            path.extend((column - arm..column + arm).map(|column| (row, column)));
            for column in [column - arm, column + arm] {
                path.extend((row - arm..=row + arm).map(|row| (row, column)));
                tips.extend([(row - arm, column), (row + arm, column)]);
            }
        }
        arm /= 2;
    }
    // Mines in the top row make the tree's entrance the first zero, where a solver starts to flood.
    let mut board = Board::from_fn(side, side, |row, column| row == 0 && column < middle);
    // Cover the path with a wall five cells wide, hollow the wall out, and open it at the tips.
    for &point in &path {
        fill_around(&mut board, point, 2, true);
    }
    for &point in &path {
        fill_around(&mut board, point, 1, false);
    }
    for &tip in &tips {
        fill_around(&mut board, tip, 2, false);
    }
    board
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lattice_of_openings_has_one_in_every_eighth_cell() {
        let board = extreme(9, &mut Seeded::new(1), Domain::JUDGE);
        assert_eq!(crate::minesweeper::solve(&board).openings, 90_000 / 8);
    }

    #[test]
    fn long_paths_are_one_opening_each() {
        for draw in [serpentine, spiral_path, h_tree, |(side, _)| open_h_tree(side)] {
            assert_eq!(crate::minesweeper::solve(&draw((300, 300))).openings, 1);
        }
    }
}
