//! Writes a grid as a Rust expression, such as
//! `gridfuzz::Grid::from_rows([".#"]).with_extra("k", 1)`. A suite's failure report puts it in a
//! regression test that the user can paste, so it must compile as it stands. That is why empty lists
//! and large numbers get explicit types.

use super::cells::{Extra, Grid, Scalar};
use crate::canvas::spelling::letter;
use crate::input::check::MOST_FIELDS;

impl Grid {
    pub(crate) fn literal(&self) -> String {
        let of_layer = |layer: Self| match layer.has_letters() {
            true if layer.height == 0 => "gridfuzz::Grid::from_rows([\"\"; 0])".into(),
            false if layer.cells.is_empty() => {
                format!("gridfuzz::Grid::from_numbers([[0; 0]; {}])", layer.height)
            }
            true => format!("gridfuzz::Grid::from_rows({:?})", layer.to_rows()),
            false => format!("gridfuzz::Grid::from_numbers({:?})", layer.to_numbers()),
        };
        let mut layers: Vec<_> = self.layers().into_iter().map(of_layer).collect();
        let mut text = match layers.len() {
            1 => layers.remove(0),
            _ => format!("gridfuzz::Grid::from_layers([{}])", layers.join(", ")),
        };
        for (name, extra) in &*self.extras {
            text += &format!("\n        .with_extra({name:?}, {})", literal_of(extra));
        }
        text
    }
}

fn literal_of(extra: &Extra) -> String {
    let scalar = |&Scalar { value, is_letter }: &Scalar| match i32::try_from(value) {
        _ if is_letter => format!("{:?}", letter(value)),
        Ok(_) => value.to_string(),
        Err(_) => format!("{value}_i64"),
    };
    match extra {
        Extra::Scalar(value) => scalar(value),
        Extra::Point(point) => format!("{point:?}"),
        Extra::Word(word) => format!("{word:?}"),
        Extra::Grid(grid) => grid.literal(),
        Extra::Grids(records) => {
            let records: Vec<_> = records.iter().map(Grid::literal).collect();
            format!("Vec::<gridfuzz::Grid>::from([{}])", records.join(", "))
        }
        Extra::Records(records) if records.is_empty() => "Vec::<i64>::new()".into(),
        Extra::Records(records) if are_tuples(records) => {
            let records: Vec<_> =
                records.iter().map(|record| tuple(record.iter().map(scalar))).collect();
            format!("vec![{}]", records.join(", "))
        }
        Extra::Records(records) => {
            let values =
                |record: &[Scalar]| record.iter().map(|field| field.value).collect::<Vec<_>>();
            let records: Vec<_> =
                records.iter().map(|record| format!("vec!{:?}", values(record))).collect();
            format!("Vec::<Vec<i64>>::from([{}])", records.join(", "))
        }
    }
}

/// Whether the records can be written as a `Vec` of tuples: all have the same field types, and not
/// too many.
fn are_tuples(records: &[Vec<Scalar>]) -> bool {
    let types = |record: &[Scalar]| record.iter().map(|field| field.is_letter).collect::<Vec<_>>();
    (1..=MOST_FIELDS).contains(&records[0].len())
        && records.iter().all(|record| types(record) == types(&records[0]))
}

/// Writes the parts as a tuple. A single part gets no brackets, since a record of one field is read
/// as a plain value.
pub(super) fn tuple(parts: impl Iterator<Item = String>) -> String {
    match &parts.collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        parts => format!("({})", parts.join(", ")),
    }
}
