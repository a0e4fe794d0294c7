//! Omok's *shapes*: generators that each make one kind of board. A search uses each shape as often
//! as its weight says, and takes the values of its `entropy.variant` in turn.
//!
//! Most shapes are built around one *run*: a line of adjacent stones of one colour, often at an
//! edge. A run of exactly five wins, and an *overline* of six or more does not. A board is *legal*
//! if it has at most one five. A value that is repeated in `entropy.pick` is chosen more often.
//!
//! Stored fuzzer inputs are replayed through these functions, so the order in which they ask for
//! choices must not change.

use super::board::{Board, Colour, POINTS, SIDE};
use super::runs::{Point, Run, STEPS};
use crate::bits;
use crate::engine::entropy::{Entropy, Seeded};
use crate::problems::built_in::{Domain, Shape};

/// The index of the last row, and of the last column.
const LAST: i32 = SIDE as i32 - 1;

pub(super) const SHAPES: &[Shape<Board>] = &[
    Shape {
        name: "sparse",
        about: "an empty board, or up to eight stones",
        weight: 1,
        generate: sparse,
    },
    Shape {
        name: "lone-five",
        about: "one five, often at an edge",
        weight: 3,
        generate: lone_five,
    },
    Shape {
        name: "lone-run",
        about: "one run of any length from 4 to 19",
        weight: 3,
        generate: lone_run,
    },
    Shape {
        name: "corner",
        about: "a five that ends in a corner, or cuts across one",
        weight: 4,
        generate: corner,
    },
    Shape {
        name: "flanked",
        about: "a run with stones of either colour at and past its ends",
        weight: 3,
        generate: flanked,
    },
    Shape {
        name: "shared-line",
        about: "several runs and gaps on one line",
        weight: 3,
        generate: shared_line,
    },
    Shape {
        name: "crossing",
        about: "a five that another run crosses, meets or lies beside",
        weight: 3,
        generate: crossing,
    },
    Shape {
        name: "wrap",
        about: "a run that goes on at the opposite edge",
        weight: 3,
        generate: wrap,
    },
    Shape {
        name: "stray",
        about: "a run and a few stones elsewhere, often in line with it",
        weight: 2,
        generate: stray,
    },
    Shape {
        name: "near-misses",
        about: "many fours, overlines and broken fives, and perhaps one five",
        weight: 2,
        generate: near_misses,
    },
    Shape {
        name: "amid-noise",
        about: "a five amid random stones",
        weight: 3,
        generate: amid_noise,
    },
    Shape {
        name: "noise",
        about: "random stones at any density and any balance of colours",
        weight: 2,
        generate: noise,
    },
    Shape {
        name: "full",
        about: "no empty point: mixed, patterned or nearly all one colour",
        weight: 2,
        generate: full,
    },
    Shape {
        name: "uniform",
        about: "each point at random, until the board is legal; only with --shape",
        weight: 0,
        generate: uniform,
    },
];

/// Makes the smallest change: one random point gets a stone, or loses it.
pub(super) fn edit(board: &mut Board, entropy: &mut dyn Entropy) {
    board.set(entropy.below(SIDE), entropy.below(SIDE), any_stone(entropy));
}

/// Lays a run of about five stones over the board.
pub(super) fn stamp_a_run(board: Board, entropy: &mut dyn Entropy) -> Board {
    let length = entropy.pick(&[5, 5, 4, 6]);
    board.with(random_run(entropy, length))
}

/// A random board without a five, on which every solver must search to the end. Each point has a
/// stone with probability `fill / 256`.
pub(super) fn without_a_five(fill: usize, rng: &mut Seeded) -> Board {
    let mut board = random_stones(fill, 128, rng);
    loop {
        let Some(five) = board.fives().next() else { return board };
        board = board.with_point(five.at(rng.below(5) as i32), Some(five.colour.other()));
    }
}

fn sparse(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let stones = entropy.variant(3) * entropy.between(1, 4);
    let mut board = Board::EMPTY;
    for _ in 0..stones {
        board = board.with_point(point_near_edges(entropy), Some(entropy.pick(&Colour::BOTH)));
    }
    made_legal(board, None, entropy, domain)
}

fn lone_five(entropy: &mut dyn Entropy, _: Domain) -> Board {
    Board::EMPTY.with(random_run(entropy, 5))
}

fn lone_run(entropy: &mut dyn Entropy, _: Domain) -> Board {
    // Six is listed most often, because it is the overline that is most easily taken for a five.
    const LENGTHS: [i32; 21] =
        [6, 4, 7, 10, 6, 19, 8, 11, 6, 9, 12, 6, 13, 14, 7, 15, 6, 16, 17, 6, 18];
    let length = LENGTHS[entropy.variant(LENGTHS.len())];
    Board::EMPTY.with(random_run(entropy, length))
}

fn corner(entropy: &mut dyn Entropy, _: Domain) -> Board {
    // Three fives start in the top left corner, and the fourth cuts across it.
    const STARTS: [Point; 4] = [(0, 0), (0, 0), (0, 0), (4, 0)];
    // The 32 variants are all the combinations of direction, colour and corner. They are ordered so
    // that the first few already differ in all three.
    let variant = entropy.variant(32);
    let direction = (variant + variant / 4) % 4;
    let colour = Colour::BOTH[(variant / 16 + variant / 2) % 2];
    let five = Run { start: STARTS[direction], step: STEPS[direction], length: 5, colour };
    Board::EMPTY.with(five).symmetry(variant % 4)
}

fn flanked(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let length = entropy.pick(&[5, 5, 5, 4, 6]);
    // This many points past each end are sure to be on the board. With none, the run can touch an
    // edge.
    let room = entropy.pick(&[1, 1, 0, 2]);
    let run = random_run(entropy, length + 2 * room).extended(-room);
    let own = Some(run.colour);
    let other = Some(run.colour.other());
    let mut board = Board::EMPTY.with(run);
    for (next, beyond) in [(-1, -2), (length, length + 1)] {
        board = board.with_point(run.at(next), entropy.pick(&[other, other, None]));
        board = board.with_point(run.at(beyond), entropy.pick(&[None, own, own, other]));
    }
    made_legal(board, Some(run), entropy, domain)
}

fn shared_line(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let span = entropy.pick(&[19, 13, 16]);
    let line = random_run(entropy, span);
    let mut lengths: Vec<i32> = (0..5).map(|_| entropy.pick(&[6, 1, 2, 3, 4, 4, 6, 7])).collect();
    if !entropy.one_in(4) {
        lengths[entropy.below(2)] = 5;
    }
    let mut board = Board::EMPTY;
    let mut offset = 0;
    let mut colour = line.colour;
    for length in lengths {
        board = board.with(Run { start: line.at(offset), length, colour, ..line });
        let gap = entropy.pick(&[1, 1, 1, 0, 2]);
        if gap == 0 || entropy.one_in(6) {
            colour = colour.other();
        }
        offset += length + gap;
    }
    made_legal(board, None, entropy, domain)
}

fn crossing(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let five = random_run(entropy, 5);
    let mut board = Board::EMPTY;
    for _ in 0..entropy.pick(&[1, 1, 2, 3]) {
        let step = entropy.pick(&STEPS);
        let length = entropy.pick(&[6, 6, 6, 7, 4, 4, 3, 2]);
        let colour = if entropy.one_in(5) { five.colour.other() } else { five.colour };
        // The two runs meet at their first stones, at any of their ends, or anywhere.
        let (on_five, on_other) = match entropy.below(3) {
            0 => (0, 0),
            1 => (entropy.pick(&[0, 4]), entropy.pick(&[0, length - 1])),
            _ => (entropy.below(5) as i32, entropy.below(length as usize) as i32),
        };
        let mut start = five.at(on_five);
        // A parallel run would cover the five, so it is moved to lie beside it.
        if step == five.step {
            let side = entropy.pick(&[-1, 1]);
            start =
                if step == (1, 0) { (start.0, start.1 + side) } else { (start.0 + side, start.1) };
        }
        let other = Run { start, step, length, colour };
        board = board.with(Run { start: other.at(-on_other), ..other });
    }
    made_legal(board.with(five), Some(five), entropy, domain)
}

/// A run that leaves the board and continues at the opposite edge. A solver's indices can wrap in
/// two ways: in a flat array a row continues in the next row, and with a negative or modular index
/// it continues in the same row.
fn wrap(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    // The variant's low two bits choose the direction, the next reverses it, and the highest
    // chooses the way of wrapping.
    let variant = entropy.variant(16);
    let forward = STEPS[variant % 4];
    let colour = entropy.pick(&Colour::BOTH);
    let step = if variant & 4 == 0 { forward } else { (-forward.0, -forward.1) };
    let is_flat = variant & 8 == 0 && step.1 != 0;
    // How many of the stones lie before the edge, and how many after it.
    let (before_edge, after_edge) = entropy.pick(&[(5, 1), (5, 1), (5, 1), (4, 1), (3, 2), (1, 4)]);

    let edge = |step: i32| if step > 0 { LAST } else { 0 };
    // `exit` is the run's last point before the edge, and `along` is its position on that edge.
    let along = entropy.between(5, SIDE - 6) as i32;
    let leaves_sideways = is_flat || step.0 == 0 || (step.1 != 0 && entropy.one_in(2));
    let exit = if leaves_sideways { (along, edge(step.1)) } else { (edge(step.0), along) };
    let line = Run { start: exit, step, length: 1, colour };
    let mut board = Board::EMPTY;
    for offset in 1 - before_edge..=after_edge {
        let (row, column) = line.at(offset);
        let row = if is_flat { row + column.div_euclid(LAST + 1) } else { row };
        let wrapped = (row.rem_euclid(LAST + 1), column.rem_euclid(LAST + 1));
        board = board.with_point(wrapped, Some(colour));
    }
    made_legal(board, None, entropy, domain)
}

fn stray(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let length = entropy.pick(&[5, 5, 5, 4]);
    let run = random_run(entropy, length);
    let mut board = Board::EMPTY;
    for _ in 0..entropy.between(1, 4) {
        let point = match entropy.below(4) {
            // In line with the run, with a gap before it or after it.
            0 => run.at(-2 - entropy.below(6) as i32),
            1 => run.at(length + 1 + entropy.below(6) as i32),
            // Next to one of the run's stones.
            2 => {
                let start = run.at(entropy.below(5) as i32);
                let step = entropy.pick(&STEPS);
                Run { start, step, ..run }.at(entropy.pick(&[-1, 1]))
            }
            _ => point_near_edges(entropy),
        };
        let colour = if entropy.one_in(4) { run.colour.other() } else { run.colour };
        board = board.with_point(point, Some(colour));
    }
    made_legal(board.with(run), Some(run), entropy, domain)
}

fn near_misses(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let five = random_run(entropy, 5);
    let mut board = Board::EMPTY;
    for _ in 0..entropy.between(2, 24) {
        let length = entropy.pick(&[6, 4, 6, 5, 7, 10]);
        let decoy = random_run(entropy, length);
        board = board.with(decoy);
        if length == 5 || entropy.one_in(6) {
            let flaw = entropy.pick(&[None, Some(decoy.colour.other())]);
            board = board.with_point(decoy.at(entropy.below(5) as i32), flaw);
        }
    }
    let five = entropy.one_in(2).then_some(five);
    made_legal(five.map_or(board, |five| with_exact_five(board, five, None)), five, entropy, domain)
}

fn amid_noise(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    let five = random_run(entropy, 5);
    let board = random_stones(entropy.between(8, 230), 128, &mut entropy.fork());
    let ends = entropy.pick(&[None, Some(five.colour.other())]);
    made_legal(with_exact_five(board, five, ends), Some(five), entropy, domain)
}

fn noise(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    // Both the density of stones and the share of white ones are out of 256.
    let fill = 32 * entropy.variant(8) + entropy.between(1, 32);
    let white = entropy.pick(&[128, 128, 128, 64, 192, 0, 256]);
    made_legal(random_stones(fill, white, &mut entropy.fork()), None, entropy, domain)
}

fn full(entropy: &mut dyn Entropy, domain: Domain) -> Board {
    // The board is evenly mixed, nearly all one colour, or striped. Variants 0 to 2 add a five.
    let variant = entropy.variant(6);
    let board = match variant % 3 {
        0 => random_stones(256, 128, &mut entropy.fork()),
        1 => random_stones(256, entropy.pick(&[0, 256, 8, 248]), &mut entropy.fork()),
        _ => {
            let slope = entropy.below(4);
            let band = entropy.between(1, 6);
            let stripes = |row, column| Some(Colour::BOTH[(slope * row + column) / band % 2]);
            Board::from_fn(stripes).symmetry(entropy.below(8))
        }
    };
    let five = (variant < 3).then(|| random_run(entropy, 5));
    let board = five.map_or(board, |five| with_exact_five(board, five, Some(five.colour.other())));
    made_legal(board, five, entropy, domain)
}

fn uniform(entropy: &mut dyn Entropy, _: Domain) -> Board {
    let rng: &mut dyn Entropy = &mut entropy.fork();
    loop {
        let board = Board::from_fn(|_, _| any_stone(rng));
        if board.is_legal() {
            return board;
        }
    }
}

fn any_stone(entropy: &mut dyn Entropy) -> Option<Colour> {
    entropy.pick(&[None, Some(Colour::Black), Some(Colour::White)])
}

fn point_near_edges(entropy: &mut dyn Entropy) -> Point {
    (entropy.near_ends(SIDE) as i32, entropy.near_ends(SIDE) as i32)
}

/// A run of this length that fits on the board, and often touches an edge.
fn random_run(entropy: &mut dyn Entropy, length: i32) -> Run {
    let variant = entropy.variant(8);
    let step = STEPS[variant % 4];
    let colour = Colour::BOTH[variant / 4];
    // Chooses the start's row or column, given the step along that axis.
    let mut place = |step: i32| {
        let places = SIDE - ((length - 1) * step.abs()) as usize;
        let place =
            if entropy.one_in(3) { entropy.below(places) } else { entropy.near_ends(places) };
        if step < 0 { LAST - place as i32 } else { place as i32 }
    };
    Run { start: (place(step.0), place(step.1)), step, length, colour }
}

/// Lays a five over whatever is there. The point just past each end is set to `ends`, so that the
/// five does not become an overline.
fn with_exact_five(board: Board, five: Run, ends: Option<Colour>) -> Board {
    board.with(five).with_point(five.at(-1), ends).with_point(five.at(5), ends)
}

/// Each point has a stone with probability `fill / 256`, which is white with probability
/// `white / 256`.
fn random_stones(fill: usize, white: usize, rng: &mut Seeded) -> Board {
    let mut blacks = [0; 8];
    let mut whites = [0; 8];
    for word in 0..POINTS.div_ceil(64) {
        let stones = rng.bits(fill) & bits::lowest(POINTS - 64 * word);
        let is_white = rng.bits(white);
        blacks[word] = stones & !is_white;
        whites[word] = stones & is_white;
    }
    Board::from_bits(blacks, whites)
}

/// Makes a board legal, by breaking fives until at most one is left. The run `kept` is left whole
/// where possible. If the domain allows illegal boards, it sometimes leaves the board as it is.
pub(super) fn made_legal(
    mut board: Board,
    kept: Option<Run>,
    entropy: &mut dyn Entropy,
    domain: Domain,
) -> Board {
    /// Changing a stone's colour keeps the board as full as it was, but it can make new fives.
    /// After this many rounds stones are removed instead, which is sure to end.
    const RECOLOURING_ROUNDS: usize = 12;
    if domain.is_lenient && entropy.one_in(4) {
        return board;
    }
    let mut rng = entropy.fork();
    let spared = kept.map_or(Board::EMPTY, |run| Board::EMPTY.with(run.extended(1)));
    for round in 0.. {
        let mut fives: Vec<Run> = board.fives().collect();
        if fives.len() < 2 {
            break;
        }
        let is_kept =
            |five: &Run| kept.is_some_and(|run| (run.start, run.step) == (five.start, five.step));
        let survivor = fives.iter().position(is_kept).unwrap_or_else(|| rng.below(fives.len()));
        fives.swap_remove(survivor);
        for five in fives {
            // Start at a random stone, and take the first that is not needed for the kept run.
            let points = five.points().cycle().skip(rng.below(5)).take(5);
            let chosen = points.min_by_key(|&(row, column)| spared.stone(row, column).is_some());
            if let Some((row, column)) = chosen {
                board.set(row, column, (round < RECOLOURING_ROUNDS).then(|| five.colour.other()));
            }
        }
    }
    board
}
