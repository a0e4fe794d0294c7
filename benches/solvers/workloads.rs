//! The boards that are timed.

use gridfuzz::minesweeper;
use gridfuzz::omok::{self, Colour, SIDE};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// At 10% mines.
pub const SIDES: [usize; 4] = [10, 30, 100, 300];
/// In percent, at 300x300.
pub const DENSITIES: [u32; 6] = [0, 1, 5, 10, 20, 50];
pub const HUGE_SIDE: usize = 3000;
pub const OMOK: [(&str, f64); 3] =
    [("omok empty", 0.0), ("omok half full", 0.5), ("omok full", 1.0)];

type Pattern = fn(usize, usize) -> bool;

/// Where the mines are. The last three came from a search over tiles of up to 8x8 for the least
/// lead over the peer.
pub const SHAPES: [(&str, Pattern); 6] = [
    // One path, as long as can be.
    ("serpentine", |row, column| {
        row % 4 == 3 && if row % 8 == 3 { column < 297 } else { column > 9 }
    }),
    // The most holes.
    ("islands", |row, column| tiled(&["*...", "....", "....", "...."], row, column)),
    // The most openings.
    ("pockets", |row, column| tiled(&["****", "*...", "*...", "*..."], row, column)),
    ("lace", |row, column| tiled(&["....", "..*.", "*...", "...."], row, column)),
    ("crumbs", |row, column| {
        tiled(&["....", "..*.", "..*.", "****", "****", ".*..", ".*.."], row, column)
    }),
    ("vaults", |row, column| {
        let (wall, room) = ("********", "...*****");
        tiled(&[room, room, room, wall, wall, wall, wall, wall], row, column)
    }),
];

/// A corner is cleared around one mine, so that `bitboard` cannot take its shortcut for no holes.
fn tiled(tile: &[&str], row: usize, column: usize) -> bool {
    if row.max(column) < 24 {
        return (row, column) == (14, 14);
    }
    tile[row % tile.len()].as_bytes()[column % tile[0].len()] == b'*'
}

enum Mines {
    Percent(u32),
    Shape(Pattern),
}

pub struct Field {
    pub name: String,
    pub side: usize,
    mines: Mines,
}

pub fn noise_name(side: usize, percent: u32) -> String {
    format!("minesweeper {side}x{side} {percent}%")
}

pub fn shape_name(shape: &str) -> String {
    format!("minesweeper 300x300 {shape}")
}

pub fn minesweeper() -> Vec<Field> {
    let noise = |side, percent| Field {
        name: noise_name(side, percent),
        side,
        mines: Mines::Percent(percent),
    };
    let smaller = SIDES.into_iter().filter(|&side| side < 300).map(|side| noise(side, 10));
    let shapes = SHAPES.map(|(name, pattern)| Field {
        name: shape_name(name),
        side: 300,
        mines: Mines::Shape(pattern),
    });
    smaller
        .chain(DENSITIES.map(|percent| noise(300, percent)))
        .chain(shapes)
        .chain([noise(HUGE_SIDE, 10)])
        .collect()
}

impl Field {
    pub fn boards(&self) -> Vec<minesweeper::Board> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let board = |turn: usize| {
            minesweeper::Board::from_fn(self.side, self.side, |row, column| match self.mines {
                Mines::Percent(percent) => rng.random_ratio(percent, 100),
                Mines::Shape(is_mine) => is_mine(row + turn / 8, column + turn % 8),
            })
        };
        let count = match self.side {
            ..100 => 1024,
            100..=300 => 64,
            _ => 4,
        };
        (0..count).map(board).collect()
    }
}

/// Boards with no winner, which every solver must search to the end.
pub fn omok_boards(fill: f64) -> Vec<omok::Board> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let board = |_| {
        let mut stone = || {
            rng.random_bool(fill).then(|| if rng.random() { Colour::Black } else { Colour::White })
        };
        let mut stones = [[(); SIDE]; SIDE].map(|row| row.map(|()| stone()));
        loop {
            let board = omok::Board::from_fn(|row, column| stones[row][column]);
            let Some(&five) = omok::solve(&board).as_slice().first() else { return board };
            // Flipping one stone could make a five across it, back and forth for ever.
            let (down, right) = [(0, 1), (1, 0), (1, 1), (-1, 1)][five.direction as usize];
            for step in 0..5 {
                stones[five.row.strict_add_signed(step * down)]
                    [five.column.strict_add_signed(step * right)] = stone();
            }
        }
    };
    (0..1024).map(board).collect()
}
