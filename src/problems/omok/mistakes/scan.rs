//! The two usual solutions to omok, split into parts, so that each mistake in this folder replaces
//! only the part it gets wrong.
//!
//! One looks along four directions from every stone: `first_winner(fives(board))`. The other walks
//! each line from edge to edge: `walk_lines(board, five_on)`. Both give the right answer.

use crate::problems::omok::answer::Response;
use crate::problems::omok::board::Board;

/// A `(row, column)` pair, counted from 0. It is signed so that it can lie off the board.
pub(super) type Point = (i32, i32);

pub(super) const RIGHT: Point = (0, 1);
pub(super) const DOWN: Point = (1, 0);
pub(super) const FALLING: Point = (1, 1);
pub(super) const RISING: Point = (-1, 1);

pub(super) fn inside((row, column): Point) -> bool {
    (0..19).contains(&row) && (0..19).contains(&column)
}

/// The stone at a point: 1 for black, 2 for white, and 0 if it is empty or off the board.
pub(super) fn stone_at(board: &Board, point: Point) -> u8 {
    let stone = inside(point).then(|| board.stone(point.0 as usize, point.1 as usize));
    stone.flatten().map_or(0, |colour| colour as u8)
}

pub(super) fn points() -> impl Iterator<Item = Point> {
    (0..19).flat_map(|row| (0..19).map(move |column| (row, column)))
}

/// What a solver sees when it looks from one stone in one direction.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub colour: u8,
    pub start: Point,
    pub step: Point,
    /// The number of stones of this colour in a row, counting the one at `start`.
    pub length: i32,
    /// Whether the ray covers its whole run, because no stone of its colour comes before `start`.
    pub is_whole: bool,
}

impl Ray {
    pub fn point(&self, offset: i32) -> Point {
        (self.start.0 + offset * self.step.0, self.start.1 + offset * self.step.1)
    }

    pub fn is_five(&self) -> bool {
        self.is_whole && self.length == 5
    }
}

/// Every ray, in reading order.
pub(super) fn rays(board: &Board) -> impl Iterator<Item = Ray> {
    rays_read_by(|point| stone_at(board, point))
}

/// Like [`rays`], but `read` says which stone is at each point.
pub(super) fn rays_read_by(read: impl Fn(Point) -> u8 + Copy) -> impl Iterator<Item = Ray> {
    points().filter(move |&start| read(start) != 0).flat_map(move |start| {
        [RIGHT, DOWN, FALLING, RISING].map(|step| {
            let ray = Ray { colour: read(start), start, step, length: 0, is_whole: true };
            let length =
                (0..19).take_while(|&offset| read(ray.point(offset)) == ray.colour).count();
            Ray { length: length as i32, is_whole: read(ray.point(-1)) != ray.colour, ..ray }
        })
    })
}

pub(super) fn fives(board: &Board) -> impl Iterator<Item = Ray> {
    rays(board).filter(Ray::is_five)
}

/// Answers with the first of these rays, or with no winner if there is none.
pub(super) fn first_winner(mut winners: impl Iterator<Item = Ray>) -> Response {
    winners.next().map_or(Response::NoWinner, |ray| winner(ray.colour, ray.start))
}

pub(super) fn winner(colour: u8, (row, column): Point) -> Response {
    Response::Winner { colour: colour.into(), row: (row + 1).into(), column: (column + 1).into() }
}

/// Passes each row, column and diagonal to `find`, until it returns a winner's colour and the
/// offset of its first stone on that line.
pub(super) fn walk_lines(board: &Board, find: impl Fn(&[u8]) -> Option<(u8, usize)>) -> Response {
    for step in [RIGHT, DOWN, FALLING, RISING] {
        for start in points().filter(|start| !inside((start.0 - step.0, start.1 - step.1))) {
            let point = |offset: usize| {
                (start.0 + offset as i32 * step.0, start.1 + offset as i32 * step.1)
            };
            let line = (0..).map(point).take_while(|&point| inside(point));
            let line: Vec<u8> = line.map(|point| stone_at(board, point)).collect();
            if let Some((colour, offset)) = find(&line) {
                return winner(colour, point(offset));
            }
        }
    }
    Response::NoWinner
}

/// The colour and the offset of the first five on a line.
pub(super) fn five_on(line: &[u8]) -> Option<(u8, usize)> {
    let mut start = 0;
    for run in line.chunk_by(|left, right| left == right) {
        if run[0] != 0 && run.len() == 5 {
            return Some((run[0], start));
        }
        start += run.len();
    }
    None
}
