//! Resizes a case by keeping only some rows, columns, layers or records, or by repeating some.
//! Shrinking, some repairs and the resizing of samples all use this.
//!
//! The caller names a *dimension* (a field that gives a side or a length) and the *bands* (ranges
//! of indices) to keep. All that depends on the dimension follows. If the rows `[0..1, 2..4]` are
//! kept, every grid with those rows loses row 1, a point in row 3 moves to row 2, and `rows`
//! becomes 3.

use super::bounds::Bound;
use super::tree::{Block, GridPart, Node};
use super::value::{Address, Value};
use crate::canvas::step::keep_bands;
use crate::canvas::{Band, Canvas, place_among, total_length};

/// A dimension, and the bands of it that are kept, in order. A band may repeat.
pub(crate) type Selection<'a> = (Address, &'a [Band]);

impl Block {
    /// Applies the selections to a case or a record. `depth` is this block's nesting, 0 for a case.
    /// The result may break rules.
    pub fn keep(&self, values: &mut [Value], depth: usize, selections: &[Selection]) {
        let selected_bands =
            |dimension| selections.iter().find(|(at, _)| *at == dimension).map(|at| at.1);
        // The bands to keep of a side or a length that is now `amount`. It may differ from its
        // dimension by a constant, as with `N-1` edges. So the bands are clipped, and the extra
        // items of a length such as `N+1` are kept.
        let clipped_bands = |bound: Bound, amount: usize| -> Vec<Band> {
            let Some(bands) = bound.dimension().and_then(selected_bands) else {
                return whole(amount);
            };
            let clipped = bands.iter().map(|band| band.start.min(amount)..band.end.min(amount));
            let beyond = amount.saturating_sub(bound.offset.max(0) as usize)..amount;
            clipped.chain([beyond]).collect()
        };
        for (slot, part) in self.parts.iter().enumerate() {
            let layer_field = part.grid().and_then(|grid_part| grid_part.layers?.dimension());
            match (&part.node, &mut values[slot]) {
                (Node::Field(field), Value::Number(number)) => {
                    if let Some((dimension, origin)) = field.index()
                        && let Some(bands) = selected_bands(dimension)
                    {
                        *number = origin + place_among(bands, (*number - origin) as usize) as i64;
                    }
                }
                (Node::Grid(grid_part), Value::Grid(grid)) => {
                    let grid = std::mem::take(&mut **grid);
                    let layer_count = layer_field.map_or(1, |at| values[at.slot].amount().max(1));
                    let layers = grid_part
                        .layers
                        .map_or(whole(1), |bound| clipped_bands(bound, layer_count));
                    let rows = clipped_bands(grid_part.rows, grid.height / layer_count);
                    let columns = clipped_bands(grid_part.columns, grid.width);
                    values[slot] =
                        grid_part.keep(&grid, layer_count, [&layers, &rows, &columns]).into();
                }
                (Node::List(list), Value::List(records)) => {
                    let width = list.record.width();
                    let bands = clipped_bands(list.length, records.len() / width);
                    let kept =
                        bands.iter().map(|band| &records[band.start * width..band.end * width]);
                    *records = kept.flatten().cloned().collect();
                    for record in records.chunks_mut(width) {
                        list.record.keep(record, depth + 1, selections);
                    }
                }
                _ => {}
            }
        }
        for (dimension, bands) in selections.iter().filter(|(at, _)| at.depth == depth) {
            values[dimension.slot] = total_length(bands).into();
        }
    }

    /// Shortens the list in `slot` to the records for which `is_kept` is true. Does nothing unless
    /// its length is a field of this block.
    pub fn keep_records(&self, values: &mut [Value], depth: usize, slot: usize, is_kept: &[bool]) {
        let length = self.list(slot).length;
        let Some(dimension) = length.dimension().filter(|at| at.depth == depth) else { return };
        let kept = (0..is_kept.len()).filter(|&record| is_kept[record]);
        let mut bands: Vec<Band> = Vec::new();
        for record in kept {
            match bands.last_mut() {
                Some(band) if band.end == record => band.end += 1,
                _ => bands.push(record..record + 1),
            }
        }
        // `keep` also updates the lists that share this length and the indices into it, but each
        // index costs time for every band. With many bands, only this list is cut, and the next
        // repair brings the rest back within its limits.
        const MOST_BANDS: usize = 100;
        if bands.len() <= MOST_BANDS && length.offset == 0 {
            return self.keep(values, depth, &[(dimension, &bands)]);
        }
        let width = self.list(slot).record.width();
        let mut places = 0..;
        let mut records = values[slot].take_list();
        records.retain(|_| places.next().is_some_and(|place| is_kept[place / width]));
        self.set_dimension(values, depth, length, records.len() / width);
        values[slot] = Value::List(records);
    }
}

impl GridPart {
    /// Keeps these layers, rows and columns of a grid of `layer_count` layers. A marker, such as a
    /// start, that would be dropped moves to the nearest cell that is left.
    fn keep(
        &self,
        grid: &Canvas<i64>,
        layer_count: usize,
        [layers, rows, columns]: [&[Band]; 3],
    ) -> Canvas<i64> {
        let pick = |grid: &Canvas<i64>, rows: &[Band], columns: &[Band]| {
            let Self { rules, .. } = self;
            match rules.values.levels_of(grid) {
                Ok(canvas) if !rules.counts.is_empty() => {
                    rules.values.values_of(&keep_bands(rules, &canvas, rows, columns))
                }
                _ => grid.picked(rows, columns),
            }
        };
        let grid = grid.map_layers(layer_count, |layer| pick(layer, rows, columns));
        if self.layers.is_none() {
            return grid;
        }
        // With each layer as one long row, keeping layers is the same as keeping rows.
        let (height, width) = (grid.height / layer_count, grid.width);
        let by_layer = Canvas { height: layer_count, width: height * width, cells: grid.cells };
        let kept = pick(&by_layer, layers, &whole(height * width));
        Canvas { height: kept.height * height, width, cells: kept.cells }
    }
}

fn whole(amount: usize) -> Vec<Band> {
    std::iter::once(0..amount).collect()
}

/// The bands that change a dimension from `old` to `new`, by repeating the index `place` or by
/// dropping indices from there on. From 3 to 5 at place 1, that keeps `0 1 1 1 2`. Dropping starts
/// earlier if it would otherwise reach the last index, since a border may lie there.
pub(crate) fn resizing(old: usize, new: usize, place: usize) -> Vec<Band> {
    if new <= old {
        let start = place.min(new.saturating_sub(1));
        return vec![0..start, start + old - new..old];
    }
    let repeats = std::iter::repeat_n(place..place + 1, new - old);
    std::iter::once(0..place).chain(repeats).chain(std::iter::once(place..old)).collect()
}
