//! Makes a random change to one part of a case: its cells, its layers, a field or a list. The
//! fuzzer and the search for a slowest input use this to get from one case to a similar one.
//! `canvas/mutate.rs` changes the cells, and `fit.rs` repairs the case afterwards.

use super::generate::Scale;
use super::tree::{Block, GridPart, List, Node, Role, Tree};
use super::value::{GRID, LAYERS, Scope, Value};
use crate::canvas::mutate::mutate_unrepaired;
use crate::canvas::rules::Rules;
use crate::canvas::shapes::{self, Motif, sketch};
use crate::canvas::{Band, Canvas};
use crate::engine::entropy::Entropy;
use crate::engine::problem::MutationGoal;

/// Makes a second set of values, for the changes that copy a part from another case. It is a
/// closure because most changes do not need those values, and making them has a cost.
pub(crate) type Other<'a> = &'a dyn Fn() -> Vec<Value>;

impl Tree {
    /// Changes the case and repairs it. Returns `None` if the repair fails.
    pub fn mutate(
        &self,
        mut case: Vec<Value>,
        other: Other,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) -> Option<Vec<Value>> {
        let scope = &Scope::of_case();
        let has_other_parts = self.case.width() > GRID + 1;
        let must_use_other = matches!(aim, MutationGoal::BothCosts | MutationGoal::Crossover);
        // Three changes in five go to the main grid, and all those that must combine two cases.
        let main = match self.main_grid() {
            Some(main) if !has_other_parts || must_use_other || entropy.below(5) < 3 => main,
            _ => {
                self.case.mutate(&mut case, other, scope, aim, entropy);
                return self.fit(case, entropy).ok();
            }
        };
        if has_other_parts && aim != MutationGoal::Crossover && entropy.one_in(32) {
            return self.fit(self.turned(case, entropy.between(1, 7)), entropy).ok();
        }
        let canvas = self.take_canvas(&mut case);
        if canvas.cells.is_empty() {
            return self.generate(shapes::TINY, entropy).ok();
        }
        let rules = main.capped_rules(&case, scope);
        let other = || {
            let other = other();
            (main.levels_or_plain(&other[GRID]), other[LAYERS].amount().max(1))
        };
        let canvas = if main.layers.is_some() {
            let mut layers: Vec<_> = canvas.layers(case[LAYERS].amount()).collect();
            self.mutate_layers(&rules, &mut layers, &other, aim, entropy);
            case[LAYERS] = layers.len().into();
            Canvas::stacked(layers)
        } else {
            mutate_unrepaired(&rules, canvas, &|| other().0, aim, entropy)
        };
        self.fit_around(case, canvas, entropy).ok()
    }

    /// Adds, drops, swaps or changes a layer. If a layer changes size, the others are resized to
    /// match. `other` makes another case's main grid, with its number of layers.
    fn mutate_layers(
        &self,
        rules: &Rules,
        layers: &mut Vec<Canvas>,
        other: &dyn Fn() -> (Canvas, usize),
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) {
        let (fewest, most) = self.layer_limits();
        let depth = layers.len();
        let chosen = entropy.below(depth);
        match entropy.below(16) {
            0 if depth < most => layers.insert(chosen, layers[chosen].clone()),
            1 if depth < most => {
                layers.insert(chosen + 1, sketch(rules, layers[0].size(), Motif::Any, entropy).0);
            }
            2 if depth > fewest && aim == MutationGoal::NewBranch => drop(layers.remove(chosen)),
            3 => layers.swap(chosen, entropy.below(depth)),
            _ => {
                let other = || {
                    let (stack, depth) = other();
                    stack.layers(depth).take(chosen + 1).last().expect("a grid has a layer")
                };
                let layer = mutate_unrepaired(rules, layers[chosen].clone(), &other, aim, entropy);
                layers.iter_mut().for_each(|old| *old = old.tiled(layer.size()));
                layers[chosen] = layer;
            }
        }
    }
}

impl GridPart {
    /// As [`Self::levels_of`], but never empty, so that a mutator can take a part of it.
    fn levels_or_plain(&self, value: &Value) -> Canvas {
        let canvas = self.levels_of(value);
        if canvas.cells.is_empty() { Canvas::filled((1, 1), 0) } else { canvas }
    }
}

impl Block {
    /// Changes anything but the main grid. The result may break rules.
    pub(super) fn mutate(
        &self,
        values: &mut [Value],
        other: Other,
        scope: &Scope,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) {
        let is_grid_or_list = |&slot: &usize| {
            let part = &self.parts[slot];
            part.field().is_none() && !part.is_hidden && self.has(slot, values)
        };
        let slots: Vec<_> = (0..self.width()).filter(is_grid_or_list).collect();
        let has_fields = self.free_slots().next().is_some();
        let choice = entropy.below((slots.len() + usize::from(has_fields)).max(1));
        // A choice past the grids and lists means the fields. A case sometimes gets all of them
        // anew.
        let Some(&slot) = slots.get(choice) else {
            if scope.depth == 0 && entropy.one_in(4) {
                return self.set_fields(values, scope, |slot, value, limits| {
                    match self.field(slot) {
                        field if field.role == Role::Plain => field.any_value(limits, entropy),
                        _ => value,
                    }
                });
            }
            return self.mutate_a_field(values, scope, entropy);
        };
        match &self.parts[slot].node {
            Node::Field(_) => {}
            Node::Grid(grid_part) => {
                let rules = grid_part.capped_rules(values, scope);
                let other = || grid_part.levels_or_plain(&other()[slot]);
                let old = grid_part.levels_or_plain(&values[slot]);
                let canvas = mutate_unrepaired(&rules, old, &other, aim, entropy);
                self.set_dimension(values, scope.depth, grid_part.rows, canvas.height);
                self.set_dimension(values, scope.depth, grid_part.columns, canvas.width);
                values[slot] = rules.values.values_of(&canvas).into();
            }
            Node::List(list) => {
                let mut records = values[slot].take_list();
                let mut inner = scope.inside(values, records.len() / list.record.width());
                list.mutate(&mut records, &|| other()[slot].take_list(), &mut inner, aim, entropy);
                self.set_dimension(
                    values,
                    scope.depth,
                    list.length,
                    records.len() / list.record.width(),
                );
                values[slot] = Value::List(records);
            }
        }
    }

    /// Changes one field: by one, or to any value.
    pub fn mutate_a_field(&self, values: &mut [Value], scope: &Scope, entropy: &mut dyn Entropy) {
        let free: Vec<_> = self.free_slots().filter(|&slot| self.has(slot, values)).collect();
        let Some(&chosen) = free.get(entropy.below(free.len().max(1))) else { return };
        self.set_fields(values, scope, |slot, value, limits| {
            if slot != chosen {
                value
            } else if entropy.one_in(2) || self.field(slot).role != Role::Plain {
                value.saturating_add(entropy.pick(&[-1, 1]))
            } else {
                self.field(slot).any_value(limits, entropy)
            }
        });
    }

    /// The slots of the fields that do not just repeat a grid's side or a list's length.
    fn free_slots(&self) -> impl Iterator<Item = usize> {
        self.fields().map(|(slot, _)| slot).filter(|&slot| !self.parts[slot].is_hidden)
    }
}

impl List {
    /// Picks a run of adjacent records. Then changes the first of them, drops the run, or inserts
    /// records: a copy of the run, a run from `other`, or new ones.
    fn mutate(
        &self,
        values: &mut Vec<Value>,
        other: Other,
        scope: &mut Scope,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) {
        let width = self.record.width();
        let any_run = |values: &[Value], entropy: &mut dyn Entropy| -> Band {
            let count = values.len() / width;
            let start = entropy.near_ends(count + 1).min(count.saturating_sub(1));
            let length = entropy.pick(&[1, 1, 2, 4, count]);
            start * width..count.min(start + length) * width
        };
        let run = any_run(values, entropy);
        let inserted = match entropy.below(8) {
            0..3 if !run.is_empty() => {
                scope.position = run.start / width;
                let record = &mut values[run][..width];
                let before = record.to_vec();
                return self.record.mutate(record, &|| before.clone(), scope, aim, entropy);
            }
            3 => return drop(values.drain(run)),
            4 => values[run.clone()].to_vec(),
            5 => {
                let other = other();
                other[any_run(&other, entropy)].to_vec()
            }
            _ => {
                scope.count = entropy.pick(&[1, 1, 2, 8]);
                self.generate(scope, Scale::Any, entropy)
            }
        };
        let place = entropy.pick(&[run.start, run.end, values.len()]);
        values.splice(place..place, inserted);
    }
}
