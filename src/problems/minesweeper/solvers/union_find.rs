//! The `union-find` solver, which needs no flood fill. An *opening* is a connected region of
//! *zeros*, which are safe cells with no mine beside them. Every zero starts as an opening of its
//! own, and each union of two neighbouring sets leaves one opening fewer.

use crate::problems::minesweeper::board::{Board, Clicks};

pub(super) fn solve(board: &Board) -> Clicks {
    let height = board.height();
    let width = board.width();
    let mut mines = Vec::with_capacity(height * width);
    for row in 0..height {
        mines.extend((0..width).map(|column| board.is_mine(row, column)));
    }
    let zeros: Vec<bool> = dilate(&mines, width).iter().map(|near_mine| !near_mine).collect();
    let revealed = dilate(&zeros, width);
    let isolated = mines.iter().zip(&revealed).filter(|&(&mine, &shown)| !mine && !shown).count();

    let mut sets = DisjointSets { parents: (0..zeros.len() as u32).collect() };
    let mut openings = 0;
    for row in 0..height {
        for column in (0..width).filter(|column| zeros[row * width + column]) {
            let cell = row * width + column;
            // The four neighbours that come before this cell in reading order.
            let earlier = [
                (column > 0).then(|| cell - 1),
                (row > 0 && column > 0).then(|| cell - width - 1),
                (row > 0).then(|| cell - width),
                (row > 0 && column + 1 < width).then(|| cell - width + 1),
            ];
            openings += 1;
            for other in earlier.into_iter().flatten().filter(|&other| zeros[other]) {
                openings -= usize::from(sets.unite(cell, other));
            }
        }
    }
    Clicks { openings, isolated }
}

/// Marks every cell that is marked or has a marked neighbour: first sideways, then up and down.
fn dilate(marked: &[bool], width: usize) -> Vec<bool> {
    fn spread(into: &mut [bool], from: &[bool], distance: usize) {
        into.iter_mut().zip(&from[distance..]).for_each(|(cell, &later)| *cell |= later);
        into[distance..].iter_mut().zip(from).for_each(|(cell, &earlier)| *cell |= earlier);
    }
    let mut wide = marked.to_vec();
    wide.chunks_mut(width).zip(marked.chunks(width)).for_each(|(into, from)| spread(into, from, 1));
    let mut dilated = wide.clone();
    spread(&mut dilated, &wide, width);
    dilated
}

struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Finds the root of a node's set, and halves the path on the way. It loops instead of
    /// recursing, so a long path cannot overflow the stack.
    fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] as usize != node {
            self.parents[node] = self.parents[self.parents[node] as usize];
            node = self.parents[node] as usize;
        }
        node
    }

    /// Joins the sets of two nodes. Returns whether they were different sets.
    fn unite(&mut self, first: usize, second: usize) -> bool {
        let first = self.root(first);
        let second = self.root(second);
        self.parents[first.max(second)] = first.min(second) as u32;
        first != second
    }
}
