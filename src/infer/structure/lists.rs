//! The steps of the layout search that explain a sample's next lines as a list. That is a *word*,
//! which is a list on one line such as `RRDL` or `3 1 4`, or *records*, which take a line each.
//!
//! Each `past_*` method extends a [`Walk`], a partial layout (see `mod.rs`), in every way that fits.
//! An [`Extent`] says where the list's length comes from, such as an earlier number of the input.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{amount, is_number, width};
use super::partial_layout::{Extent, RowStyle};
use super::{MOST_PARTS, Walk, prices};
use crate::infer::sample::SampleLine;
use crate::input::check::MOST_FIELDS;

const MOST_KINDS_OF_RECORD: usize = 12;

/// One way to read each of some lines as a record.
#[derive(Default)]
struct RecordForm {
    /// The end of the description's `records` line, such as `x1 x2`.
    items: Vec<String>,
    /// The `word` lines for those items that are lists themselves.
    statements: Vec<String>,
    price: usize,
}

impl Walk<'_> {
    /// A list on one line: numbers with spaces between them, or the letters of a text.
    pub(super) fn past_word(&self) -> Vec<Self> {
        let line = &self.rest[0];
        let name = self.layout.fresh_name("word");
        let mut walks = Vec::new();
        for style in [RowStyle::Packed, RowStyle::Spaced] {
            let Some(length) = width(line, style) else { continue };
            let is_text = style == RowStyle::Packed && !is_number(&line.tokens[0]);
            for extent in self.extents_of(length) {
                let mut next = self.past(1, &name, prices::PART);
                let limits = next.layout.use_extent(extent);
                if is_text && extent == Extent::Open {
                    // Texts seldom have a stated length, so most of the price for that is given back.
                    next.layout.price -= prices::FIXED_EXTENT;
                } else if !is_text && length <= if extent.index().is_some() { 2 } else { 4 } {
                    next.layout.price += prices::SHORT_LIST;
                }
                let letters = self.layout.style_words(style);
                next.layout.statements.push(format!("word {name} {limits} {letters}"));
                walks.push(next);
            }
        }
        walks
    }

    /// Takes `count` lines for records, once for each form that fits them.
    pub(super) fn past_records(&self, extent: Extent, count: usize) -> Vec<Self> {
        let lines: Vec<_> = self.rest.iter().take(count).collect();
        let is_cut_short = lines.len() < count;
        if is_cut_short && (lines.len() < 3 || extent.index().is_none()) {
            return Vec::new();
        }
        let mut forms = self.record_forms(&lines);
        // Irregular records would fit almost any text. So a list that is cut short must have plain
        // fields (price 0), and a list of no stated length must not have ragged lines.
        forms.retain(|form| !is_cut_short || form.price == 0);
        forms.retain(|form| extent != Extent::Open || form.price < prices::RAGGED_LINES);
        let name = self.layout.fresh_name("list");
        let with_form = |form: RecordForm| {
            let price = prices::PART + form.price + self.price_of_records(extent, &lines);
            let mut next = self.past(count, &name, price);
            let (length, items) = (next.layout.use_extent(extent), form.items.join(" "));
            next.layout.statements.push(format!("records {name} {length} {items}"));
            next.layout.statements.extend(form.statements);
            next.layout.missing_lines = is_cut_short.then(|| count - lines.len());
            next
        };
        forms.into_iter().map(with_form).collect()
    }

    /// The penalty for signs that these lines are not records of this extent, whatever their form.
    fn price_of_records(&self, extent: Extent, lines: &[&SampleLine]) -> usize {
        let layout = &self.layout;
        let mut price = if layout.main.is_none() { prices::RECORDS_FIRST } else { 0 };
        let is_width = |width| width > 2 && lines.iter().all(|line| line.tokens.len() == width);
        if layout.numbers.iter().filter_map(|number| number.value).any(is_width) {
            price += prices::RECORDS_OF_STATED_WIDTH;
        }
        if are_rows_of_digits(lines) {
            price += prices::ROWS_OF_DIGITS;
        }
        // A number alone on the line above records is nearly always their count, so ignoring it costs
        // more.
        if let Some(last) = layout.numbers.len().checked_sub(1)
            && layout.lines.last() == Some(&Extent::of(last).text())
            && !matches!(extent, Extent::Number { index, .. } if index == last)
        {
            price += prices::UNEXPLAINED_NUMBER;
        }
        price
    }

    /// The letter that names the next list's fields: `x1 x2` in the first list, `y1 y2` in the
    /// second.
    pub(super) fn field_stem(&self) -> char {
        let lists = self.layout.statements.iter().filter(|line| line.starts_with("records"));
        char::from(b"xyzuvw"[lists.count() % MOST_PARTS])
    }

    /// Each way to read these lines as records: with fixed fields, as a list each, or of several
    /// kinds.
    fn record_forms(&self, lines: &[&SampleLine]) -> Vec<RecordForm> {
        let mut forms = Vec::new();
        let is_even = has_even_fields(lines);
        if is_even {
            let mut form = RecordForm::default();
            self.add_fields(&mut form, lines, 0);
            forms.push(form);
        }
        // Each line may also be a list of its own.
        let word = format!("{}s", self.field_stem());
        let lengths = || lines.iter().map(|line| line.tokens.len());
        let starts_with_length =
            |line: &&SampleLine| amount(&line.tokens[0]) == Some(line.tokens.len() - 1);
        let (items, length, price) = if lines.iter().all(starts_with_length) {
            (format!("#{word} {word}"), "1..2", prices::EXPLAINED_LENGTHS)
        } else if is_even {
            return forms;
        } else if lengths().eq(1..=lines.len()) {
            (word.clone(), "position", prices::EXPLAINED_LENGTHS)
        } else if lengths().eq((1..=lines.len()).rev()) {
            (word.clone(), "remaining", prices::EXPLAINED_LENGTHS)
        } else {
            (word.clone(), "1..2", prices::RAGGED_LINES)
        };
        let letters = self.layout.style_words(RowStyle::Spaced);
        let statements = vec![format!("word {word} {length} {letters}")];
        forms.push(RecordForm { items: vec![items], statements, price });
        if !is_even {
            forms.extend(self.records_of_several_kinds(lines));
            // Uneven records start all with numbers or all with words. A mixture suggests that the
            // list has swallowed the lines above it, such as its own length.
            let starts_with_number = |line: &&SampleLine| is_number(&line.tokens[0]);
            if lines.iter().any(starts_with_number) && !lines.iter().all(starts_with_number) {
                forms.iter_mut().for_each(|form| form.price += prices::MIXED_FIELD);
            }
        }
        forms
    }

    /// Records such as queries, whose first word says which fields follow.
    fn records_of_several_kinds(&self, lines: &[&SampleLine]) -> Option<RecordForm> {
        let mut kinds = BTreeMap::<&str, Vec<&SampleLine>>::new();
        lines.iter().for_each(|line| kinds.entry(&line.tokens[0]).or_default().push(line));
        let mut form = RecordForm::default();
        for (first, lines) in &kinds {
            if kinds.len() > MOST_KINDS_OF_RECORD || first.contains('"') || !has_even_fields(lines)
            {
                return None;
            }
            form.items.extend(["|".into(), format!("\"{first}\"")]);
            self.add_fields(&mut form, lines, 1);
        }
        form.items.remove(0);
        Some(RecordForm { price: 1 + kinds.len(), ..form })
    }

    /// Adds a field for each column of these lines, from this one on.
    fn add_fields(&self, form: &mut RecordForm, lines: &[&SampleLine], first_column: usize) {
        let stem = self.field_stem();
        for column in first_column..lines[0].tokens.len() {
            let earlier = form.items.iter().filter(|item| item.starts_with(stem)).count();
            let name = format!("{stem}{}", earlier + 1);
            let tokens: BTreeSet<_> = lines.iter().map(|line| &line.tokens[column]).collect();
            let has_text =
                tokens.iter().any(|token| !is_number(token) && token.chars().count() > 1);
            // If over three quarters of the tokens differ, they are free text such as names, and not
            // choices such as `left` and `right`.
            if has_text && lines.len() > 1 && 4 * tokens.len() > 3 * lines.len() {
                let letters = self.layout.style_words(RowStyle::Packed);
                form.statements.push(format!("word {name} 1..2 {letters}"));
                let is_mixed = tokens.iter().any(|token| is_number(token));
                form.price += if is_mixed { prices::MIXED_FIELD } else { prices::TEXT_FIELD };
            }
            form.items.push(name);
        }
    }
}

/// Whether all lines have the same number of tokens, and few enough for a record.
fn has_even_fields(lines: &[&SampleLine]) -> bool {
    let first = lines[0].tokens.len();
    first <= MOST_FIELDS && lines.iter().all(|line| line.tokens.len() == first)
}

/// Whether the lines look like rows of a grid of digits, such as `01101`, rather than one number
/// each. Numbers seldom have over 9 digits, or start with 0, apart from four-digit times such as
/// `0930`.
fn are_rows_of_digits(lines: &[&SampleLine]) -> bool {
    let length = lines[0].tokens[0].len();
    let is_row = |line: &&SampleLine| matches!(&line.tokens[..], [row] if row.len() == length && row.bytes().all(|byte| byte.is_ascii_digit()));
    let is_padded = length > 4 && lines.iter().any(|line| line.tokens[0].starts_with('0'));
    lines.len() > 1 && lines.iter().all(is_row) && (is_padded || length > 9)
}
