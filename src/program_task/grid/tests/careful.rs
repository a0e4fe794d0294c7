//! The careful search: inputs like the samples come first, and a finding says how it is unlike them.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::super::input::{GridFormat, GridInput};
use super::super::problem::GridProblem;
use super::{Described, described};
use crate::engine::problem::Problem;
use crate::engine::shrink::{Effort, shrink};
use crate::engine::source::{Mix, Source};
use crate::format::input::InputFormat;
use crate::grid::cells::Grid;
use crate::infer::careful::Careful;
use crate::input::tree::Tree;

const WALLED: &str = "5 6\n######\n#A...#\n#.#..#\n#...B#\n######\n";

/// The problem for these samples, with a reference that needs no rule.
fn careful(samples: &[&str], most_side: usize) -> GridProblem {
    let Described { draft, regularities } =
        described(samples, Some(most_side), Some(&|input| Ok(Some(input.into())))).unwrap();
    GridProblem {
        careful: Some(Arc::new(Careful::new(&draft, regularities, Tree::clone))),
        format: Arc::new(GridFormat { tree: Some(draft.tree), takes_any_text: false }),
        ..GridProblem::default()
    }
}

fn as_grid(problem: &GridProblem, board: &GridInput) -> Grid {
    Grid::of_case(&Arc::new(problem.format.tree.clone().unwrap()), board.case().unwrap().into())
}

fn count(grid: &Grid, letter: char) -> usize {
    grid.to_string().matches(letter).count()
}

fn is_walled(grid: &Grid) -> bool {
    let rows = grid.to_rows();
    rows.iter().all(|row| row.starts_with('#') && row.ends_with('#'))
        && [&rows[0], &rows[rows.len() - 1]].iter().all(|row| row.chars().all(|cell| cell == '#'))
}

fn table(grid: &Grid) -> Vec<Vec<i64>> {
    grid.extra("list")
}

fn has_distinct_rows(grid: &Grid) -> bool {
    HashSet::<_>::from_iter(grid.rows()).len() == grid.height()
}

#[test]
fn the_first_inputs_keep_what_the_samples_do_and_later_ones_do_not() {
    type Promise = fn(&Grid) -> bool;
    let problems: [(&[&str], Promise); 17] = [
        (&[WALLED], is_walled),
        (&[WALLED], |grid| count(grid, 'A') == 1 && count(grid, 'B') == 1),
        (&[WALLED], |grid| grid.height() >= 5 && grid.width() >= 6),
        (&["2 4\n.###\n##..\n"], |grid| grid.at(0, 0) == '.' && count(grid, '#') > 0),
        (&["3\n010\n110\n001\n", "1\n1\n"], |grid| grid.height() % 2 == 1),
        (&["2 3 40\n.#.\n#..\n", "1 3 70\n##.\n"], |grid| grid.extra::<i64>("A") >= 40),
        (&["3 4\n.v.v\n#..#\n.#..\n", "4 3\nv.v\n...\n#.#\n..#\n"], |grid| {
            !grid.to_rows()[1..].concat().contains('v')
        }),
        (&["2 7\n5 80 31 7 900 12 64\n3 18 250 77 41 600 99\n"], |grid| {
            HashSet::<_>::from_iter(grid.values()).len() == grid.values().count()
        }),
        (&["3\n0 1 0\n1 0 1\n0 1 0\n"], |grid| *grid == grid.transposed()),
        (&["3\n0 1 1\n0 0 1\n1 0 0\n"], |grid| {
            (0..grid.width()).all(|at| grid.number(at, at) == 0)
        }),
        (&["3\n0 4 9\n2 0 1\n7 3 0\n"], |grid| grid.find_all(0).count() == grid.width()),
        (&["3 4\n0 1\n#.##\n#.#.\n..##\n"], |grid| {
            grid.get(grid.extra::<i64>("A"), grid.extra::<i64>("B")) == Some('.')
        }),
        (&["2 3\n1 0 1\n0 0 1\n.S.\n#..\n"], |grid| count(&grid.extra("second"), 'S') == 1),
        (&["2 3 2\n.#.\n#..\n70 10\n55 20\n"], |grid| {
            grid.extra::<Vec<(i64, i64)>>("list").iter().all(|query| query.0 >= 55)
        }),
        (&["4\n1 20 900\n5 7 500\n2 30 700\n9 14 600\n"], |grid| {
            table(grid).iter().all(|row| row[0] < row[1] && row[1] <= 30 && row[2] >= 500)
        }),
        (&["4\n1 2 1\n2 3 3\n3 1 2\n2 1 2\n"], |grid| {
            HashSet::<_>::from_iter(table(grid)).len() == table(grid).len()
        }),
        (&["4 5\nquick\nbrown\nfoxes\nhobby\n"], has_distinct_rows),
    ];
    for (samples, holds) in problems {
        let problem = careful(samples, 12);
        let mix = Mix::new(&problem, 1, None);
        let boards =
            Vec::from_iter((0..160).map(|index| as_grid(&problem, &mix.board(index).unwrap().1)));
        let (first, later) = boards.split_at(100);
        assert_eq!(first.iter().find(|grid| !holds(grid)), None, "{samples:?}");
        assert!(HashSet::<_>::from_iter(first).len() > 50, "{samples:?}");
        assert!(later.iter().any(|grid| !holds(grid)), "{samples:?}");
    }
}

#[test]
fn a_short_search_gives_half_of_its_boards_to_each_stage() {
    let problem = careful(&[WALLED], 12);
    let mut mix = Mix::new(&problem, 1, None);
    mix.boards = 20;
    let mix = mix.leaving_room_for_later();
    let is_regular = |number| problem.are_regular(&mix.input(number).unwrap().unwrap().boards);
    assert!((0..10).all(is_regular) && !(10..20).all(is_regular));
}

#[test]
fn shrinking_puts_back_every_regularity_that_the_failure_can_do_with() {
    let problem = careful(&[WALLED], 12);
    let wild = problem
        .format
        .boards_of("6 7\nA..A.#.\n..BB...\nA......\n..#..B.\n.......\nA.....B\n")
        .remove(0);
    let broken_after = |fails: fn(&Grid) -> bool| {
        let effort = Effort { cells: 1_000_000, deadline: None };
        let test = |board: &GridInput| ControlFlow::Continue(fails(&as_grid(&problem, board)));
        let smallest = shrink(&problem, wild.clone(), effort, test).smallest;
        let text = problem.format.write(std::slice::from_ref(&smallest));
        assert!(as_grid(&problem, &smallest).values().count() <= 16, "{text}");
        let likely =
            problem.irregularities(&smallest).into_iter().filter(|one| one.is_likely_promise);
        Vec::from_iter(likely.map(|one| one.rule))
    };
    assert_eq!(broken_after(|grid| !is_walled(grid)), ["border #"]);
    assert_eq!(broken_after(|grid| count(grid, 'B') > 1), ["count B 1"]);
    assert_eq!(broken_after(|grid| count(grid, '.') > 0), [""; 0]);
}

#[test]
fn a_regularity_gives_way_to_the_limits_that_the_user_states() {
    let problem = careful(&[WALLED], 2);
    let mix = Mix::new(&problem, 1, None);
    assert!(
        (0..40).all(|index| as_grid(&problem, &mix.board(index).unwrap().1).values().count() <= 4)
    );
}
