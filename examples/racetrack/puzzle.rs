//! The puzzle, its two solvers and their suite. The test, the fuzz target and the benchmark share it.
//!
//! A map has one track from `S` to `E`, with no branches, and a wall all round. How many of the walls
//! would shorten the race if they alone were taken away?

use std::collections::{HashMap, VecDeque};

use gridfuzz::{Grid, Grids, Suite};

pub type Cell = (usize, usize);

pub fn suite() -> Suite<Grid, usize, String> {
    let mazes =
        Grids::of(".#").exactly_one_of('S').exactly_one_of('E').rows(3..=13).columns(4..=13);
    Suite::grid(mazes.border('#').path('S', 'E', '#').repaired_by(single_track))
        .named("racetrack")
        .converted(Grid::to_string)
        .solver("race again", |text| by_racing_again(text))
        .solver("compare times", |text| by_comparing_times(text))
}

/// Chance would hardly ever draw a single track, so each maze is cut down to its shortest way. A map
/// that is a single track already stays as it is.
fn single_track(maze: &Grid) -> Grid {
    let track = shortest_way(&parse(&maze.to_string()));
    let letter = |cell @ (row, column)| match maze.at(row, column) {
        '.' if !track.contains(&cell) => '#',
        letter => letter,
    };
    let row = |row| (0..maze.width()).map(|column| letter((row, column))).collect::<String>();
    Grid::from_rows((0..maze.height()).map(row))
}

/// Takes each wall away in turn, and races again.
pub fn by_racing_again(text: &str) -> usize {
    let map = parse(text);
    let usual = shortest_way(&map).len();
    let shortens = |&(row, column): &Cell| {
        let mut changed = map.clone();
        changed[row][column] = b'.';
        shortest_way(&changed).len() < usual
    };
    cells_of(&map, b'#').filter(shortens).count()
}

/// A way through a wall takes two steps, so it helps if the track beside it is further apart than that.
pub fn by_comparing_times(text: &str) -> usize {
    let map = parse(text);
    let times = times_along_the_track(&map);
    let shortens = |&wall: &Cell| {
        let beside = neighbours(wall).into_iter().filter_map(|cell| times.get(&cell));
        beside.clone().max().zip(beside.min()).is_some_and(|(last, first)| last - first > 2)
    };
    cells_of(&map, b'#').filter(shortens).count()
}

pub fn parse(text: &str) -> Vec<Vec<u8>> {
    text.lines().map(Vec::from).collect()
}

pub fn cells_of(map: &[Vec<u8>], letter: u8) -> impl Iterator<Item = Cell> {
    let cells = (0..map.len()).flat_map(|row| (0..map[row].len()).map(move |column| (row, column)));
    cells.filter(move |&(row, column)| map[row][column] == letter)
}

/// Up, down, left and right. Some may be outside the map.
pub fn neighbours((row, column): Cell) -> [Cell; 4] {
    [
        (row.wrapping_sub(1), column),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
    ]
}

pub fn times_along_the_track(map: &[Vec<u8>]) -> HashMap<Cell, usize> {
    shortest_way(map).into_iter().zip(0..).collect()
}

/// The cells of a shortest way from `S` to `E`, or none if there is no way.
fn shortest_way(map: &[Vec<u8>]) -> Vec<Cell> {
    let letter = |(row, column): Cell| map.get(row)?.get(column).copied();
    let mut queue: VecDeque<Cell> = cells_of(map, b'E').collect();
    let mut onwards: Vec<_> = map.iter().map(|row| vec![None; row.len()]).collect();
    while let Some(cell) = queue.pop_front() {
        if letter(cell) == Some(b'S') {
            return std::iter::successors(Some(cell), |&(row, column)| onwards[row][column])
                .collect();
        }
        for next @ (row, column) in neighbours(cell) {
            if matches!(letter(next), Some(b'.' | b'S')) && onwards[row][column].is_none() {
                onwards[row][column] = Some(cell);
                queue.push_back(next);
            }
        }
    }
    Vec::new()
}
