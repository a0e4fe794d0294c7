//! Builds a tree from the lines of a description. `parts.rs` first creates the named parts. This
//! file then applies each line, which gives a part its values or limits, or adds a rule. Last, it
//! checks that an input with this layout can be read back.

use super::cases::{cases, last_line};
use super::layout::check_layout;
use super::names::PartPath;
use super::notation::check_notations;
use super::parts::{Declarations, dimensions_of};
use super::statement::{DescriptionError, Statement};
use super::words::{
    LineError, Parsed, amounts, ends, is, letter_values, listed_words, number, numbers,
    spaced_values, spelling_of, subset,
};
use crate::canvas::rules::MOST_CELLS;
use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::input::bounds::{Bound, Limits, Quantity};
use crate::input::tree::{Field, List, PointFields, Style, Tree};
use crate::input::value::{Address, COLUMNS, GRID, LAYERS, ROWS};
use crate::rules::KINDS;
use crate::rules::kind::Target;
use crate::wording::printable;

pub(super) fn tree(statements: &[Statement]) -> Result<Tree, DescriptionError> {
    let first = |keyword| {
        let missing =
            || DescriptionError::overall(format!("a line that starts with `{keyword}` is missing"));
        statements.iter().find(|statement| statement.keyword == keyword).ok_or_else(missing)
    };
    let cases = first("cases")?.read(cases)?;
    let input = first("arguments").or_else(|_| first("input"))?;
    let mut tree = Tree { cases, case: Declarations::case(statements, input)? };

    // Letters, cells and points come first. A limit must know which fields are plain numbers, and
    // `point start from 1 on .` must know the cells' values.
    let phase = |statement: &&Statement| match statement.keyword {
        "letter" | "choice" => 0,
        "cells" => 1,
        "point" => 2,
        _ => 3,
    };
    let mut in_order: Vec<_> = statements.iter().collect();
    in_order.sort_by_key(phase);
    for statement in in_order {
        statement.read(|words| tree.add(statement, words))?;
    }
    let mut names = input.words.iter().flat_map(|word| word.split(['/', '[', ']', ',']));
    let has_side = names.any(|name| is(name, "side"));
    if has_side && tree.case.is_written(COLUMNS) {
        return Err(input.error("`side` stands for both `rows` and `columns`, so the `input` line cannot have `columns` too"));
    }
    tree.settle_size(has_side || first("square").is_ok()).map_err(DescriptionError::overall)?;
    tree.assign_roles();
    let check = if tree.has_arguments() { check_notations } else { check_layout };
    check(&tree).map_err(|cause| input.error(cause))?;
    Ok(tree)
}

impl Tree {
    /// Applies one line. `words` are those after its keyword.
    fn add(&mut self, statement: &Statement, words: &[&str]) -> Parsed<()> {
        if let Some(kind) = KINDS.iter().find(|kind| kind.keyword == statement.keyword) {
            let mut target = Target::new(self, statement.grid.as_deref(), &statement.text())?;
            return (kind.add)(&mut target, words);
        }
        match (statement.keyword, words) {
            ("cases" | "input" | "arguments", _) | ("square", []) => {}
            ("cells", _) => self.set_cells(&PartPath::in_case(GRID), words)?,
            ("size", [range]) => {
                [ROWS, COLUMNS].into_iter().try_for_each(|side| self.set_side(side, range))?
            }
            ("rows", [range]) => self.set_side(ROWS, range)?,
            ("columns", [range]) => self.set_side(COLUMNS, range)?,
            ("layers", [range]) => {
                self.set_side(LAYERS, range)?;
                self.main_mut()?.layers = Some(Quantity::Number(Address::in_case(LAYERS)).plus(0));
            }
            ("grid" | "word" | "records", _) => self.declare(statement, words)?,
            ("number", [name, ranges @ ..]) if !ranges.is_empty() => {
                self.add_limits(name, ranges)?
            }
            ("letter", [name, values @ ..]) if !values.is_empty() => {
                self.set_choices(name, spaced_values(values)?)?
            }
            ("choice", [name, values @ ..]) if !values.is_empty() => {
                self.set_choices(name, listed_words(values)?)?
            }
            ("point", [name, words @ ..]) => self.add_point(name, words)?,
            ("gap", [cases]) if is(cases, "cases") => self.cases.framing.has_blank_lines = true,
            ("gap", [layers]) if is(layers, "layers") => {
                self.main_mut()?.has_blank_lines_between_layers = true
            }
            ("gap", [name]) => self.records_mut(name)?.framing.has_blank_lines = true,
            ("end", [name, last @ ..]) => {
                self.records_mut(name)?.framing.last_line = Some(last_line(last)?)
            }
            _ => return Err(LineError::WrongForm),
        }
        Ok(())
    }

    fn records_mut(&mut self, name: &str) -> Parsed<&mut List> {
        let path = self.find(name, |part| part.list().is_some_and(|list| list.word.is_none()))?;
        Ok(self.list_mut(
            &path.ok_or_else(|| format!("no `records` line declares `{}`", printable(name, 40)))?,
        ))
    }

    fn set_side(&mut self, side: usize, range: &str) -> Parsed<()> {
        let (least, most) = amounts(range)?.into_inner();
        if side == LAYERS && least == 0 {
            return Err(LineError::Invalid("a grid has at least 1 layer".into()));
        }
        let [least, most] = [least, most].map(|end| i64::try_from(end).unwrap_or(i64::MAX));
        // A line for `rows` or `columns` overrides one for `size`.
        let ranges = &mut self.field_mut(&PartPath::in_case(side)).ranges;
        *ranges = vec![Limits::constant(least, most)];
        Ok(())
    }

    /// Gives a grid or a list its dimensions, and a grid or a word its values.
    fn declare(&mut self, statement: &Statement, words: &[&str]) -> Parsed<()> {
        let path =
            self.find(words[0], |part| part.field().is_none())?.ok_or(LineError::WrongForm)?;
        let mut bounds = Vec::new();
        for (name, range) in dimensions_of(statement) {
            bounds.push(match self.block(&path.lists).slot_of(&name) {
                // The size is a constant or another number, as in `3 by K`, so it has no field.
                None => self.bound(ends(range)[0], &path)?,
                Some(slot) => {
                    let dimension = PartPath { lists: path.lists.clone(), slot };
                    let Limits { least, most } =
                        self.limits(range, &Spelling::INTEGER, &dimension)?;
                    let limits = [
                        Limits { least, most },
                        Limits { least: Bound::constant(0), most: Bound::NO_MOST },
                    ];
                    self.field_mut(&dimension).ranges.extend(limits);
                    Quantity::Number(dimension.address()).plus(0)
                }
            });
        }
        match (statement.keyword, &bounds[..]) {
            ("grid", &[rows, columns]) => {
                (self.grid_mut(&path).rows, self.grid_mut(&path).columns) = (rows, columns);
                self.set_cells(&path, &words[4..])
            }
            ("grid", _) => self.set_cells(&path, &words[1..]),
            (keyword, _) => {
                self.list_mut(&path).length = bounds[0];
                if keyword == "word" { self.set_letters(&path, &words[2..]) } else { Ok(()) }
            }
        }
    }

    /// Sets a grid's style and values from words such as `packed . #` or `listed row column from 0`.
    fn set_cells(&mut self, path: &PartPath, words: &[&str]) -> Parsed<()> {
        let mut greatest = None;
        let (style, values) = match *words {
            [listed, first, second, from, origin @ ("0" | "1"), ref order @ ..]
                if is(listed, "listed") && is(from, "from") && self.part(path).is_hidden =>
            {
                let is_column_first = is(first, "column") && is(second, "row");
                let is_row_first = is(first, "row") && is(second, "column");
                let is_shuffled = is(&order.join(" "), "in any order");
                if !(is_column_first || is_row_first) || !(is_shuffled || order.is_empty()) {
                    return Err(LineError::WrongForm);
                }
                let origin = (origin == "1").into();
                (Style::Listed { is_column_first, origin, is_shuffled }, Values::integers(0..=1))
            }
            // As in `spaced -1 1..K`: the last range ends at a number that varies by case.
            [spaced, ref earlier @ .., last]
                if is(spaced, "spaced")
                    && let spelling = spelling_of(&words[1..])
                    && let Some(least) = number(ends(last)[0], &spelling)
                    && let Ok(bound) = self.bound(ends(last)[1], path)
                    && bound.as_constant().is_none()
                    && let Some(mut ranges) = earlier
                        .iter()
                        .map(|word| numbers(word, &spelling))
                        .collect::<Option<Vec<_>>>() =>
            {
                // Allow enough values for the largest grid. `greatest` then caps them in each case.
                let most =
                    bound.factor.saturating_mul(MOST_CELLS as i64).saturating_add(bound.offset);
                ranges.push(least..=most);
                greatest = Some(bound);
                (Style::Spaced, Values::new(ranges, spelling)?)
            }
            // The same for digits without spaces, as in `packed 1..K`.
            [packed, ref earlier @ .., last]
                if is(packed, "packed")
                    && let [least @ ("0" | "1"), most] = ends(last)
                    && let Ok(bound) = self.bound(most, path)
                    && bound.as_constant().is_none() =>
            {
                // Packed digits are letters, so the limit is on their code points.
                greatest = Some(Bound { offset: bound.offset.saturating_add('0' as i64), ..bound });
                let digits = format!("{least}..9");
                (Style::Packed, letter_values(&[earlier, &[&digits]].concat())?)
            }
            _ => styled_values(words)?,
        };
        let grid_part = self.grid_mut(path);
        (grid_part.style, grid_part.rules.values, grid_part.greatest) = (style, values, greatest);
        Ok(())
    }

    /// Sets the values of a `word`. If they are one range of numbers, as in `spaced 1..N`, they are
    /// stored as limits, which may name other numbers. Otherwise they are a fixed set of choices.
    fn set_letters(&mut self, path: &PartPath, words: &[&str]) -> Parsed<()> {
        let letter = PartPath { lists: [&path.lists[..], &[path.slot]].concat(), slot: 0 };
        let spelling = spelling_of(words);
        if let [spaced, range] = *words
            && is(spaced, "spaced")
            && number(ends(range)[0], &spelling).is_some()
            && let Ok(limits) = self.limits(range, &spelling, &letter)
        {
            *self.field_mut(&letter) = Field { spelling, ..Field::number(vec![limits]) };
            return Ok(());
        }
        let (style, letters) = styled_values(words)?;
        *self.field_mut(&letter) = Field::one_of(letters);
        self.list_mut(path).word = Some(style);
        Ok(())
    }

    fn add_limits(&mut self, name: &str, words: &[&str]) -> Parsed<()> {
        let path = self.find_field(name)?;
        let block = self.block(&path.lists);
        if block.field(path.slot).choices.is_some() || block.named_point(path.slot).is_some() {
            return Err(LineError::Invalid(format!(
                "`{name}` is a letter or a point, and takes no limits"
            )));
        }
        let spelling = spelling_of(words);
        let ranges = words.iter().filter(|word| !is(word, "and"));
        let ranges: Result<Vec<_>, _> =
            ranges.map(|range| self.limits(range, &spelling, &path)).collect();
        let field = self.field_mut(&path);
        field.ranges.extend(ranges?);
        field.spelling = spelling;
        Ok(())
    }

    fn set_choices(&mut self, name: &str, choices: Values) -> Parsed<()> {
        let path = self.find_field(name)?;
        if self.part(&path).is_hidden || self.field_mut(&path).choices.is_some() {
            return Err(LineError::Invalid(format!("`{name}` was given its values before")));
        }
        *self.field_mut(&path) = Field::one_of(choices);
        Ok(())
    }

    /// Applies `point start from 1 on .` or `point r c from 0`. `words` follow the first name.
    fn add_point(&mut self, name: &str, words: &[&str]) -> Parsed<()> {
        let PartPath { lists, slot: row } = self.find_field(name)?;
        let (column, origin, on) = match *words {
            [from, origin @ ("0" | "1"), ref on @ ..] if is(from, "from") => (None, origin, on),
            [column, from, origin @ ("0" | "1"), ref on @ ..] if is(from, "from") => {
                (Some(self.find_field(column)?), origin, on)
            }
            _ => return Err(LineError::WrongForm),
        };
        let on = match on {
            [] => Vec::new(),
            [on, words @ ..] if is(on, "on") => subset(words, &self.main_mut()?.rules.values)?,
            _ => return Err(LineError::WrongForm),
        };
        let is_named = column.is_none();
        let column = match column {
            // `parts.rs` gave a point with one name two slots in a row.
            None if lists.is_empty() => row + 1,
            Some(column) if column.lists == lists && column.slot != row => column.slot,
            _ => {
                return Err(LineError::Invalid(
                    "in a record, a point is two of its fields, as in `point r c from 1`".into(),
                ));
            }
        };
        let block = self.block_mut(&lists);
        let is_taken = |slot: usize| {
            let has_slot = |point: &PointFields| [point.row, point.column].contains(&slot);
            block.parts.get(slot).is_none_or(|part| {
                part.is_hidden || part.field().is_none_or(|field| field.choices.is_some())
            }) || block.points.iter().any(|point| has_slot(point) && (is_named || point.is_named))
        };
        if is_taken(row) || is_taken(column) {
            return Err(LineError::Invalid(
                "a point needs two number fields that no other point uses".into(),
            ));
        }
        let point = PointFields { row, column, origin: (origin == "1").into(), on, is_named };
        block.points.push(point.clone());
        for (slot, limits) in point.limits() {
            self.field_mut(&PartPath { lists: lists.clone(), slot }).ranges.push(limits);
        }
        Ok(())
    }
}

/// Parses `packed`, `spaced` or `words`, and the values that follow it.
fn styled_values(words: &[&str]) -> Parsed<(Style, Values)> {
    match words {
        [style, words @ ..] if is(style, "packed") => Ok((Style::Packed, letter_values(words)?)),
        [style, words @ ..] if is(style, "spaced") => Ok((Style::Spaced, spaced_values(words)?)),
        [style, words @ ..] if is(style, "words") && !words.is_empty() => {
            Ok((Style::Spaced, listed_words(words)?))
        }
        _ => Err(LineError::WrongForm),
    }
}
