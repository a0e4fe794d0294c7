//! The rule `connected . S`: the cells with these values form one region, by steps in four
//! directions. The repair joins separate regions by overwriting the cells between them.

use super::kind::{Kind, Target, Topic, no_proposals};
use super::path::Routes;
use crate::canvas::Canvas;
use crate::canvas::rules::{CellRule, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::Parsed;

pub(super) const CONNECTED: Kind = Kind {
    keyword: "connected",
    form: "cell values, as in `connected . S`",
    topic: Topic::Words,
    add,
    propose: no_proposals,
};

/// The levels that belong to the region, sorted.
#[derive(Debug)]
pub(super) struct Connected(pub Vec<u32>);

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let levels = target.levels(words)?;
    target.add_cell_rule(Connected(levels))
}

impl Connected {
    pub fn has(&self, level: u32) -> bool {
        self.0.binary_search(&level).is_ok()
    }

    /// The cells that must be added to the region to connect it. Returns `None` if some part is cut
    /// off by cells that must not change.
    fn bridges(&self, rules: &Rules, canvas: &Canvas) -> Option<Vec<usize>> {
        let mut members = (0..canvas.cells.len()).filter(|&index| self.has(canvas.cells[index]));
        let Some(first) = members.next() else { return Some(Vec::new()) };
        let routes = Routes::search(rules, canvas, first, None, |level| !self.has(level));
        let mut is_joined = vec![false; canvas.cells.len()];
        let mut bridges = Vec::new();
        for member in members {
            // Follow the route back only until it meets a route that was already taken.
            let route = routes
                .back_from(member)?
                .take_while(|&at| !std::mem::replace(&mut is_joined[at], true));
            bridges.extend(route.filter(|&at| !self.has(canvas.cells[at])));
        }
        Some(bridges)
    }
}

impl CellRule for Connected {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        self.bridges(rules, canvas).is_some_and(|bridges| bridges.is_empty())
    }

    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _: u32, _: &mut dyn Entropy) {
        let filler =
            self.0.iter().copied().find(|&level| !rules.is_marker(level)).unwrap_or(self.0[0]);
        for bridge in self.bridges(rules, canvas).unwrap_or_default() {
            rules.with_mirror_cell(canvas, bridge).for_each(|index| canvas.cells[index] = filler);
        }
    }
}
