//! Each kind of shrink step, on a failure that no other kind can simplify.

use super::{field, goban};
use crate::minesweeper::{self, Minesweeper};
use crate::omok::{self, Colour, Omok};
use crate::problem::Problem;
use crate::shrink::{Effort, Rank, Shrink, shrink, simpler};

fn is_one_step<B: Shrink + Eq + 'static>(from: &B, to: &B) -> bool {
    simpler(from).any(|next| next == *to)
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
        assert!(is_one_step(&field(from), &field(to)), "{what}");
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
        assert!(is_one_step(&goban(from), &goban(to)), "{what}");
    }
}

/// For each pass, how many candidates it offers, and their ranks added up.
fn offers<B: Shrink>(board: &B) -> Vec<(usize, usize)> {
    let weight = |step| {
        let Rank { size, clutter, distance, .. } = board.apply(step).rank();
        size + clutter + distance
    };
    let offer = |steps: Vec<_>| (steps.len(), steps.into_iter().map(weight).sum());
    (0..B::PASSES).map(|pass| offer(board.steps(pass))).collect()
}

/// Every candidate can cost a run of the user's program, so this records what each pass offers on
/// both sides of its thresholds. After a deliberate change, see `cargo power` and record it anew.
#[test]
fn the_passes_offer_what_they_did_when_last_measured() {
    let fields =
        [".*... ..... ..... ..... ....*", "*.*..*. ....... .*..*.. ...*... *.....*", "*** *** ***"];
    let gobans = [
        "X.XXXXX",
        ". .OOOOOOX ...X.O ...X ...X ...X..O.O ...X . . . . .................X",
        "XOXOXOXOXOXOXOXOX",
    ];
    let mut record = Vec::from(fields.map(|rows| offers(&field(rows))));
    record.extend(gobans.map(|rows| offers(&goban(rows))));
    let large = minesweeper::Board::from_fn(200, 200, |_, _| true);
    let counts =
        Vec::from_iter((0..minesweeper::Board::PASSES).map(|pass| large.steps(pass).len()));
    let lines = record.iter().map(|offers| format!("{offers:?}\n"));
    assert_eq!(format!("{}{counts:?}\n", lines.collect::<String>()), include_str!("shrinking.txt"));
}

#[test]
fn ranks_order_legality_size_clutter_and_distance() {
    assert_eq!(field("..* *..").rank(), Rank { illegal: true, size: 6, clutter: 2, distance: 5 });
    assert_eq!(goban("..X .OX").rank(), Rank { illegal: false, size: 3, clutter: 1, distance: 43 });
    assert_eq!((field("..* *..").cells(), goban("").cells()), (6, 361));
}

#[test]
fn a_legal_input_stays_legal_and_an_illegal_one_becomes_so() {
    let five_and_six = goban("XXXXX . OOOOOO");
    assert!(simpler(&five_and_six).all(|board| Omok::is_legal(&board)));
    assert!(simpler(&field("*.. .*. ..*")).all(|board| Minesweeper::is_legal(&board)));
    let has_two_mines = |board: &minesweeper::Board| board.mine_count() >= 2;
    assert_eq!(shrink(field("*.....*"), Effort::default(), has_two_mines).smallest, field("** .."));
}

#[test]
fn large_boards_shrink_in_few_tests() {
    let mut tests = 0;
    let noisy = minesweeper::Board::from_fn(70, 70, |row, column| (row * row + column) % 3 == 0);
    let shrunk = shrink(noisy, Effort::default(), |board| {
        tests += 1;
        Minesweeper::solve(board).openings >= 1 && board.mine_count() >= 1
            || board.mine_count() >= 40
    });
    assert!(
        shrunk.smallest.cells() <= 49 && tests < 1500,
        "{tests} tests gave {:?}",
        shrunk.smallest
    );

    let mut tests = 0;
    let stripes = omok::Board::from_fn(|row, column| Some(Colour::BOTH[(row + column / 2) % 2]));
    let shrunk = shrink(stripes, Effort::default(), |board| {
        tests += 1;
        board.stone(9, 9).is_some() && board.stone(18, 3).is_some()
    });
    assert!(
        shrunk.smallest.rank().size == 2 && tests < 200,
        "{tests} tests gave {:?}",
        shrunk.smallest
    );
}
