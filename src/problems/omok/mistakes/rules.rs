//! Deliberately wrong omok solvers, with mistakes about what wins, which stone is reported, and
//! runs that touch or share a line. In each entry, `solve` makes the mistake, and `witness` is a
//! board that shows it. An *overline* is six or more stones in a line, which must not win.
//!
//! They are built from the parts in `scan.rs`, where `first_winner(fives(board))` is the right
//! answer. A *ray* is the line of equal stones from one stone in one direction.

use std::collections::BTreeSet;

use super::scan::*;
use super::witness::{Mistake, black_run};
use crate::problems::omok::answer::Response;
use crate::problems::omok::board::Board;
use crate::problems::omok::board::Colour::{Black, White};

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "overline-wins",
        about: "Nothing looks behind the first stone, so the last five of an overline win.",
        solve: |board| first_winner(rays(board).filter(|ray| ray.length == 5)),
        witness: || black_run((1, 1), (1, 6)),
    },
    Mistake {
        name: "five-or-more",
        about: "Any run of at least five wins, as in free-style gomoku.",
        solve: |board| first_winner(rays(board).filter(|ray| ray.is_whole && ray.length >= 5)),
        witness: || black_run((1, 1), (1, 6)),
    },
    Mistake {
        name: "white-overline-wins",
        about: "Only black's overlines are ruled out, as in renju.",
        solve: |board| {
            let wins = |ray: &Ray| {
                ray.is_five() || (ray.is_whole && ray.length > 5 && ray.colour == White as u8)
            };
            first_winner(rays(board).filter(wins))
        },
        witness: || Board::EMPTY.and(White, (1, 1), (1, 6)),
    },
    Mistake {
        name: "seven-wins",
        about: "Exactly six is ruled out, but longer runs win.",
        solve: |board| {
            first_winner(
                rays(board).filter(|ray| ray.is_whole && ray.length >= 5 && ray.length != 6),
            )
        },
        witness: || black_run((1, 1), (1, 7)),
    },
    Mistake {
        name: "rising-named-by-top",
        about: "A rising diagonal is reported by its top stone instead of its leftmost.",
        solve: |board| {
            let by_top = |ray: Ray| Ray { start: ray.start.min(ray.point(4)), ..ray };
            first_winner(fives(board).map(by_top))
        },
        witness: || black_run((5, 1), (1, 5)),
    },
    Mistake {
        name: "three-directions",
        about: "Rising diagonals are never looked at.",
        solve: |board| first_winner(fives(board).filter(|ray| ray.step != RISING)),
        witness: || black_run((5, 1), (1, 5)),
    },
    Mistake {
        name: "columns-stay-transposed",
        about: "Columns are searched on the transposed board, and the point is not turned back.",
        solve: |board| {
            let swapped = |ray: Ray| Ray { start: (ray.start.1, ray.start.0), ..ray };
            first_winner(fives(board).map(|ray| if ray.step == DOWN { swapped(ray) } else { ray }))
        },
        witness: || black_run((1, 2), (5, 2)),
    },
    Mistake {
        name: "any-sixth-stone",
        about: "A stone of either colour after the five makes it an overline.",
        solve: |board| first_winner(fives(board).filter(|ray| stone_at(board, ray.point(5)) == 0)),
        witness: || black_run((1, 1), (1, 5)).and(White, (1, 6), (1, 6)),
    },
    Mistake {
        name: "gaps-are-skipped",
        about: "An empty point does not reset the count, so five stones with gaps win.",
        solve: |board| {
            walk_lines(board, |line| {
                let offsets: Vec<usize> = (0..line.len()).filter(|&at| line[at] != 0).collect();
                let stones: Vec<u8> = offsets.iter().map(|&at| line[at]).collect();
                five_on(&stones).map(|(colour, start)| (colour, offsets[start]))
            })
        },
        witness: || black_run((1, 1), (1, 4)).and(Black, (1, 6), (1, 6)),
    },
    Mistake {
        name: "count-restarts-at-zero",
        about: "Where the colour changes, the count restarts at 0 instead of 1.",
        solve: |board| {
            let counted = |ray: &Ray| ray.length - i32::from(stone_at(board, ray.point(-1)) != 0);
            first_winner(rays(board).filter(|ray| ray.is_whole && counted(ray) == 5))
        },
        witness: || black_run((1, 2), (1, 6)).and(White, (1, 1), (1, 1)),
    },
    Mistake {
        name: "stale-start",
        about: "A gap resets the count but not the start, so an earlier stone is reported.",
        solve: |board| {
            walk_lines(board, |line| {
                let (colour, start) = five_on(line)?;
                // The colours are 1 and 2, so `3 - colour` is the opponent's.
                let since_other = (0..=start).rev().take_while(|&at| line[at] != 3 - colour);
                since_other.filter(|&at| line[at] == colour).last().map(|stale| (colour, stale))
            })
        },
        witness: || black_run((1, 1), (1, 1)).and(Black, (1, 3), (1, 7)),
    },
    Mistake {
        name: "one-mark-for-all-axes",
        about: "A stone visited along one axis never starts a run along another.",
        solve: |board| {
            let mut visited = BTreeSet::new();
            first_winner(rays(board).filter(|ray| {
                if visited.contains(&ray.start) {
                    return false;
                }
                visited.extend((1..ray.length).map(|offset| ray.point(offset)));
                ray.is_five()
            }))
        },
        witness: || black_run((1, 1), (1, 1)).and(Black, (2, 1), (2, 5)),
    },
    Mistake {
        name: "overline-ends-search",
        about: "The first overline ends the whole search with no winner.",
        solve: |board| {
            first_winner(rays(board).take_while(|ray| ray.length < 6).filter(Ray::is_five))
        },
        witness: || black_run((1, 1), (1, 6)).and(Black, (1, 1), (5, 1)),
    },
    Mistake {
        name: "overline-skips-stone",
        about: "`break` for `continue`: an overline skips the stone's other directions.",
        solve: |board| {
            let mut skipped = None;
            first_winner(rays(board).filter(|ray| {
                if ray.length > 5 {
                    skipped = Some(ray.start);
                }
                ray.is_five() && skipped != Some(ray.start)
            }))
        },
        witness: || black_run((1, 1), (1, 6)).and(Black, (1, 1), (5, 1)),
    },
    Mistake {
        name: "six-spoils-line",
        about: "A line must contain `11111` but not `111111`, so a six hides a five beside it.",
        solve: |board| {
            walk_lines(board, |line| {
                five_on(line).filter(|&(colour, _)| !line.windows(6).any(|six| six == [colour; 6]))
            })
        },
        witness: || black_run((1, 1), (1, 5)).and(Black, (1, 7), (1, 12)),
    },
    Mistake {
        name: "silent-without-winner",
        about: "Nothing is printed when there is no winner.",
        solve: |board| match first_winner(fives(board)) {
            Response::NoWinner => Response::Silence,
            response => response,
        },
        witness: || Board::EMPTY,
    },
];
