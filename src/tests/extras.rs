//! What comes with a grid: it keeps its rules, follows the cells, reads back and shrinks.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::entropy::Seeded;
use crate::engine::problem::{MutationGoal, Problem};
use crate::engine::shrink::{Effort, Shrink, shrink};
use crate::engine::source::Mix;
use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::{Grid, Grids, Record};

type Point = (usize, usize);
type Rectangle = (usize, usize, usize, usize);
/// A description, and its rules said again by other means.
type Example = (Grids, fn(&Grid) -> bool);

fn small(grids: Grids) -> Grids {
    grids.rows(1..=6).columns(1..=6)
}

fn parse(text: &str) -> Grids {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

pub(super) fn cases(grids: &Grids, count: u64) -> Vec<Grid> {
    let mix = Mix::new(grids, 1, None);
    (0..count).map(|index| mix.board(index).unwrap().1).collect()
}

fn read(grids: &Grids, text: &str) -> Result<Vec<Grid>, String> {
    grids.read_all(&mut Lines::new(text.as_bytes())).map_err(|error| error.to_string())
}

fn panic_of<T>(run: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(run)).err().expect("no panic").downcast().unwrap()
}

fn robots() -> Grids {
    small(Grids::of(".#")).with_point("start", '.').with_word("moves", "UDLR", 0..=12)
}

fn queries() -> Grids {
    small(Grids::numbers(0..=9)).with_records("queries", Record::new().rectangle(), 1..=6)
}

fn dungeons() -> Grids {
    small(Grids::of(".#SE")).layers(1..=3).count('S', 1..=1).count('E', 1..=1)
}

/// The cells that the robot stands on, from its start on.
fn walk(grid: &Grid) -> Vec<Point> {
    let mut trail: Vec<Point> = vec![grid.extra("start")];
    for letter in grid.extra::<String>("moves").chars() {
        let (row, column) = trail[trail.len() - 1];
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)]["UDLR".find(letter).unwrap()];
        let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        trail.extend((grid.get(next.0, next.1) == Some('.')).then_some(next));
    }
    trail
}

fn sums(grid: &Grid) -> Vec<i64> {
    let sum = |(top, left, bottom, right): Rectangle| {
        let cells = grid
            .cells()
            .filter(|at| (top..=bottom).contains(&at.0) && (left..=right).contains(&at.1));
        cells.map(|(row, column)| grid.number(row, column)).sum()
    };
    grid.extra::<Vec<_>>("queries").into_iter().map(sum).collect()
}

fn examples() -> Vec<Example> {
    vec![
        (robots().with_number("k", "1..rows"), |grid| {
            let (row, column) = grid.extra("start");
            grid.at(row, column) == '.'
                && grid.extra::<String>("moves").len() <= 12
                && (1..=grid.height()).contains(&grid.extra("k"))
        }),
        (small(Grids::numbers(1..=99)).wall(-1).exactly_one_of(-3..=-2).weight(7, 50), |grid| {
            grid.find_all(-2).chain(grid.find_all(-3)).count() == 1 && grid.find(0).is_none()
        }),
        (parse("input grid\ncells packed . #\nsize 2").rows(1..=3), |grid| grid.width() == 2),
        (queries(), |grid| {
            let is_inside = |&(top, left, bottom, right): &Rectangle| {
                top <= bottom && left <= right && grid.get(bottom, right).is_some()
            };
            let queries: Vec<_> = grid.extra("queries");
            (1..=6).contains(&queries.len()) && queries.iter().all(is_inside)
        }),
        (dungeons(), |grid| {
            grid.layers().len() <= 3
                && ['S', 'E'].map(|end| grid.to_string().matches(end).count()) == [1, 1]
        }),
        (
            small(Grids::of(". ")).with_grid("costs", Grids::numbers(1..=999).count(7, 1..=1)),
            |grid| {
                let costs: Grid = grid.extra("costs");
                (costs.height(), costs.width()) == (grid.height(), grid.width())
                    && costs.find_all(7).count() == 1
            },
        ),
        (Grids::numbers(1..=50).square(1..=6).symmetric_matrix().diagonal(0), |grid| {
            grid.transposed() == *grid
                && grid
                    .cells()
                    .all(|(row, column)| (grid.number(row, column) == 0) == (row == column))
        }),
        (
            parse("input rows columns / grid\ncells spaced -1 2..rows\nsize 1..6\ncount 3 0..1"),
            |grid| {
                grid.to_numbers()
                    .concat()
                    .iter()
                    .all(|&value| (value == -1 || value > 1) && value <= grid.height() as i64)
            },
        ),
        (
            parse(
                "input side Q at D / grid / dice / shots\ncells spaced 0..2\nsize 2..6\nnumber Q 1..5\n\
                 point at from 1 on 1..2\nletter D N E S W\nword dice 1..4 spaced 1..6\n\
                 records shots Q r c way far\npoint r c from 1 on 0\nletter way L R\nnumber far 0..Q",
            ),
            |grid| {
                let (row, column) = grid.extra("at");
                let count = grid.extra("Q");
                let shots: Vec<(usize, usize, char, usize)> = grid.extra("shots");
                let is_fair = |&(row, column, way, far): &(usize, usize, char, usize)| {
                    grid.number(row - 1, column - 1) == 0 && "LR".contains(way) && far <= count
                };
                grid.number(row, column) > 0
                    && "NESW".contains(grid.extra::<char>("D"))
                    && grid.extra::<Vec<u8>>("dice").iter().all(|face| (1..=6).contains(face))
                    && shots.len() == count
                    && shots.iter().all(is_fair)
            },
        ),
    ]
}

/// Some cases of the mix, their mutants, and the shrink steps of one.
pub(super) fn with_mutants_and_steps(grids: &Grids) -> Vec<Grid> {
    let mut all = cases(grids, 60);
    let mut rng = Seeded::new(1);
    let aims = [
        MutationGoal::NewBranch,
        MutationGoal::MoreTime,
        MutationGoal::BothCosts,
        MutationGoal::Crossover,
    ];
    for index in 0..240 {
        let (case, other) = (&all[index % 60], &all[(index + 1) % 60]);
        all.extend(grids.mutate(case, other, aims[index / 60], &mut rng));
    }
    assert!(all.len() > 240, "{grids}{} cases", all.len());
    let case = all[3].clone();
    for offer in (0..).map_while(|pass| grids.simpler(&case, pass)) {
        all.extend((0..offer.count.min(25)).filter_map(offer.nth));
    }
    all
}

#[test]
fn shapes_mutants_and_shrink_steps_keep_every_rule() {
    for (grids, holds) in examples() {
        for case in &with_mutants_and_steps(&grids) {
            assert!(holds(case), "{grids}{case:?}");
            assert_eq!(grids.broken_rule(case), None, "{grids}{case:?}");
        }
    }
}

#[test]
fn a_description_prints_back_and_its_cases_read_back() {
    for (grids, _) in examples() {
        let parsed = parse(&grids.to_string());
        assert_eq!(parsed.to_string(), grids.to_string());
        assert_eq!(cases(&parsed, 20), cases(&grids, 20), "{grids}");
        for case in cases(&grids, 20) {
            let case = vec![case];
            assert_eq!(read(&grids, &grids.write(&case)), Ok(case));
        }
    }
    assert_eq!(
        robots().to_string(),
        "cases one\ninput rows columns / grid / start / #moves / moves\ncells packed . #\n\
         size 1..6\npoint start from 0 on .\nword moves 0..12 packed U D L R\n"
    );
}

#[test]
fn a_grid_that_was_saved_without_extras_gets_the_plainest() {
    let expected =
        Grid::from_rows(["#.", ".."]).with_extra("start", (0, 1)).with_extra("moves", "");
    assert_eq!(read(&robots(), "#.\n..\n"), Ok(vec![expected]));
}

#[test]
fn edge_values_are_generated() {
    let all = cases(&robots().with_number("k", -5..=1_000_000_000_000), 200);
    let has = |is_such: &dyn Fn(&Grid) -> bool| all.iter().any(is_such);
    for k in [-5, 0, 1_000_000_000_000_i64] {
        assert!(has(&|grid| grid.extra::<i64>("k") == k), "{k}");
    }
    for length in [0, 12] {
        assert!(has(&|grid| grid.extra::<String>("moves").len() == length), "{length}");
    }
    assert!(has(&|grid| grid.extra::<Point>("start") == (5, 5)));
    let stated = "input side Q / grid / q\ncells packed .\nsize 1..3\nnumber Q 1..9999\nrecords q Q a\nnumber a 1";
    let short = cases(&parse(stated), 11).into_iter().filter(|grid| grid.extra::<u32>("Q") < 100);
    assert!(short.count() > 7);
    let is_whole = |grid: &Grid| grid.extra::<Vec<Rectangle>>("queries").contains(&(0, 0, 5, 5));
    assert!(cases(&queries(), 200).iter().any(is_whole));
}

#[test]
fn extras_turn_with_the_grid() {
    let grid = Grid::from_rows(["ab", "cd", "ef"]).with_extra("start", (2, 0));
    assert_eq!(grid.turned(), Grid::from_rows(["eca", "fdb"]).with_extra("start", (0, 0)));
    assert_eq!(grid.mirrored(), Grid::from_rows(["ba", "dc", "fe"]).with_extra("start", (2, 1)));
    let arrows = Grids::of(".^v<>").normalized(Grid::from_rows(["^>"]));
    assert_eq!(arrows.turned(), Grid::from_rows([">", "v"]));
    for symmetry in 0..8 {
        for grid in cases(&robots(), 30) {
            assert_eq!(walk(&grid.transformed(symmetry)).len(), walk(&grid).len(), "{grid:?}");
        }
        for grid in cases(&queries(), 30) {
            assert_eq!(sums(&grid.transformed(symmetry)), sums(&grid), "{grid:?}");
        }
        for (grids, _) in examples().into_iter().skip(4).take(2) {
            let grid = cases(&grids, 4).remove(3);
            let turned = grid.transformed(symmetry);
            let layers: Vec<_> =
                grid.layers().iter().map(|layer| layer.transformed(symmetry)).collect();
            assert_eq!((turned.layers(), grids.broken_rule(&turned)), (layers, None));
        }
    }
}

/// The smallest case that shrinking finds, from the largest of the first few that fail.
fn shrunk(grids: &Grids, fails: fn(&Grid) -> bool) -> Grid {
    let failing = cases(grids, 60).into_iter().filter(fails).max_by_key(|case| grids.cells(case));
    let effort = Effort { cells: 12_000, deadline: None };
    shrink(grids, failing.unwrap(), effort, |case| ControlFlow::Continue(fails(case))).smallest
}

#[test]
fn extras_shrink_with_the_grid() {
    let robot = shrunk(&robots(), |grid| walk(grid).len() > 3);
    assert_eq!((robot.cells().count(), robot.extra::<String>("moves").len()), (2, 3), "{robot:?}");

    let query = shrunk(&queries(), |grid| sums(grid).iter().any(|&sum| sum > 0));
    assert_eq!(query, Grid::from_numbers([[1]]).with_extra("queries", vec![(0, 0, 0, 0)]));

    let costs = small(Grids::of(".#")).with_number("k", 0..=99).with_point("at", '#');
    let costly = shrunk(&costs.with_grid("costs", Grids::numbers(1..=999)), |grid| {
        let (row, column) = grid.extra("at");
        grid.extra::<Grid>("costs").number(row, column) > 500 && grid.extra::<u8>("k") > 6
    });
    assert_eq!(format!("{costly:?}"), "\n#\nk = 7\nat = (0, 0)\ncosts =\n501\n");

    let dungeon = shrunk(&dungeons(), |grid| grid.find('S').is_none());
    assert_eq!(dungeon.to_string(), "E\n\nS\n");
}

#[test]
fn a_case_is_drawn_and_written_as_rust() {
    let grids = robots().with_number("k", 0..=9).with_grid("costs", Grids::numbers(1..=99));
    let grids =
        grids.with_records("shots", Record::new().point("r", "c").letter("way", "LR"), 0..=2);
    let grid = read(&grids, "1 2\n#.\n7 42\n0 1 3\n2\nUL\n1\n0 0 R\n").unwrap().remove(0);
    assert_eq!(grids.summary(&grid), "1x2, k = 3, moves of 2 letters, shots of 1 record");
    assert_eq!(
        grids.draw(&grid, None).to_string(),
        "   1  2\n1  # [.]\n[ ] a point that the input names\n\
         start is in row 1 and column 2, which is (0, 1) from 0\nmoves = \"UL\"\n\
         shots (r c way, from 0):\n  0 0 R\ncosts:\n    1   2\n1   7  42\n"
    );
    let by_hand = Grid::from_rows(["#."])
        .with_extra("start", (0, 1))
        .with_extra("k", 3)
        .with_extra("moves", "UL")
        .with_extra("shots", vec![(0, 0, 'R')])
        .with_extra("costs", Grid::from_numbers([[7, 42]]));
    assert_eq!(grid, by_hand);
    assert_eq!(
        grid.literal().replace("\n        ", ""),
        "gridfuzz::Grid::from_rows([\"#.\"]).with_extra(\"start\", (0, 1)).with_extra(\"k\", 3)\
         .with_extra(\"moves\", \"UL\").with_extra(\"shots\", vec![(0, 0, 'R')])\
         .with_extra(\"costs\", gridfuzz::Grid::from_numbers([[7, 42]]))"
    );
}

#[test]
fn bad_use_is_named() {
    let grid = Grid::from_rows(["."]).with_extra("k", -1).with_extra("moves", "U");
    let has = "the grid has `k` (the number -1, as `i64`), `moves` (a word, as `String`)";
    assert_eq!(panic_of(|| grid.extra::<i64>("K")), format!("there is no extra `K`: {has}"));
    assert_eq!(
        panic_of(|| grid.extra::<usize>("k")),
        format!("the extra `k` cannot be read as `usize`: {has}")
    );
    for (message, cause) in [
        (panic_of(|| robots().with_number("moves", 0..=1)), "two extras are named `moves`"),
        (panic_of(|| robots().with_point("goal", 'E')), "`goal` has no cell to stand on"),
        (panic_of(|| robots().with_number("k", "1..N")), "the limits of `k`: expected a number"),
        (panic_of(|| robots().with_grid("other", robots())), "cannot have extras or layers"),
        (robots().count('.', 0..=0).check().unwrap_err(), "`start` has no cell to stand on"),
        (
            robots().with_word("w", "a", 1..).check().unwrap_err(),
            "`w` may have at most 1,000,000 items",
        ),
        (robots().broken_rule(&grid).unwrap(), "the description, which has no extra called `k`"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_helpers_keep_inside_the_grid() {
    let grid = Grid::from_rows(["S.#", "#.."]);
    assert_eq!([grid.get(0, 2), grid.get(-1, 0), grid.get(0, 3)], [Some('#'), None, None]);
    assert_eq!((grid.find('S'), grid.find('E')), (Some((0, 0)), None));
    assert_eq!(grid.find_all('#').collect::<Vec<_>>(), [(0, 2), (1, 0)]);
    assert_eq!(grid.neighbours(1, 2).collect::<Vec<_>>(), [(0, 2), (1, 1)]);
    assert_eq!(grid.surrounding(0, 0).collect::<Vec<_>>(), [(0, 1), (1, 0), (1, 1)]);
    assert_eq!(grid.with_cell(1, 1, '#').to_rows(), ["S.#", "##."]);
    assert_eq!(Grid::from_numbers([[4, 70]]).get_number(0, 1), Some(70));
}

#[test]
fn no_case_starts_with_the_line_that_ends_the_input() {
    let text =
        "cases until 0\ninput k / rows columns / grid\ncells packed . #\nsize 1..3\nnumber k 0..2";
    let grids: Grids = text.parse().unwrap();
    let mix = Mix::new(&grids, 1, None);
    let budgets = (0..100).map(|index| mix.board(index).unwrap().1.extra::<i64>("k"));
    assert_eq!(budgets.into_iter().collect::<std::collections::BTreeSet<_>>(), [1, 2].into());
}

#[test]
fn layers_need_only_some_size_that_the_values_can_fill() {
    let text =
        "input layers rows columns / grid\ncells spaced 1..20\nsize 1..4\nlayers 1..2\ndistinct";
    let grids: Grids = text.parse().unwrap();
    let mix = Mix::new(&grids, 1, None);
    assert!((0..50).all(|index| mix.board(index).unwrap().1.values().count() <= 20));
}

#[test]
fn a_point_keeps_off_a_diagonal_that_it_may_not_stand_on() {
    let text =
        "input side / grid / p\ncells spaced 1..9\nsize 2..4\ndiagonal 0\npoint p from 0 on 1";
    for grid in cases(&parse(text), 200) {
        let (row, column) = grid.extra("p");
        assert!(row != column && grid.number(row, column) == 1, "{grid:?}");
    }
}

#[test]
fn letters_turn_as_directions_only_if_there_are_few_others() {
    let transposed =
        |letters: &str| Grids::of(letters).normalized(Grid::from_rows(["D"])).transposed();
    assert_eq!(transposed(".UDLR").to_rows(), ["R"]);
    assert_eq!(transposed("ABCDEFGHIJKLMNOPQRSTUVWXYZ").to_rows(), ["D"]);
}

#[test]
fn an_input_has_at_least_as_many_cases_as_its_description_asks_for() {
    let text = "cases counted 2..10\ninput side / grid\ncells packed . #\nsize 1..3\n";
    let grids: Grids = text.parse().unwrap();
    assert_eq!(grids.to_string(), text);
    assert_eq!(grids.write(&[Grid::from_rows(["#"])]), "2\n1\n#\n1\n#\n");
}
