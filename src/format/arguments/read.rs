//! Reads a case from the JSON arguments of a function. `Reader::read` calls this when the
//! description has an `arguments` line. It checks only the form, and no limits or rules.

use serde_json::Value as Json;

use super::examples::examples;
use crate::canvas::Canvas;
use crate::canvas::rules::MOST_CELLS;
use crate::canvas::spelling::Spelling;
use crate::format::error::ReadError;
use crate::format::lines::Lines;
use crate::format::partial::{PartialBlock, Tokens};
use crate::input::bounds::Bound;
use crate::input::tree::{Block, Item, List, MOST_RECORDS, Node, Notation};
use crate::input::value::{Scope, Value};
use crate::wording::{pluralized, printable, with_commas};

impl Lines<'_> {
    /// Reads the rest of the text as one call's arguments.
    pub(crate) fn arguments(
        &mut self,
        case: &Block,
        tokens: &mut Tokens,
    ) -> Result<Vec<Value>, ReadError> {
        let mut all = examples(&self.rest()?)?.into_iter();
        let example = all.next().ok_or_else(|| self.ended("the arguments"))?;
        if let Some(second) = all.next() {
            let cause = "expected the arguments of one call, found a second example";
            return Err(ReadError::new(second.arguments[0].line, 1, cause));
        }
        let (wanted, found) = (case.notations.len(), example.arguments.len());
        if wanted != found {
            let cause = format!("expected {}, found {found}", pluralized(wanted, "argument"));
            return Err(ReadError::new(example.arguments[0].line, 1, cause));
        }
        let scope = Scope::of_case();
        let mut partial = PartialBlock::new(case, &scope);
        for (index, argument) in example.arguments.iter().enumerate() {
            read_argument(&mut partial, index, &argument.value, tokens)
                .map_err(|cause| ReadError::new(argument.line, 1, cause))?;
        }
        Ok(partial.values)
    }
}

/// Reads `json` into the parts on line `index` of the layout. A record has only line 0.
fn read_argument(
    partial: &mut PartialBlock,
    index: usize,
    json: &Json,
    tokens: &mut Tokens,
) -> Result<(), String> {
    let block = partial.block;
    let (line, notation) = (&block.layouts[0][index], block.notations[index]);
    let slots: Vec<_> = line.iter().filter_map(Item::slot).collect();
    let name = &block.parts[slots[0]].name;
    let mismatch = |expected: String| {
        format!("expected {expected} for `{name}`, found `{}`", printable(&json.to_string(), 40))
    };
    let flatten = |depth| Flat::of(json, notation, depth).ok_or_else(|| mismatch(notation.form()));
    match &block.parts[slots[0]].node {
        Node::List(list) if list.word.is_none() => {
            let records = json.as_array().ok_or_else(|| mismatch("a list".into()))?;
            set_length(partial, list.length, records.len(), MOST_RECORDS).map_err(mismatch)?;
            partial.values[slots[0]] = Value::List(read_records(partial, list, records, tokens)?);
        }
        Node::List(word) => {
            let flat = flatten(1)?;
            set_length(partial, word.length, flat.lengths[0], MOST_RECORDS).map_err(mismatch)?;
            let letters = flat.values(&word.letter().spelling, tokens).map_err(mismatch)?;
            partial.values[slots[0]] =
                Value::List(letters.into_iter().map(Value::Number).collect());
        }
        Node::Grid(grid_part) => {
            let bounds: Vec<_> =
                grid_part.layers.into_iter().chain([grid_part.rows, grid_part.columns]).collect();
            let flat = flatten(bounds.len())?;
            let mut room = MOST_CELLS;
            for (&bound, &length) in bounds.iter().zip(&flat.lengths) {
                set_length(partial, bound, length, room).map_err(mismatch)?;
                room /= length.max(1);
            }
            let (&width, outer) = flat.lengths.split_last().expect("a grid has columns");
            let cells = flat.values(&grid_part.rules.values.spelling, tokens).map_err(mismatch)?;
            partial.values[slots[0]] =
                Canvas { height: outer.iter().product(), width, cells }.into();
        }
        Node::Field(_) => {
            let mut texts = flatten(notation.brackets)?.texts;
            // Several fields without brackets are one string, such as `"E 2"`.
            if notation.brackets == 0 && slots.len() > 1 {
                texts = texts.concat().split(' ').map(String::from).collect();
            }
            if texts.len() != slots.len() {
                return Err(mismatch(pluralized(slots.len(), "value")));
            }
            for (&slot, text) in slots.iter().zip(texts) {
                let field = block.field(slot);
                let value = tokens.of_field(field, &text).map(Value::Number);
                let value =
                    value.ok_or_else(|| mismatch(format!("a {}", field.spelling.noun())))?;
                // If this field is the size of an earlier grid or list, it must agree with that.
                if partial.values[slot] != Value::Unset && partial.values[slot] != value {
                    return Err(mismatch(partial.values[slot].number().to_string()));
                }
                partial.values[slot] = value;
            }
        }
    }
    partial.work_out_unstated();
    Ok(())
}

fn read_records(
    partial: &PartialBlock,
    list: &List,
    records: &[Json],
    tokens: &mut Tokens,
) -> Result<Vec<Value>, String> {
    let mut scope = partial.scope.inside(&partial.values, records.len());
    let mut values = Vec::new();
    for json in records {
        let mut record = PartialBlock::new(&list.record, &scope);
        read_argument(&mut record, 0, json, tokens)?;
        values.extend(record.values);
        scope.position += 1;
    }
    Ok(values)
}

/// Checks a JSON list's length against `bound` and `most`, and sets `bound` if that is still
/// unknown. The error says what was expected.
fn set_length(
    partial: &mut PartialBlock,
    bound: Bound,
    length: usize,
    most: usize,
) -> Result<(), String> {
    partial.set_if_unknown(bound, length);
    match partial.amount(bound) {
        _ if length > most => Err(format!("a length of at most {}", with_commas(most as u64))),
        Some(wanted) if wanted != length => Err(format!("a length of {wanted}")),
        _ => Ok(()),
    }
}

/// Nested JSON lists, flattened: `[[1,2,3],[4,5,6]]` has the lengths 2 and 3, and six texts.
#[derive(Default)]
struct Flat {
    /// From the outermost list in.
    lengths: Vec<usize>,
    /// The values, in reading order.
    texts: Vec<String>,
}

impl Flat {
    /// Flattens `depth` levels of lists. If that is one more than the notation's brackets, each
    /// string counts as a list of its letters. Returns `None` if the JSON has another form, or if
    /// the lists of one level differ in length.
    fn of(json: &Json, notation: Notation, depth: usize) -> Option<Self> {
        let mut flat = Self::default();
        flat.add(json, notation, 0, depth)?;
        // An empty list hides the lengths inside it.
        flat.lengths.resize(depth, 0);
        Some(flat)
    }

    fn add(&mut self, json: &Json, notation: Notation, level: usize, depth: usize) -> Option<()> {
        match (json, level < notation.brackets, notation.is_quoted) {
            (Json::Array(items), true, _) => {
                self.set_length(level, items.len())?;
                items.iter().try_for_each(|item| self.add(item, notation, level + 1, depth))?;
            }
            (Json::String(text), false, true) if level < depth => {
                self.set_length(level, text.chars().count())?;
                self.texts.extend(text.chars().map(String::from));
            }
            (Json::String(text), false, true) => self.texts.push(text.clone()),
            (Json::Number(_) | Json::Bool(_), false, false) => self.texts.push(json.to_string()),
            _ => return None,
        }
        Some(())
    }

    fn set_length(&mut self, level: usize, length: usize) -> Option<()> {
        if level == self.lengths.len() {
            self.lengths.push(length);
        }
        (self.lengths[level] == length).then_some(())
    }

    /// Parses the texts. The error says what was expected.
    fn values(&self, spelling: &Spelling, tokens: &mut Tokens) -> Result<Vec<i64>, String> {
        let value = |text: &String| match spelling {
            Spelling::Letter => spelling.read(text),
            _ => tokens.value(spelling, text),
        };
        let values: Option<_> = self.texts.iter().map(value).collect();
        values.ok_or_else(|| format!("{}s", spelling.noun()))
    }
}

impl Notation {
    /// Describes the notation for an error, as in `a list of equally long lists of numbers`.
    fn form(self) -> String {
        let value = if self.is_quoted { "string" } else { "number" };
        match self.brackets {
            0 => format!("a {value}"),
            1 if self.is_quoted => "a list of strings, which in a grid are equally long,".into(),
            brackets => {
                format!("a list of {}{value}s", "equally long lists of ".repeat(brackets - 1))
            }
        }
    }
}
