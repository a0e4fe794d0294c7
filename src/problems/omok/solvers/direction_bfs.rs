//! The `direction-bfs` solver. From each stone it searches breadth first along eight rays, as far
//! as the stones have the same colour. Two opposite rays make an axis, and an axis with exactly
//! five stones wins. Each point has a visited mark for each axis, so that no run is measured twice.

use std::collections::VecDeque;

use crate::problems::omok::answer::{Direction, Five, Fives};
use crate::problems::omok::board::{Board, SIDE};

const AXES: [Direction; 4] =
    [Direction::Right, Direction::Down, Direction::DownRight, Direction::UpRight];
/// Rays `2 * axis` and `2 * axis + 1` lead backward and forward along an axis.
const RAYS: [(isize, isize); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 1)];

pub(super) fn solve(board: &Board) -> Fives {
    let mut fives = Vec::new();
    let mut visited = [[[false; AXES.len()]; SIDE]; SIDE];
    let mut queue = VecDeque::with_capacity(RAYS.len());
    for origin in (0..SIDE * SIDE).map(|point| (point / SIDE, point % SIDE)) {
        let Some(colour) = board.stone(origin.0, origin.1) else { continue };
        let unvisited_rays = (0..RAYS.len()).filter(|ray| !visited[origin.0][origin.1][ray / 2]);
        queue.extend(unvisited_rays.map(|ray| (origin, ray)));

        let mut lengths = [1; AXES.len()];
        let mut first_stones = [origin; AXES.len()];
        while let Some(((row, column), ray)) = queue.pop_front() {
            let axis = ray / 2;
            visited[row][column][axis] = true;
            let next =
                (row.wrapping_add_signed(RAYS[ray].0), column.wrapping_add_signed(RAYS[ray].1));
            if next.0 < SIDE && next.1 < SIDE && board.stone(next.0, next.1) == Some(colour) {
                lengths[axis] += 1;
                if ray % 2 == 0 {
                    first_stones[axis] = next;
                }
                queue.push_back((next, ray));
            }
        }
        for axis in (0..AXES.len()).filter(|&axis| lengths[axis] == 5) {
            let (row, column) = first_stones[axis];
            fives.push(Five { row, column, direction: AXES[axis], colour });
        }
    }
    Fives::new(fives)
}
