//! The rule `disconnected 1`: the cells with these values form at least two regions. The code calls
//! those cells *land*, and the others *water*.

use super::connected::Connected;
use super::kind::{Kind, Target, Topic, no_proposals};
use crate::canvas::Canvas;
use crate::canvas::rules::{CellRule, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::Parsed;

pub(super) const DISCONNECTED: Kind = Kind {
    keyword: "disconnected",
    form: "cell values, as in `disconnected 1`",
    topic: Topic::Words,
    add,
    propose: no_proposals,
};

#[derive(Debug)]
struct Disconnected {
    land: Connected,
    /// The level that the repair uses to separate regions.
    water: u32,
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let land = Connected(target.levels(words)?);
    let water = (0..target.rules()?.values.levels).find(|&level| !land.has(level));
    let water = water
        .ok_or(String::from("`disconnected` lists every cell value, so nothing can separate the regions. Remove one, such as the wall"))?;
    target.add_cell_rule(Disconnected { land, water })
}

impl CellRule for Disconnected {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        !self.land.holds(rules, canvas)
    }

    /// Makes a random cell an island. If there is then no other land, it adds a second land cell.
    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _: u32, entropy: &mut dyn Entropy) {
        let island = entropy.below(canvas.cells.len());
        let shore: Vec<_> = rules.beside(canvas, island).collect();
        canvas.cells[island] = self.land.0[0];
        shore.iter().for_each(|&index| canvas.cells[index] = self.water);
        let mut others =
            (0..canvas.cells.len()).filter(|index| *index != island && !shore.contains(index));
        if !self.holds(rules, canvas)
            && let Some(second) = others.next()
        {
            canvas.cells[second] = self.land.0[0];
        }
    }
}
