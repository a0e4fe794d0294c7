//! Each kind of shrink step, on a failure that no other kind can simplify.

use std::ops::ControlFlow;

use super::{field, goban};
use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::shrink::{Effort, Rank, Shrink, one_step_simpler};
use crate::problems::built_in::BuiltIn;
use crate::problems::built_in::Domain;
use crate::problems::minesweeper::{self, problem::Minesweeper};
use crate::problems::omok::{self, Colour, problem::Omok};

fn simpler<P: BuiltIn>(board: P::Board) -> Vec<P::Board> {
    one_step_simpler(&P::new(Domain::ANY), board).collect()
}

fn shrink<P: BuiltIn>(board: P::Board, mut fails: impl FnMut(&P::Board) -> bool) -> P::Board {
    let effort = Effort { cells: usize::MAX, deadline: None };
    let fails = |board: &_| ControlFlow::Continue(fails(board));
    crate::engine::shrink::shrink(&P::new(Domain::ANY), board, effort, fails).smallest
}

#[test]
fn minesweeper_steps() {
    for (what, from, to) in [
        ("crop to the middle", "**.** *.*** .**.* ***.* **.**", ".** **. **."),
        ("crop to the far corner", "***** ***** **.** ***.* **..*", ".** *.* ..*"),
        ("cut a row and a column", "*.**. **.** ..*.* **.*. .*..*", "*.*. **** ***. .*.*"),
        ("cut only columns", "*..**.*.", "*..*."),
        ("cut only rows", "* . . * * . * .", "* . . * ."),
        ("clear a block", "**** **** **** ****", "**** **** **.. **.."),
        ("clear a mine", "**** **** **** ****", "**** **** ***. ****"),
        ("pad with safe cells", "*.* .**", "*.* .** ..."),
        ("pad with mines", "*.* .**", "*.* .** ***"),
        ("turn", "...* .... ..** .***", "***. **.. .... *..."),
        ("slide up", "..... ..... *.*.* .**.. .....", "*.*.* .**.. ..... ..... ....."),
        ("slide left", "..*.. ...*. ..**. ..... ..*..", "*.... .*... **... ..... *...."),
        (
            "start afresh",
            "****** ****** ****** ****** ****** ******",
            "..... .*... ..... ....* .....",
        ),
        ("start afresh at the same size", "*... .... .... *...", ".... .... ..*. ...."),
        ("cut and toggle", "**** **** **** ****", "*** *.* ***"),
        (
            "merge two mines",
            "...... ...... ..*.*. ...... *..... .....*",
            "...... ...... ...... ...*.. *..... .....*",
        ),
        (
            "move a mine",
            "*..... ...... ...*.. ...... *..... .....*",
            "*..... ..*... ...... ...... *..... .....*",
        ),
    ] {
        assert!(simpler::<Minesweeper>(field(from)).contains(&field(to)), "{what}");
    }
}

#[test]
fn omok_steps() {
    for (what, from, to) in [
        ("clear", "XOXO OXOX", ""),
        ("keep one run", "OXXXXXO.X XOXOXOXO", ".XXXXX"),
        ("keep a run and its ends", "OXXXXXO.X XOXOXOXO", "OXXXXXO"),
        ("keep a run's line", "OXXXXXO.X.X.O XOXOXOXO", "OXXXXXO.X.X.O"),
        ("keep one colour", "XOXO OXOX", "X.X. .X.X"),
        ("clear a band of rows", "XO . . . . XO.......OXO . . . . XOX", "XO . . . . . . . . . XOX"),
        ("clear a band of columns", "XO...X.O..XO . . . . . .....OX", "XO........XO"),
        ("clear a block", "XO.X . . XO.OX ...XO ...OOX", "XO.X . . XO"),
        ("clear only that block", "XO.XOX . . XOX", "XO . . XOX"),
        ("clear a whole run", "X..O .XXXXXXXO O..O", "X..O ........O O..O"),
        ("clear half a run", "X..O .XXXXXXXO O..O.O.O", "X..O .XXX....O O..O.O.O"),
        ("clear a stone", "XOXO OXOX", "XOXO OX.X"),
        ("clear two stones", "XOXO OXOX", ".OXO OXO."),
        ("swap colours", "OXO OOX", "XOX XXO"),
        ("blacken a run", "XOOXXO", "XXXXXO"),
        ("move to the corner", ". . ...XOX ....X", "XOX .X"),
        ("move halfway up", ". . . . .XOX ..X", ". . .XOX ..X"),
        ("move halfway left", ". ....XOX .....X", ". ..XOX ...X"),
        ("move along a diagonal", ". . . . ....XOX .....X", ". . ..XOX ...X"),
        ("turn", "X X O X", "XXOX"),
        ("close a row", "XOX . XXO", "XOX XXO"),
        ("close a column", "X.XO X.OX", "XXO XOX"),
        ("make runs share a stone", "X X X X X X . ...XXXXX", "XXXXX X X X X X"),
        ("start afresh", "XOXOXOX", "....X ...X ..X .X X"),
        ("start afresh at the far edge", "XOXOXOX", ".............XXXXXX"),
    ] {
        assert!(simpler::<Omok>(goban(from)).contains(&goban(to)), "{what}");
    }
}

/// Every candidate can cost a run of the user's program.
#[test]
fn no_pass_offers_more_candidates_than_can_be_run() {
    fn counts<P: BuiltIn>(board: P::Board) -> Vec<usize> {
        let problem = P::new(Domain::ANY);
        (0..).map_while(|pass| Some(problem.simpler(&board, pass)?.count)).collect()
    }
    let stripes = omok::Board::from_fn(|row, column| Some(Colour::BOTH[(row + column / 2) % 2]));
    assert!(counts::<Omok>(stripes).iter().all(|&count| count < 400));
    assert!(
        counts::<Minesweeper>(field("*.*.* .*.*. *.*.* .*.*. *.*.*"))
            .iter()
            .all(|&count| count < 600)
    );
    let large = counts::<Minesweeper>(minesweeper::Board::from_fn(200, 200, |_, _| true));
    assert!(large.iter().sum::<usize>() < 20_000, "{large:?}");
}

#[test]
fn ranks_order_legality_size_clutter_and_distance() {
    let fields = Minesweeper::new(Domain::ANY);
    let gobans = Omok::new(Domain::ANY);
    assert_eq!(
        fields.rank(&field("..* *..")),
        Rank { illegal: true, irregularities: 0, size: 6, clutter: 2, distance: 5 }
    );
    assert_eq!(
        gobans.rank(&goban("..X .OX")),
        Rank { illegal: false, irregularities: 0, size: 3, clutter: 1, distance: 43 }
    );
    assert_eq!((fields.cells(&field("..* *..")), gobans.cells(&goban(""))), (6, 361));
}

#[test]
fn a_legal_input_stays_legal_and_an_illegal_one_becomes_so() {
    let five_and_six = goban("XXXXX . OOOOOO");
    assert!(simpler::<Omok>(five_and_six).iter().all(Omok::is_legal));
    assert!(simpler::<Minesweeper>(field("*.. .*. ..*")).iter().all(Minesweeper::is_legal));
    let has_two_mines = |board: &minesweeper::Board| board.mine_count() >= 2;
    assert_eq!(shrink::<Minesweeper>(field("*.....*"), has_two_mines), field("** .."));
}

#[test]
fn many_openings_are_packed_closely_on_a_small_budget() {
    let mut rng = Seeded::new(1);
    let noisy = minesweeper::Board::from_fn(90, 90, |_, _| rng.below(5) == 0);
    let fails = |board: &_| Minesweeper::solve(board).openings >= 64;
    assert!(fails(&noisy));
    let effort = Effort { cells: 600_000, deadline: None };
    let shrunk =
        crate::engine::shrink::shrink(&Minesweeper::new(Domain::JUDGE), noisy, effort, |board| {
            ControlFlow::Continue(fails(board))
        });
    assert_eq!(shrunk.smallest.width(), 29);
}

#[test]
fn large_boards_shrink_in_few_tests() {
    let mut tests = 0;
    let noisy = minesweeper::Board::from_fn(70, 70, |row, column| (row * row + column) % 3 == 0);
    let shrunk = shrink::<Minesweeper>(noisy, |board| {
        tests += 1;
        Minesweeper::solve(board).openings >= 1 && board.mine_count() >= 1
            || board.mine_count() >= 40
    });
    assert!(shrunk.width() <= 7 && tests < 1500, "{tests} tests gave {:?}", shrunk);

    let mut tests = 0;
    let stripes = omok::Board::from_fn(|row, column| Some(Colour::BOTH[(row + column / 2) % 2]));
    let shrunk = shrink::<Omok>(stripes, |board| {
        tests += 1;
        board.stone(9, 9).is_some() && board.stone(18, 3).is_some()
    });
    assert!(
        Omok::new(Domain::ANY).rank(&shrunk).size == 2 && tests < 200,
        "{tests} tests gave {:?}",
        shrunk
    );
}
