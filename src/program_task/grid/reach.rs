//! Records the range that each size and number has covered in the inputs of a check, and compares
//! it with what the validator allows.
//!
//! `gate.rs` adds each input. Through `advice.rs`, a pass then lists lines such as
//! `rows 1 to 30 (of 100)`, or is refused if a number never went beyond the samples.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::input::GridInput;
use crate::canvas::spelling::Spelling;
use crate::format::description::names::PartPath;
use crate::input::tree::{Node, Tree};
use crate::input::value::{COLUMNS, ROWS};

/// One tracked quantity: a size, a length, a number, the values of a grid, or the number of cases.
struct Measure {
    name: String,
    /// Where the quantity is in a case, or `None` for the number of cases.
    path: Option<PartPath>,
    spelling: Spelling,
    /// The greatest value that the validator allows, and the greatest in the samples.
    allowed: i64,
    in_samples: Option<i64>,
    /// Its least and its greatest in the inputs that were answered.
    tried: Option<(i64, i64)>,
}

pub(super) struct Reach {
    tree: Tree,
    measures: Mutex<Vec<Measure>>,
}

impl Measure {
    /// The measure for a part of the input, if the part can vary between two constant limits.
    fn of_part(tree: &Tree, path: PartPath) -> Option<Self> {
        let part = tree.part(&path);
        let is_square = tree.main_grid().is_some_and(|main| main.rules.is_square);
        let (name, spelling, limits) = match &part.node {
            Node::Field(field) if field.choices.is_none() => {
                // A square has one measure for both sides. A name such as `#moves` is a list's length.
                let name = match part.name.strip_prefix('#') {
                    _ if is_square && path == PartPath::in_case(COLUMNS) => return None,
                    _ if is_square && path == PartPath::in_case(ROWS) => "side".into(),
                    Some("layers") => "layers".into(),
                    Some(list) => format!("length of {list}"),
                    None => part.name.clone(),
                };
                (name, &field.spelling, field.constant_limits())
            }
            Node::Grid(grid_part)
                if grid_part.rules.values.spelling.is_number() && grid_part.greatest.is_none() =>
            {
                let ranges = grid_part.rules.values.ranges().iter();
                let limits = ranges.map(|range| range.clone().into_inner()).reduce(widest)?;
                let name =
                    if part.is_hidden { "cells".into() } else { format!("cells of {}", part.name) };
                (name, &grid_part.rules.values.spelling, limits)
            }
            _ => return None,
        };
        Self::new(name, Some(path), spelling.clone(), limits)
    }

    fn new(
        name: String,
        path: Option<PartPath>,
        spelling: Spelling,
        (least, allowed): (i64, i64),
    ) -> Option<Self> {
        let measure = Self { name, path, spelling, allowed, in_samples: None, tried: None };
        (least < allowed && allowed < i64::MAX).then_some(measure)
    }
}

impl Reach {
    pub fn new(tree: &Tree, samples: &[Vec<GridInput>]) -> Self {
        let count = (*tree.cases.count.start() as i64, *tree.cases.count.end() as i64);
        let mut measures: Vec<_> =
            Measure::new("cases".into(), None, Spelling::INTEGER, count).into_iter().collect();
        for (lists, block) in tree.blocks() {
            let paths = (0..block.width()).map(|slot| PartPath { lists: lists.clone(), slot });
            measures.extend(paths.filter_map(|path| Measure::of_part(tree, path)));
        }
        let reach = Self { tree: tree.clone(), measures: measures.into() };
        samples.iter().for_each(|sample| reach.add(sample));
        for measure in reach.measures().iter_mut() {
            measure.in_samples = measure.tried.map(|(_, most)| most);
        }
        reach
    }

    fn measures(&self) -> MutexGuard<'_, Vec<Measure>> {
        self.measures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Widens each measure's range to include the values in one input.
    pub fn add(&self, boards: &[GridInput]) {
        let cases: Vec<_> = boards.iter().filter_map(GridInput::case).collect();
        for measure in self.measures().iter_mut() {
            let new = match &measure.path {
                None => (!cases.is_empty()).then_some((cases.len() as i64, cases.len() as i64)),
                Some(path) => {
                    let records =
                        cases.iter().flat_map(|case| self.tree.records(case, &path.lists));
                    let numbers = records.flat_map(|values| values[path.slot].numbers());
                    numbers.map(|&number| (number, number)).reduce(widest)
                }
            };
            measure.tried = measure.tried.into_iter().chain(new).reduce(widest);
        }
    }

    /// Such as `rows 1 to 30 (of 100)`, for each measure.
    pub fn in_words(&self) -> Vec<String> {
        let words = |Measure { name, spelling, allowed, tried, .. }: &Measure| {
            let (least, most) = (*tried)?;
            let range = format!("{name} {} to {}", spelling.text(least), spelling.text(most));
            Some(if most < *allowed {
                format!("{range} (of {})", spelling.text(*allowed))
            } else {
                range
            })
        };
        self.measures().iter().filter_map(words).collect()
    }

    /// A reason to refuse a pass: the validator allows some measure to exceed the samples, and no
    /// input did.
    pub fn shortfall(&self) -> Option<String> {
        self.measures().iter().find_map(|Measure { name, spelling, allowed, in_samples, tried, .. }| {
            let (_, most) = (*tried)?;
            (*in_samples == Some(most) && most < *allowed).then(|| {
                let (allowed, reached) = (spelling.text(*allowed), spelling.text(most));
                format!(
                    "the validator allows {name} up to {allowed}, and no input went past the sample's \
                     {reached}. Give it more time with --time, or a --generator"
                )
            })
        })
    }
}

/// The smallest range that covers both, where each is a pair of least and greatest.
fn widest(first: (i64, i64), second: (i64, i64)) -> (i64, i64) {
    (first.0.min(second.0), first.1.max(second.1))
}
