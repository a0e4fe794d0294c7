//! What a description says comes with each grid: numbers, points, lists and second grids.

use std::fmt::{self, Debug, Formatter};
use std::sync::Arc;

use super::bounds::{Known, Quantity};
use super::cells::{Extra, Grid, Scalar, letter};
use super::extra_types::MOST_FIELDS;
use super::fields::Fields;
use super::lists::{List, MOST_RECORDS};
use super::orientation::Orientation;
use super::rules::Rules;
use crate::wording::with_commas;

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub numbers: Fields,
    pub lists: Vec<List>,
    pub grids: Vec<SecondGrid>,
}

/// A further grid that comes with the first, such as one of costs. It always has the first grid's
/// size, whatever sizes its own rules allow.
#[derive(Clone, Debug)]
pub(crate) struct SecondGrid {
    pub name: String,
    pub rules: Rules,
    pub filters: Vec<Filter>,
}

/// A user's own test of a grid. No repair can satisfy it, so a grid that fails it is thrown away.
#[derive(Clone)]
pub(crate) struct Filter {
    pub name: String,
    pub holds: Arc<dyn Fn(&Grid) -> bool + Send + Sync>,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        self.names().next().is_none()
    }

    /// Lists the names of all extras. A point such as `start` comes twice, because its row and its
    /// column are two fields of that name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let numbers = self.numbers.fields.iter().map(|field| &*field.name);
        let lists = self.lists.iter().map(|list| &*list.name);
        numbers.chain(lists).chain(self.grids.iter().map(|second| &*second.name))
    }

    /// Gives the grid its extras: one scalar for each number, the scalars of each list, record after
    /// record, and each second grid. It checks no rule.
    pub fn attach(
        &self,
        grid: &mut Grid,
        numbers: &[Scalar],
        lists: Vec<Vec<Scalar>>,
        grids: Vec<Grid>,
    ) {
        grid.extras.clear();
        for (index, field) in self.numbers.fields.iter().enumerate() {
            let extra = match self.numbers.named_point(index) {
                None => Extra::Scalar(numbers[index]),
                Some(point) if point.row != index => continue,
                Some(point) => {
                    Extra::Point(point.cell(&Vec::from_iter(numbers.iter().map(|own| own.value))))
                }
            };
            grid.extras.push((field.name.clone(), extra));
        }
        let mut orientation = Orientation {
            numbers: self.numbers.axes(|field| {
                grid.extras
                    .iter()
                    .take_while(|own| own.0 != self.numbers.fields[field].name)
                    .count()
            }),
            lists: Vec::new(),
            cells: grid.orientation.cells,
        };
        for (list, scalars) in self.lists.iter().zip(lists) {
            let extra = match list.alphabet().is_some_and(|alphabet| alphabet.are_letters) {
                true => Extra::Word(scalars.iter().map(|own| letter(own.value)).collect()),
                false => Extra::Records(scalars.chunks(list.record.len()).map(Vec::from).collect()),
            };
            orientation.lists.push((grid.extras.len(), list.record.axes(|field| field)));
            grid.extras.push((list.name.clone(), extra));
        }
        for (second, own) in self.grids.iter().zip(grids) {
            grid.extras.push((second.name.clone(), Extra::Grid(Box::new(own))));
        }
        grid.orientation = orientation;
    }

    /// Reads one scalar for each number from the grid. Fails with the broken rule if an extra is
    /// missing or of another kind.
    pub fn numbers_in(&self, grid: &Grid) -> Result<Vec<Scalar>, String> {
        let scalar = |index: usize| {
            let name = &self.numbers.fields[index].name;
            match (grid.find_extra(name), self.numbers.named_point(index)) {
                (Some(&Extra::Scalar(scalar)), None) => Ok(scalar),
                (Some(&Extra::Point((row, column))), Some(point)) => {
                    let line = if point.row == index { row } else { column };
                    Ok(Scalar::number((line as i64).wrapping_add(point.origin)))
                }
                (found, _) => Err(unfit(name, found)),
            }
        };
        (0..self.numbers.len()).map(scalar).collect()
    }

    /// The scalars of a list, record after record.
    pub fn list_in(&self, index: usize, grid: &Grid) -> Result<Vec<Scalar>, String> {
        let List { name, record, is_word, .. } = &self.lists[index];
        match grid.find_extra(name) {
            Some(Extra::Word(word)) if *is_word => {
                Ok(word.chars().map(|own| Scalar { value: own as i64, is_letter: true }).collect())
            }
            Some(Extra::Records(all)) if all.iter().all(|own| own.len() == record.len()) => {
                Ok(all.concat())
            }
            found => Err(unfit(name, found)),
        }
    }

    pub fn grid_in<'a>(&self, index: usize, grid: &'a Grid) -> Result<&'a Grid, String> {
        let name = &self.grids[index].name;
        match grid.find_extra(name) {
            Some(Extra::Grid(second)) if second.size() == grid.size() && second.depth() == 1 => {
                Ok(second)
            }
            Some(Extra::Grid(_)) => Err(format!("the size of `{name}`, which is the first grid's")),
            found => Err(unfit(name, found)),
        }
    }

    /// Finds the contradictions that show without a search. `rules` are the first grid's.
    pub(super) fn check(&self, rules: &Rules) -> Result<(), String> {
        let largest = rules.clamp((usize::MAX, usize::MAX));
        for fields in self.lists.iter().map(|list| &list.record).chain([&self.numbers]) {
            for point in fields.points.iter().filter(|point| !point.on.is_empty()) {
                if point.on.iter().cloned().flatten().all(|level| rules.forbids(level)) {
                    let name = fields.name_of(point);
                    return Err(format!(
                        "the point {name} has no cell to stand on: each value that it may stand on has a count of 0"
                    ));
                } else if rules.has_foreign_diagonal() && point.allows(0) {
                    let name = fields.name_of(point);
                    return Err(format!(
                        "the point {name} cannot be kept off a diagonal whose value is none of the cells'"
                    ));
                }
            }
        }
        for List { name, length, record, .. } in &self.lists {
            let most = match length.most.quantity {
                Quantity::CaseNumber(index) => {
                    let ends = self.numbers.fields[index].ranges.iter().map(|limits| limits.most);
                    let constants = ends.filter(|end| end.quantity == Quantity::Zero);
                    constants
                        .map(|end| end.offset.saturating_add(length.most.offset))
                        .min()
                        .unwrap_or(0)
                }
                _ => length.most.value(Known::size(largest)),
            };
            if !(1..=MOST_FIELDS).contains(&record.len()) {
                return Err(format!("a record of `{name}` must have 1 to {MOST_FIELDS} fields"));
            } else if length.is_empty() || most < 0 {
                return Err(format!("no length is allowed for `{name}`"));
            } else if most > MOST_RECORDS as i64 {
                return Err(format!(
                    "`{name}` can be at most {} long",
                    with_commas(MOST_RECORDS as u64)
                ));
            }
        }
        for second in &self.grids {
            let mut sized = second.rules.clone();
            sized.rows = rules.rows.clone();
            sized.columns = rules.columns.clone();
            sized.is_square = rules.is_square;
            sized.check().map_err(|cause| format!("in `{}`: {cause}", second.name))?;
        }
        Ok(())
    }
}

fn unfit(name: &str, found: Option<&Extra>) -> String {
    let fault = if found.is_some() { "of another kind" } else { "missing" };
    format!("the extra `{name}`, which is {fault}")
}

/// The name of the first filter that rejects the grid.
pub(super) fn failed_filter(filters: &[Filter], grid: &Grid) -> Option<String> {
    filters
        .iter()
        .find(|filter| !crate::engine::guard::call_rule(&filter.name, grid, &*filter.holds))
        .map(|filter| filter.name.clone())
}

impl Debug for Filter {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
