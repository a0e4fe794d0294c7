//! What the drawings show.

use super::{field, goban};
use crate::engine::picture::{Mark, Picture};
use crate::engine::problem::Problem;
use crate::engine::source::Mix;
use crate::grid::{cells::Grid, model::Grids};
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::minesweeper::problem::Minesweeper;
use crate::problems::omok::{answer::Response, problem::Omok};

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
    assert_eq!(
        Minesweeper::new(Domain::ANY).draw(&field("..*... ......"), None).to_string(),
        expected
    );
}

#[test]
fn the_marked_clicks_are_as_few_as_possible() {
    let problem = Minesweeper::new(Domain::ANY);
    let mix = Mix::new(&problem, 1, None);
    for board in (0..100).map(|index| mix.board(index).unwrap().1) {
        let cells = Minesweeper::new(Domain::ANY).draw(&board, None).cells;
        let clicks = cells.iter().filter(|cell| cell.mark == Some(Mark::Deciding)).count();
        assert_eq!(clicks, Minesweeper::reference(&board).total(), "{board:?}");
    }
}

#[test]
fn omok_shows_the_five_the_overlines_and_the_claim() {
    let picture = Omok::new(Domain::ANY).draw(
        &goban("XXXXXX .OOOOO"),
        Omok::claimed_point(Response::Winner { colour: 1, row: 1, column: 2 }),
    );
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

#[test]
fn users_symbols_line_up_and_stay_text() {
    let numbers = Grids::numbers(-5..=999).draw(&Grid::from_numbers([[-5, 999], [7, 0]]), None);
    assert_eq!(numbers.to_string(), "     1    2\n1   -5  999\n2    7    0\n");

    let letters = Grids::of(".<&").draw(&Grid::from_rows(["<&\x1b"]), None);
    assert!(!letters.to_string().contains('\x1b'));
    let svg = Picture::svg(&[("</text><script>".into(), letters)]).to_string();
    assert!(
        svg.contains(">&lt;</text>") && svg.contains(">&amp;</text>") && !svg.contains("<script"),
        "{svg}"
    );
}
