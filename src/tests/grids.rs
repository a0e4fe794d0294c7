//! The general grid: every shape, mutation and shrink step keeps every rule.

use std::collections::HashSet;

use crate::engine::entropy::Seeded;
use crate::engine::problem::{MutationGoal, Problem};
use crate::engine::shrink::one_step_simpler;
use crate::engine::source::Mix;
use crate::grid::cells::Grid;
use crate::grid::model::Grids;

fn parse(text: &str) -> Result<Grids, String> {
    text.parse::<Grids>().map_err(|error| error.to_string())
}

type Cells = Vec<Vec<i64>>;
/// A description, and its rules said again by other means.
type Example = (&'static str, fn(&Cells, &[i64]) -> bool);

fn count(cells: &Cells, value: char) -> usize {
    cells.concat().into_iter().filter(|&cell| cell == value as i64).count()
}

fn is_reached(cells: &Cells, wall: i64) -> bool {
    let mut seen = HashSet::new();
    let mut pending = vec![(0usize, 0usize)];
    while let Some((row, column)) = pending.pop() {
        if cells.get(row).and_then(|row| row.get(column)).is_some_and(|&value| value != wall)
            && seen.insert((row, column))
        {
            pending.extend([
                (row + 1, column),
                (row, column + 1),
                (row.wrapping_sub(1), column),
                (row, column.wrapping_sub(1)),
            ]);
        }
    }
    seen.contains(&(cells.len() - 1, cells[0].len() - 1))
}

const EXAMPLES: [Example; 7] = [
    ("cells packed .#SE\nsize 1..12\ncount S 1\ncount E 1", |cells, _| {
        count(cells, 'S') == 1 && count(cells, 'E') == 1
    }),
    ("cells packed .#\nrows 2..9\ncolumns 5\ncount # 7..9", |cells, _| {
        cells[0].len() == 5 && cells.len() >= 2 && (7..=9).contains(&count(cells, '#'))
    }),
    ("cells packed ab\nsize 1..9\ncount a 2..3\ncount b 1..4", |cells, _| {
        (2..=3).contains(&count(cells, 'a')) && (1..=4).contains(&count(cells, 'b'))
    }),
    ("cells packed .#S\nsize 3..9\nborder #\ncount S 1", |cells, _| {
        let edges = cells
            .iter()
            .flat_map(|row| [row[0], row[row.len() - 1]])
            .chain(cells[0].clone())
            .chain(cells[cells.len() - 1].clone());
        edges.into_iter().all(|value| value == '#' as i64) && count(cells, 'S') == 1
    }),
    ("cells spaced 0 1\nsize 2..12\npath top-left bottom-right avoiding 0", |cells, _| {
        is_reached(cells, 0)
    }),
    ("cells spaced -3..40\nsize 1..9\ndistinct", |cells, _| {
        let values = cells.concat();
        values.iter().collect::<HashSet<_>>().len() == values.len()
            && values.iter().all(|value| (-3..=40).contains(value))
    }),
    (
        "cells spaced 0 1\nsize 1..9\npoint R C from 1 on 0\nnumber K R..99 and 0..cells",
        |cells, numbers| {
            cells[numbers[0] as usize - 1][numbers[1] as usize - 1] == 0
                && (numbers[0]..=cells.concat().len() as i64).contains(&numbers[2])
        },
    ),
];

#[test]
fn shapes_mutants_and_shrink_steps_keep_every_rule() {
    for (rules, holds) in EXAMPLES {
        let numbers = if rules.contains("point") { " / R C K" } else { "" };
        let problem = parse(&format!("input rows columns / grid{numbers}\n{rules}")).unwrap();
        let check = |case: &Grid| {
            let names = numbers.split_whitespace().skip(1);
            let extras: Vec<_> = names.map(|name| case.extra(name)).collect();
            assert!(
                holds(&case.rows().map(<[i64]>::to_vec).collect(), &extras),
                "{rules}\n{case:?}"
            )
        };
        let mix = Mix::new(&problem, 1, None);
        let mut rng = Seeded::new(1);
        let cases: Vec<_> = (0..300).map(|index| mix.board(index).unwrap().1).collect();
        cases.iter().for_each(check);
        let mutants: Vec<_> = cases
            .windows(2)
            .cycle()
            .take(2000)
            .flat_map(|pair| {
                [
                    problem.mutate(&pair[0], &pair[1], MutationGoal::NewBranch, &mut rng),
                    problem.mutate(&pair[0], &pair[1], MutationGoal::MoreTime, &mut rng),
                    problem.mutate(&pair[0], &pair[1], MutationGoal::BothCosts, &mut rng),
                    problem.mutate(&pair[0], &pair[1], MutationGoal::Crossover, &mut rng),
                ]
            })
            .flatten()
            .collect();
        mutants.iter().for_each(check);
        let steps: Vec<_> =
            cases[..12].iter().flat_map(|case| one_step_simpler(&problem, case.clone())).collect();
        steps.iter().for_each(check);
        assert!(
            mutants.len() > 4800 && steps.len() > 100,
            "{rules}: {} mutants, {} steps",
            mutants.len(),
            steps.len()
        );
    }
}

#[test]
fn rules_are_built_in_and_not_filtered_for() {
    for (rules, _) in &EXAMPLES[..6] {
        let problem = parse(&format!("input rows columns / grid\n{rules}")).unwrap();
        let shapes = problem.shapes().len();
        let mut rng = Seeded::new(1);
        let made = (0..1000)
            .filter(|attempt| problem.generate(attempt % shapes, &mut rng).is_ok())
            .count();
        assert!(made > 900, "{rules}: {made}");
    }
}

#[test]
fn a_size_is_the_smallest_only_if_no_other_has_fewer_cells() {
    let is_smallest = |grids: &Grids, rows: &[&str]| {
        let class = grids.classes().iter().position(|&name| name == "smallest size").unwrap();
        grids.classify(&Grid::from_rows(rows)) >> class & 1 == 1
    };
    let grids = Grids::of(".#").count('#', 3..);
    assert!(is_smallest(&grids, &["###"]) && is_smallest(&grids, &["#", "#", "#"]));
    assert!(!is_smallest(&grids, &["##", "#."]));
    assert!(is_smallest(&grids.square(1..=9), &["##", "#."]));
}

#[test]
fn the_mix_reaches_every_class() {
    let problem = parse("input rows columns / grid\ncells packed .#\nsize 1..40").unwrap();
    let mix = Mix::new(&problem, 1, None);
    let classes =
        (0..200).fold(0, |classes, index| classes | problem.classify(&mix.board(index).unwrap().1));
    assert_eq!(classes.count_ones() as usize, problem.classes().len());
}

#[test]
fn arrows_lead_through_a_whole_grid() {
    let grids = parse("input grid\ncells packed U D L R\nsize 30").unwrap();
    let cells_on_the_walk = |grid: Grid| {
        let (mut seen, mut row, mut column) = (HashSet::new(), 0, 0);
        while let Some(arrow) = grid.get(row, column).filter(|_| seen.insert((row, column))) {
            row += i64::from(arrow == 'D') - i64::from(arrow == 'U');
            column += i64::from(arrow == 'R') - i64::from(arrow == 'L');
        }
        seen.len()
    };
    let mix = Mix::new(&grids, 1, None);
    assert_eq!((0..100).map(|at| cells_on_the_walk(mix.board(at).unwrap().1)).max(), Some(900));
}
