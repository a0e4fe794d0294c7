//! The rules `odd` and `even`, as in `odd sides` or `even rows`: the grid has an odd or even number
//! of rows, of columns, or of both. They are kept by choosing the size, and not by changing cells.

use std::ops::RangeInclusive;

use super::kind::{Kind, Target, Topic, no_proposals};
use super::samples::{Belief, Proposal, Samples};
use crate::canvas::rules::{CellRule, Rules};
use crate::canvas::{Canvas, Size};
use crate::format::description::words::{LineError, Parsed, is};

pub(super) const ODD: Kind = Kind {
    keyword: "odd",
    form: "`rows`, `columns` or `sides`",
    topic: Topic::FirstWord,
    add: |target, words| add(target, words, 1),
    propose,
};

pub(super) const EVEN: Kind = Kind {
    keyword: "even",
    add: |target, words| add(target, words, 0),
    propose: no_proposals,
    ..ODD
};

#[derive(Debug)]
struct Parity {
    /// Whether the rule applies to the rows, and whether it applies to the columns.
    sides: [bool; 2],
    remainder: usize,
}

fn add(target: &mut Target, words: &[&str], remainder: usize) -> Parsed<()> {
    let sides = match *words {
        [word] if is(word, "rows") => [true, false],
        [word] if is(word, "columns") => [false, true],
        [word] if is(word, "sides") || is(word, "side") => [true; 2],
        _ => return Err(LineError::WrongForm),
    };
    target.add_cell_rule(Parity { sides, remainder })
}

impl CellRule for Parity {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        let sides = [canvas.height / rules.depth, canvas.width];
        sides.iter().zip(self.sides).all(|(side, applies)| !applies || side % 2 == self.remainder)
    }

    /// Prefers the smaller size. Otherwise a shrink step that removes one row would be undone.
    fn nearest_size(&self, rules: &Rules, (height, width): Size) -> Size {
        let nearest = |side: usize, allowed: &RangeInclusive<usize>, applies: bool| {
            if !(applies || rules.is_square) || side % 2 == self.remainder {
                return side;
            }
            [side - 1, side + 1].into_iter().find(|side| allowed.contains(side)).unwrap_or(side)
        };
        (nearest(height, &rules.rows, self.sides[0]), nearest(width, &rules.columns, self.sides[1]))
    }
}

/// Suggests the parity of the main grid's width, but only if the samples have several widths.
fn propose(samples: &Samples) -> Vec<Proposal> {
    let grids = samples.grids();
    let (Some(main), Some(_)) = (grids.first(), samples.tree.main_grid()) else {
        return Vec::new();
    };
    let first = main.grids[0];
    let keyword = if first.width % 2 == 1 { "odd" } else { "even" };
    let has_sizes = main.grids.iter().any(|grid| grid.width != first.width);
    let proposal = Proposal::new(
        Belief::Incidental,
        format!("{keyword} sides"),
        format!("an {keyword} number of rows and of columns"),
    );
    has_sizes.then_some(proposal).into_iter().collect()
}
