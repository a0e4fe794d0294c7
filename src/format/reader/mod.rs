//! Reads an input text into cases, following the layout that a tree describes. `writer.rs` does the
//! reverse. The reader checks only the form, such as the number of values on a line. Limits and
//! rules are checked afterwards, by `input/check.rs`.
//!
//! It reads users' samples and saved inputs, and `infer/` uses it to try each guess at a format.

mod grid;
mod split;

use self::split::{has_data, letters_in, tokens};
use super::error::ReadError;
use super::input::Receiver;
use super::line::Line;
use super::lines::Lines;
use super::partial::{PartialBlock, Tokens};
use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::input::tree::{
    Block, Field, Framing, Item, List, MOST_RECORDS, Node, Role, Style, Tree,
};
use crate::input::value::{Scope, Value};
use crate::wording::{pluralized, with_commas};

const MOST_CASES: usize = 1_000_000;
/// The error for going over [`Reader::most_listed_cells`]. `infer/` recognises it and rewords it.
pub(crate) const TOO_MANY_LISTED_CELLS: &str = "expected points on fewer cells";

pub(crate) struct Reader<'a, 'b> {
    lines: &'a mut Lines<'b>,
    /// While a format is being guessed, this collects the unparsed tokens. See [`Tokens`].
    pub tokens: Option<Vec<String>>,
    /// How many more cells may be allocated for grids that are given as lists of points
    /// (`cells listed`). A few bytes of text can state a huge grid of that kind.
    pub most_listed_cells: usize,
    /// The number of the last line that was read.
    last_line: usize,
    /// How many points the next such grid has, as the `listed` item of the layout stated.
    listed_count: i64,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(lines: &'a mut Lines<'b>) -> Self {
        lines.allow_long_lines();
        Self { lines, tokens: None, most_listed_cells: usize::MAX, last_line: 0, listed_count: 0 }
    }

    /// Reads the whole input, and passes the values of each case to `each`.
    pub fn read(&mut self, tree: &Tree, each: Receiver<Vec<Value>>) -> Result<(), ReadError> {
        let Tree { cases, case: block } = tree;
        #[cfg(feature = "infer")]
        if tree.has_arguments() {
            let case = self.lines.arguments(block, &mut Tokens(self.tokens.as_mut()))?;
            return each(case).map_err(|refusal| ReadError::new(1, 1, refusal.cause));
        }
        let count = if cases.is_counted {
            let what = || "the number of cases".into();
            Some(self.lines.expect(what)?.count(what, MOST_CASES)?)
        } else {
            let is_fixed =
                cases.count.start() == cases.count.end() && cases.framing.last_line.is_none();
            is_fixed.then_some(*cases.count.end() as usize)
        };
        for number in 1..=count.unwrap_or(usize::MAX) {
            let Some(first) = self.peek(block)? else {
                if number > 1 && count.is_none() && cases.framing.last_line.is_none() {
                    break;
                }
                let total = match count {
                    Some(count) if cases.is_counted => format!(" of {count}"),
                    _ => String::new(),
                };
                return Err(self.lines.ended(&format!("case {number}{total}")));
            };
            if number > 1 && self.skip_last_line(&cases.framing, &first)? {
                break;
            }
            let case = self.read_block(block, &Scope::of_case(), count == Some(1))?;
            each(case).map_err(|refusal| first.error(refusal.cause))?;
        }
        let main = tree.main_grid().map(|main| &main.rules.values);
        let more = self.lines.next_such_that(|line| has_data(line, main))?;
        more.map_or(Ok(()), |line| Err(line.unexpected("the end of the input")))
    }

    /// The next line that has data. Spaces and commas are data only if they are among the values.
    fn next(&mut self, values: Option<&Values>) -> Result<Option<Line>, ReadError> {
        let line = self.lines.next_such_that(|line| has_data(line, values))?;
        self.last_line = line.as_ref().map_or(self.last_line, |line| line.number);
        Ok(line)
    }

    /// The first line of the next case or record, which is not yet consumed.
    fn peek(&mut self, block: &Block) -> Result<Option<Line>, ReadError> {
        let values = first_values(block);
        let line = self.lines.next_such_that(|line| has_data(line, values))?;
        line.iter().for_each(|line| self.lines.put_back(line.clone()));
        Ok(line)
    }

    /// Consumes the peeked line `next` if it marks the end, as `0 0` may. Returns whether it did.
    fn skip_last_line(&mut self, framing: &Framing, next: &Line) -> Result<bool, ReadError> {
        Ok(framing.is_last_line(next.text()) && self.next(None)?.is_some())
    }

    /// Whether a grid or a list of unstated length ends before `line`. It ends at a blank line,
    /// which shows as a jump in the line numbers. With `is_last`, blank lines do not end it.
    fn ends_before(&self, line: &Line, is_last: bool) -> bool {
        !is_last && line.number > self.last_line + 1
    }

    /// Reads one case or record. `ends_input` says that nothing can follow it in the input.
    fn read_block(
        &mut self,
        block: &Block,
        scope: &Scope,
        ends_input: bool,
    ) -> Result<Vec<Value>, ReadError> {
        let mut partial = PartialBlock::new(block, scope);
        let layout = &block.layouts[self.layout_of_next(block)?];
        for (index, line) in layout.iter().enumerate() {
            let is_last = ends_input && index + 1 == layout.len();
            match line[..] {
                [] => {}
                [Item::Part(slot)] if let Some(grid_part) = block.parts[slot].grid() => {
                    partial.values[slot] =
                        self.read_grid(&mut partial, slot, grid_part, is_last)?.into();
                }
                [Item::Part(slot)] if block.parts[slot].is_multiline() => {
                    partial.values[slot] =
                        Value::List(self.read_records(&mut partial, slot, is_last)?);
                }
                [Item::Part(slot)] if let Some(word) = block.parts[slot].list() => {
                    partial.values[slot] = self.read_lone_word(&mut partial, slot, word)?;
                }
                _ => self.read_line(&mut partial, line)?,
            }
            partial.work_out_unstated();
        }
        Ok(partial.values)
    }

    /// The index of the next record's layout. Where there are several, its first token chooses.
    fn layout_of_next(&mut self, block: &Block) -> Result<usize, ReadError> {
        if block.layouts.len() == 1 {
            return Ok(0);
        }
        let kinds = block.field(0).choices.as_ref().expect("records of several kinds name them");
        let Some(line) = self.peek(block)? else { return Ok(0) };
        let first = tokens(&line, &[kinds]).next();
        let kind = first.and_then(|token| kinds.level(kinds.spelling.read(token)?));
        kind.map(|kind| kind as usize).ok_or_else(|| {
            let all: Vec<_> =
                (0..kinds.levels).map(|kind| kinds.spell(kinds.value(kind))).collect();
            line.unexpected(&format!("a record that starts with {}", all.join(" or ")))
        })
    }

    fn read_line(&mut self, partial: &mut PartialBlock, items: &[Item]) -> Result<(), ReadError> {
        let block = partial.block;
        let choices: Vec<_> = items.iter().filter_map(|item| choices_of(block, item)).collect();
        let expected = || expected_on_line(block, items);
        let line =
            self.next(choices.first().copied())?.ok_or_else(|| self.lines.ended(&expected()))?;
        let all: Vec<_> = tokens(&line, &choices).collect();
        let mut rest = &all[..];
        for (index, item) in items.iter().enumerate() {
            let word = if let Item::Part(slot) = *item { block.parts[slot].list() } else { None };
            // How many tokens the item takes. A spaced word of unknown length takes all that are
            // left, except one for each later item.
            let count = match word.map(|word| (word, partial.amount(word.length))) {
                Some((_, Some(0))) => 0,
                Some((word, length)) if word.word == Some(Style::Spaced) => {
                    length.unwrap_or(rest.len().saturating_sub(items.len() - index - 1))
                }
                _ => 1,
            };
            let (taken, later) =
                rest.split_at_checked(count).ok_or_else(|| line.unexpected(&expected()))?;
            rest = later;
            self.read_item(partial, item, taken, &line)?
                .ok_or_else(|| line.unexpected(&expected()))?;
        }
        if rest.is_empty() { Ok(()) } else { Err(line.unexpected(&expected())) }
    }

    /// Stores the value of one item of a line. Returns `Ok(None)` if the tokens have the wrong type.
    fn read_item(
        &mut self,
        partial: &mut PartialBlock,
        item: &Item,
        tokens: &[&str],
        line: &Line,
    ) -> Result<Option<()>, ReadError> {
        let slot = match item {
            Item::Literal(word) => return Ok((tokens[0] == word).then_some(())),
            Item::CaseNumber => return Ok(tokens[0].parse::<i64>().ok().map(drop)),
            Item::ListedCount => {
                return Ok(tokens[0].parse().ok().map(|count| self.listed_count = count));
            }
            &Item::Part(slot) => slot,
        };
        let block = partial.block;
        let value = match &block.parts[slot].node {
            Node::List(word) => {
                let letters = match word.word {
                    Some(Style::Packed) => {
                        Some(tokens.concat().chars().map(|letter| letter as i64).collect())
                    }
                    _ => self.values(&word.letter().spelling, tokens.iter().copied()),
                };
                letters.and_then(|letters| partial.word(word, letters))
            }
            Node::Field(kind) if slot == 0 && block.layouts.len() > 1 => {
                kind.spelling.read(tokens[0]).map(Value::Number)
            }
            Node::Field(field) => {
                let number = Tokens(self.tokens.as_mut()).of_field(field, tokens[0]);
                number.map(|number| check_dimension(field, number, line)).transpose()?
            }
            Node::Grid(_) => None,
        };
        Ok(value.map(|value| partial.values[slot] = value))
    }

    /// Reads a `word` part that is alone on its line. If its length is not stated, it is the whole
    /// line, or is empty if the input has ended.
    fn read_lone_word(
        &mut self,
        partial: &mut PartialBlock,
        slot: usize,
        word: &List,
    ) -> Result<Value, ReadError> {
        let name = &partial.block.parts[slot].name;
        let Field { spelling, choices, .. } = word.letter();
        let length = partial.amount(word.length);
        let line = if length == Some(0) { None } else { self.next(choices.as_ref())? };
        let Some(line) = line else {
            let may_be_empty =
                length.map_or(partial.may_be_zero(word.length), |length| length == 0);
            let empty = if may_be_empty { partial.word(word, Vec::new()) } else { None };
            return empty.ok_or_else(|| self.lines.ended(&format!("`{name}`")));
        };
        let letters = self.row(&line, spelling, choices.as_ref(), word.word == Some(Style::Packed));
        letters.and_then(|letters| partial.word(word, letters)).ok_or_else(|| {
            let noun = spelling.noun();
            let amount = length.map_or(format!("{noun}s"), |length| pluralized(length, noun));
            line.unexpected(&format!("{amount} for `{name}`"))
        })
    }

    fn read_records(
        &mut self,
        partial: &mut PartialBlock,
        slot: usize,
        is_last: bool,
    ) -> Result<Vec<Value>, ReadError> {
        let (name, list) = (&partial.block.parts[slot].name, partial.block.list(slot));
        let has_end_line = list.framing.last_line.is_some();
        let length = if has_end_line { None } else { partial.amount(list.length) };
        // A blank line does not end a list that has an end line, or blank lines between records.
        let is_last = is_last || list.framing.has_blank_lines || has_end_line;
        let mut scope = partial.scope.inside(&partial.values, length.unwrap_or(0));
        let mut values = Vec::new();
        while length.is_none_or(|length| scope.position < length) {
            match (self.peek(&list.record)?, length) {
                (None, None) if !has_end_line => break,
                (None, _) => {
                    let total = length.map(|length| format!(" of {length}")).unwrap_or_default();
                    return Err(self
                        .lines
                        .ended(&format!("record {}{total} in `{name}`", scope.position + 1)));
                }
                (Some(line), None) if self.skip_last_line(&list.framing, &line)? => break,
                (Some(line), None) if scope.position > 0 && self.ends_before(&line, is_last) => {
                    break;
                }
                (Some(line), _) if scope.position == MOST_RECORDS => {
                    return Err(line.unexpected(&format!(
                        "at most {} records",
                        with_commas(MOST_RECORDS as u64)
                    )));
                }
                _ => values.extend(self.read_block(&list.record, &scope, false)?),
            }
            scope.position += 1;
        }
        let count = scope.position;
        partial.set_if_unknown(list.length, count);
        Ok(values)
    }

    /// Reads a line that is one row of a grid, or one word. Letters are accepted with or without
    /// spaces between them, except while a format is being guessed, when `is_packed` decides.
    fn row(
        &mut self,
        line: &Line,
        spelling: &Spelling,
        values: Option<&Values>,
        is_packed: bool,
    ) -> Option<Vec<i64>> {
        match values {
            Some(values) if is_packed || (values.are_letters() && self.tokens.is_none()) => {
                Some(letters_in(line, values).collect())
            }
            _ => self.values(spelling, tokens(line, values.as_slice())),
        }
    }

    fn values<'t>(
        &mut self,
        spelling: &Spelling,
        tokens: impl Iterator<Item = &'t str>,
    ) -> Option<Vec<i64>> {
        tokens.map(|token| self.value(spelling, token)).collect()
    }

    fn value(&mut self, spelling: &Spelling, token: &str) -> Option<i64> {
        Tokens(self.tokens.as_mut()).value(spelling, token)
    }
}

/// Rejects a side or a length that is too small to read by. Any other number passes.
fn check_dimension(field: &Field, number: i64, line: &Line) -> Result<Value, ReadError> {
    match field.role {
        Role::MainSide if number < field.constant_limits().0.min(1) => {
            Err(line.unexpected("a size of at least 1"))
        }
        Role::Length | Role::Side if number < 0 => Err(line.unexpected("a length of at least 0")),
        _ => Ok(Value::Number(number)),
    }
}

/// The values that an item on a line may have, if they are listed.
fn choices_of<'a>(block: &'a Block, item: &Item) -> Option<&'a Values> {
    let &Item::Part(slot) = item else { return None };
    match &block.parts[slot].node {
        Node::Field(field) => field.choices.as_ref(),
        Node::Grid(grid_part) => Some(&grid_part.rules.values),
        Node::List(list) => first_values(&list.record),
    }
}

/// The allowed values of a block's first item, which tell whether a line of spaces is data.
fn first_values(block: &Block) -> Option<&Values> {
    choices_of(block, block.items().next()?)
}

/// Describes a line for an error: `2 whole numbers`, or `a letter, then a whole number`.
fn expected_on_line(block: &Block, items: &[Item]) -> String {
    let noun = |item: &Item| match item {
        Item::Literal(word) => format!("`{word}`"),
        &Item::Part(slot) => match block.parts[slot].field() {
            Some(field) => format!("a {}", field.spelling.noun()),
            None => format!("the values of `{}`", block.parts[slot].name),
        },
        Item::CaseNumber | Item::ListedCount => "a whole number".into(),
    };
    let nouns: Vec<_> = items.iter().map(noun).collect();
    match nouns[0].strip_prefix("a ") {
        Some(noun) if nouns.iter().all(|other| *other == nouns[0]) => pluralized(nouns.len(), noun),
        _ => nouns.join(", then "),
    }
}
