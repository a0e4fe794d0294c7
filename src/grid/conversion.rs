//! Converts between the two forms of an input. The tree works on a *case*: a `Vec<Value>` with a
//! value for each slot. A solver gets a [`Grid`]: cells, and the other parts as named *extras*.
//!
//! A *hidden* part is no extra. It is the main grid, or a number that only repeats a size or a
//! length, and is worked out again on the way back. In the free functions, `main` is the slot whose
//! grid becomes the `Grid`'s own cells, and `depth` is how many lists enclose the block: 0 for the
//! case itself.

use std::sync::Arc;

use super::cells::{Extra, Grid, Scalar};
use crate::canvas::spelling::{Spelling, letter};
use crate::input::tree::{Block, Field, Item, List, Node, Part, Tree};
use crate::input::value::{GRID, LAYERS, Value, set_size};

impl Grid {
    pub(crate) fn of_case(tree: &Arc<Tree>, case: Vec<Value>) -> Self {
        let layers = case[LAYERS].amount().max(1);
        let mut grid = to_grid(&tree.case, case, tree.main_grid().map(|_| GRID));
        // A case stacks its layers in one tall grid, but `height` is that of one layer.
        grid.height /= layers;
        grid.tree = Some(tree.clone());
        grid
    }

    /// Fails if an extra is missing, unknown, or of another kind, and checks no other rule. The error
    /// names the broken rule, in words that can follow "breaks".
    pub(crate) fn to_case(&self, tree: &Tree) -> Result<Vec<Value>, String> {
        let mut case = vec![Value::Unset; tree.case.width()];
        set_size(
            &mut case,
            if tree.main_grid().is_some() { self.size() } else { (1, 1) },
            self.depth(),
        );
        from_grid(&tree.case, self, tree.main_grid().map(|_| GRID), 0, &mut case)?;
        // With no main grid, a hidden size has no cells to be measured from, so it gets its lower
        // limit.
        for (slot, field) in tree.case.fields().take(GRID) {
            if tree.main_grid().is_none() && tree.case.parts[slot].is_hidden {
                case[slot] = Value::Number(field.limits(&case, &Default::default()).0);
            }
        }
        Ok(case)
    }
}

/// A record that is not flat becomes a `Grid` too. This is the slot that gives that `Grid` its cells.
fn first_grid(record: &Block) -> Option<usize> {
    record.parts.iter().position(|part| part.grid().is_some())
}

/// Whether a solver can get each record as one row of values: some fields, and then perhaps a word.
fn is_flat(record: &Block) -> bool {
    record.layouts.iter().all(|layout| {
        let mut parts = visible_slots(record, layout).map(|slot| &record.parts[slot]);
        parts.find(|part| part.field().is_none()).is_none_or(|part| !part.is_multiline())
            && parts.next().is_none()
    })
}

fn visible_slots<'a>(block: &'a Block, layout: &'a [Vec<Item>]) -> impl Iterator<Item = usize> {
    layout.iter().flatten().filter_map(|item| match *item {
        Item::Part(slot) if !block.parts[slot].is_hidden => Some(slot),
        _ => None,
    })
}

fn to_grid(block: &Block, mut values: Vec<Value>, main: Option<usize>) -> Grid {
    let mut grid = main.map_or_else(
        || Grid::from_values((0, 0), Vec::new(), Spelling::INTEGER),
        |slot| cells_of(&block.parts[slot], std::mem::take(&mut values[slot])),
    );
    let mut extras = Vec::new();
    for (slot, part) in block.parts.iter().enumerate() {
        if part.is_hidden || Some(slot) == main || values[slot] == Value::Unset {
            continue;
        }
        let extra = match (&part.node, block.named_point(slot)) {
            (_, Some(point)) if point.row == slot => Extra::Point(point.cell(&values)),
            (_, Some(_)) => continue,
            (Node::Field(field), _) => Extra::Scalar(scalar(field, &values[slot])),
            (Node::Grid(_), _) => {
                Extra::Grid(Box::new(cells_of(part, std::mem::take(&mut values[slot]))))
            }
            (Node::List(list), _) => list_to_extra(list, &values[slot]),
        };
        extras.push((part.name.clone(), extra));
    }
    if !extras.is_empty() {
        grid.extras = extras.into();
    }
    grid
}

fn cells_of(part: &Part, value: Value) -> Grid {
    let canvas = if let Value::Grid(canvas) = value { *canvas } else { Default::default() };
    let spelling =
        part.grid().map_or(Spelling::INTEGER, |grid_part| grid_part.rules.values.spelling.clone());
    Grid::from_values(canvas.size(), canvas.cells, spelling)
}

fn scalar(field: &Field, value: &Value) -> Scalar {
    Scalar { value: value.number(), is_letter: field.spelling.is_letter() }
}

fn list_to_extra(list: &List, value: &Value) -> Extra {
    let block = &list.record;
    if list.word.is_some() && list.letter().spelling.is_letter() {
        return Extra::Word(value.list().iter().map(|code| letter(code.number())).collect());
    } else if !is_flat(block) {
        let grid = |record: &[Value]| to_grid(block, record.into(), first_grid(block));
        return Extra::Grids(list.records(value).map(grid).collect());
    }
    let row = |record: &[Value]| {
        let mut row = Vec::with_capacity(record.len());
        for slot in visible_slots(block, &block.layouts[block.kind(record)]) {
            match &block.parts[slot].node {
                Node::List(word) => {
                    row.extend(record[slot].list().iter().map(|value| scalar(word.letter(), value)))
                }
                _ => row.push(scalar(block.field(slot), &record[slot])),
            }
        }
        row
    };
    Extra::Records(list.records(value).map(row).collect())
}

fn from_grid(
    block: &Block,
    grid: &Grid,
    main: Option<usize>,
    depth: usize,
    values: &mut [Value],
) -> Result<(), String> {
    if let Some((name, _)) = grid.extras.iter().find(|(name, _)| block.slot_of(name).is_none()) {
        return Err(format!("the description, which has no extra called `{name}`"));
    }
    for (slot, part) in block.parts.iter().enumerate() {
        let extra = grid.find_extra(&part.name);
        let value = match (&part.node, extra, block.named_point(slot)) {
            _ if slot > 0 && !block.has(slot, values) => continue,
            _ if Some(slot) == main => {
                let value = canvas_of(part, grid);
                Some(value.ok_or(if grid.has_letters() {
                    "the rule that cells are numbers: this grid's cells are letters"
                } else {
                    "the rule that cells are letters: this grid's cells are numbers"
                })?)
            }
            _ if part.is_hidden => continue,
            (_, Some(&Extra::Point(cell)), Some(point)) => {
                point.move_to(cell, values);
                continue;
            }
            (Node::Field(field), Some(&Extra::Scalar(scalar)), None) => (scalar.is_letter
                == field.spelling.is_letter())
            .then_some(Value::Number(scalar.value)),
            (Node::Grid(_), Some(Extra::Grid(other)), _) if other.depth() == 1 => {
                canvas_of(part, other)
            }
            (Node::List(list), Some(extra), _) => {
                list_from_extra(list, extra, depth + 1)?.map(Value::List)
            }
            _ => None,
        };
        let fault = if extra.is_some() { "of another kind" } else { "missing" };
        values[slot] =
            value.ok_or_else(|| format!("the extra `{}`, which is {fault}", part.name))?;
    }
    set_hidden_dimensions(block, values, depth);
    Ok(())
}

fn canvas_of(part: &Part, grid: &Grid) -> Option<Value> {
    let has_letters = part.grid()?.rules.values.are_letters();
    (has_letters == grid.has_letters() || grid.cells.is_empty()).then(|| grid.canvas().into())
}

/// The values of all the list's records, or `Ok(None)` if the extra is not the kind that the list
/// needs.
fn list_from_extra(list: &List, extra: &Extra, depth: usize) -> Result<Option<Vec<Value>>, String> {
    let block = &list.record;
    let width = block.width();
    match extra {
        Extra::Word(word) if list.word.is_some() && list.letter().spelling.is_letter() => {
            Ok(Some(word.chars().map(|letter| Value::Number(letter as i64)).collect()))
        }
        Extra::Grids(grids) if !is_flat(block) => {
            let mut values = vec![Value::Unset; grids.len() * width];
            for (grid, record) in grids.iter().zip(values.chunks_mut(width)) {
                from_grid(block, grid, first_grid(block), depth, record)?;
            }
            Ok(Some(values))
        }
        Extra::Records(rows) if is_flat(block) => {
            let mut values = vec![Value::Unset; rows.len() * width];
            let mut records = rows.iter().zip(values.chunks_mut(width));
            let are_whole =
                records.all(|(row, record)| from_row(block, row, depth, record).is_some());
            Ok(are_whole.then_some(values))
        }
        _ => Ok(None),
    }
}

/// Fills in a flat record from a row of values, or gives `None` if the row does not fit. A letter
/// field also takes a number as its code point, since records of several shapes come as
/// `Vec<Vec<i64>>`.
fn from_row(block: &Block, row: &[Scalar], depth: usize, record: &mut [Value]) -> Option<()> {
    let value = |field: &Field, scalar: &Scalar| {
        (field.spelling.is_letter() || !scalar.is_letter).then_some(Value::Number(scalar.value))
    };
    if block.layouts.len() > 1 {
        record[0] = value(block.field(0), row.first()?)?;
    }
    let mut row = row.iter();
    for slot in visible_slots(block, &block.layouts[block.kind(record)]) {
        record[slot] = match &block.parts[slot].node {
            Node::List(word) => Value::List(
                row.by_ref().map(|scalar| value(word.letter(), scalar)).collect::<Option<_>>()?,
            ),
            _ => value(block.field(slot), row.next()?)?,
        };
    }
    set_hidden_dimensions(block, record, depth);
    row.next().is_none().then_some(())
}

/// Fills in the sides and lengths that are still unset, by measuring the grids and lists that they
/// describe.
fn set_hidden_dimensions(block: &Block, values: &mut [Value], depth: usize) {
    for (slot, part) in block.parts.iter().enumerate() {
        let amounts = match (&part.node, &values[slot]) {
            (Node::Grid(grid_part), Value::Grid(grid)) => {
                [Some((grid_part.rows, grid.height)), Some((grid_part.columns, grid.width))]
            }
            (Node::List(list), value @ Value::List(_)) => {
                [Some((list.length, list.records(value).len())), None]
            }
            _ => continue,
        };
        for (bound, amount) in amounts.into_iter().flatten() {
            if bound
                .dimension()
                .is_some_and(|at| at.depth == depth && values[at.slot] == Value::Unset)
            {
                block.set_dimension(values, depth, bound, amount);
            }
        }
    }
}
