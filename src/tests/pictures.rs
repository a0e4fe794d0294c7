//! What the drawings show.

use super::{field, goban};
use crate::harness::mix::Mix;
use crate::minesweeper::Minesweeper;
use crate::omok::{Omok, Verdict};
use crate::picture::{Mark, Picture};
use crate::problem::{Problem, Scope};

#[test]
fn minesweeper_shows_counts_openings_and_clicks() {
    let expected = "   1  2  3  4  5  6
1 [a] 1  *  1 [b] b
2  a  1 [1] 1  b  b
[ ] click   * mine   1-8 mines nearby   a-z zeros, a letter for each opening
3 clicks: 2 openings and 1 isolated cell.
Openings: (1,1) (1,5)
Isolated: (2,3)
";
    assert_eq!(Minesweeper::draw(&field("..*... ......"), None).to_string(), expected);
}

#[test]
fn the_marked_clicks_are_as_few_as_possible() {
    let mix = Mix::<Minesweeper>::new(1, Scope::Any, None);
    for board in (0..100).map(|index| mix.nth(index).1) {
        let cells = Minesweeper::draw(&board, None).cells;
        let clicks = cells.iter().filter(|cell| cell.mark == Some(Mark::Deciding)).count();
        assert_eq!(clicks, Minesweeper::reference(&board).total(), "{board:?}");
    }
}

#[test]
fn omok_shows_the_five_the_overlines_and_the_claim() {
    let picture =
        Omok::draw(&goban("XXXXXX .OOOOO"), Some(Verdict::Winner { colour: 1, row: 1, column: 2 }));
    let text = picture.to_string();
    assert!(
        text.contains("\n 1 (X)<X>(X)(X)(X)(X) . ") && text.contains("\n 2  . [O][O][O][O][O] . "),
        "{text}"
    );
    assert!(text.ends_with("The five: white from (2,2) right.\nAn overline does not win: 6 black stones, (1,1) to (1,6).\n"));
    assert!(!text.contains('\x1b') && format!("{picture:#}").contains('\x1b'));

    let svg = Picture::svg(&[("title".into(), picture)]).to_string();
    let counts = ["dark", "light", "deciding", "decoy", "claimed"]
        .map(|class| svg.matches(&format!("class=\"{class}\"")).count());
    assert_eq!(counts, [6, 5, 5, 5, 1]);
}
