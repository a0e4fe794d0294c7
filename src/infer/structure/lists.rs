//! The steps of a walk that take some lines for a list.

use std::collections::BTreeMap;

use super::lines::{amount, is_number, looks_like_rows};
use super::proposal::{Extent, Number, RowStyle};
use super::{MOST_PARTS, PART, Walk};
use crate::infer::sample::SampleLine;
use crate::input::check::MOST_FIELDS;

/// The most fields before the word of a line.
const MOST_LEADING_FIELDS: usize = 3;
const MOST_KINDS_OF_RECORD: usize = 12;
/// The price of taking it for chance that lines of text are equally long.
const COINCIDENCE: usize = 12;
/// The price of lines whose lengths nothing explains.
const RAGGED: usize = 10;

impl Walk<'_> {
    /// A word, perhaps after some numbers on its line.
    pub(super) fn past_word(&self) -> Vec<Self> {
        let tokens = &self.rest[0].tokens;
        let mut walks = Vec::new();
        for leading in 0..tokens.len().min(MOST_LEADING_FIELDS + 1) {
            let mut walk = self.clone();
            let mut items = walk.add_numbers(leading);
            let name = walk.tree.fresh_name("word");
            items.push(name.clone());
            let packed = (tokens.len() == leading + 1)
                .then(|| (RowStyle::Packed, tokens[leading].chars().count()));
            for (style, length) in
                packed.into_iter().chain([(RowStyle::Spaced, tokens.len() - leading)])
            {
                let is_text = style == RowStyle::Packed && !is_number(&tokens[leading]);
                for extent in walk.extents_of(length) {
                    let is_on_line =
                        extent.index().is_some_and(|index| index >= self.tree.numbers.len());
                    let may_follow =
                        leading == 0 || is_on_line || (is_text && extent == Extent::Open);
                    let is_number_of_digits = style == RowStyle::Packed && !is_text;
                    if !may_follow
                        || (is_text && extent == Extent::Fixed(length))
                        || (length == 1 && style == RowStyle::Spaced && extent.index().is_none())
                    {
                        continue;
                    }
                    let price = match (is_text, leading) {
                        (true, 0) if looks_like_rows(&self.rest[..self.rest.len().min(2)]) => {
                            COINCIDENCE
                        }
                        (true, _) => 0,
                        // Numbers on one line are seldom a list with its length.
                        (false, 1..) => PART,
                        // So few numbers more likely have meanings of their own, as a point's do.
                        (false, 0) if length <= 2 || (length <= 4 && extent.index().is_none()) => 3,
                        (false, 0) => 3 * usize::from(is_number_of_digits),
                    };
                    let mut next = walk.past(1, &items.join(" "), PART + price);
                    // Nothing needs to state the length of a string.
                    if is_text && extent == Extent::Open {
                        next.tree.price += 1
                    } else {
                        next.tree.spend(extent)
                    }
                    next.tree.statements.push(format!(
                        "word {name} {} {}",
                        extent.text(),
                        next.tree.style_words(style)
                    ));
                    walks.push(next);
                }
            }
        }
        walks
    }

    /// Records of one line each. They may end with a line such as `0 0`.
    pub(super) fn past_records(&self, extent: Extent, count: usize) -> Vec<Self> {
        let mut lines = &self.rest[..count.min(self.rest.len())];
        let is_cut_short = lines.len() < count;
        if lines.is_empty()
            || (is_cut_short
                && (lines.len() < 3 || 2 * lines.len() < count || extent.index().is_none()))
        {
            return Vec::new();
        }
        let name = self.tree.fresh_name("list");
        let is_end = |line: &SampleLine| {
            line.tokens
                .iter()
                .all(|token| *token == line.tokens[0] && ["0", "-1"].contains(&&**token))
        };
        let end = lines.iter().position(is_end).filter(|&end| end > 1 && extent == Extent::Open);
        let last_line = end.map(|end| format!("end {name} {}", lines[end].tokens.join(" ")));
        lines = &lines[..end.unwrap_or(lines.len())];
        let record = |form: RecordForm| {
            let mut price =
                PART + form.price + if looks_like_rows(lines) { COINCIDENCE } else { 0 };
            // Lines whose length is stated are more likely a grid.
            let is_width =
                |number: &Number| lines.iter().all(|line| Some(line.tokens.len()) == number.value);
            price += 2 * usize::from(
                self.tree.numbers.iter().any(is_width) && lines[0].tokens.len() > 2,
            );
            price += self.price_of_ignored_count(extent);
            // Where either part could be the grid, it is the first.
            price += usize::from(self.tree.main.is_none());
            let mut next = self.past(lines.len() + usize::from(end.is_some()), &name, price);
            if end.is_some() {
                next.tree.price += 4
            } else {
                next.tree.spend(extent)
            }
            form.outer_length.into_iter().for_each(|length| next.tree.spend(length));
            next.tree.statements.push(format!(
                "records {name} {} {}",
                extent.text(),
                form.items.join(" ")
            ));
            next.tree.statements.extend(form.statements.into_iter().chain(last_line.clone()));
            next.tree.missing_lines = is_cut_short.then(|| count - lines.len());
            next
        };
        // Lines of any number and any length would fit any text.
        let forms = self
            .record_forms(lines)
            .into_iter()
            .filter(|form| extent != Extent::Open || form.price < RAGGED);
        forms
            .take(if is_cut_short { 1 } else { usize::MAX })
            .filter(|form| !is_cut_short || form.price == 0)
            .map(record)
            .collect()
    }

    /// The letter that the fields of the next list start with.
    pub(super) fn field_stem(&self) -> char {
        let earlier =
            self.tree.statements.iter().filter(|line| line.starts_with("records")).count();
        char::from(b"xyzuvw"[earlier % MOST_PARTS])
    }

    /// The ways to read each of these lines as one record.
    fn record_forms(&self, lines: &[SampleLine]) -> Vec<RecordForm> {
        let stem = self.field_stem();
        let fields = |lines: &[&SampleLine], columns: std::ops::Range<usize>, first: usize| {
            let mut form = RecordForm::default();
            for (number, column) in (first..).zip(columns) {
                let name = format!("{stem}{number}");
                if is_string_column(lines, column) {
                    form.statements.push(format!(
                        "word {name} 1..2 {}",
                        self.tree.style_words(RowStyle::Packed)
                    ));
                    // Numbers among texts are more likely lines of another kind.
                    form.price += if lines.iter().any(|line| is_number(&line.tokens[column])) {
                        12
                    } else {
                        4
                    };
                }
                form.items.push(name);
            }
            form
        };
        let all: Vec<_> = lines.iter().collect();
        let lengths = || lines.iter().map(|line| line.tokens.len());
        let shortest = lengths().min().unwrap_or(0);
        let is_even = lengths().all(|length| length == shortest);
        let mut forms = Vec::new();
        if is_even && shortest <= MOST_FIELDS {
            let form = fields(&all, 0..shortest, 1);
            forms.push(RecordForm { price: form.price + 2 * shortest.saturating_sub(6), ..form });
        }

        // Some fields, and then a word whose length varies or is stated above.
        let word = format!("{stem}s");
        for leading in 0..=shortest.min(MOST_LEADING_FIELDS) {
            let mut add = |count: Option<&str>,
                           length: &str,
                           style,
                           last: Option<&String>,
                           price: usize,
                           outer_length| {
                let mut form = fields(&all, 0..leading, 1);
                form.items.extend(count.map(String::from).into_iter().chain([word.clone()]));
                form.items.extend(last.map(|last| format!("\"{last}\"")));
                form.statements
                    .push(format!("word {word} {length} {}", self.tree.style_words(style)));
                forms.push(RecordForm {
                    price: form.price + price + leading,
                    outer_length,
                    ..form
                });
            };
            let count = format!("#{word}");
            for style in [RowStyle::Spaced, RowStyle::Packed] {
                let length = |line: &SampleLine, skipped: usize| match (
                    style,
                    line.tokens.get(skipped..)?,
                ) {
                    (RowStyle::Spaced, tokens) => Some(tokens.len()),
                    (_, [token]) => Some(token.chars().count()),
                    _ => None,
                };
                if lines.iter().all(|line| {
                    line.tokens
                        .get(leading)
                        .and_then(|token| amount(token))
                        .is_some_and(|count| Some(count) == length(line, leading + 1))
                }) {
                    add(Some(&count), "1..2", style, None, 2, None);
                }
                let lengths = || lines.iter().map_while(|line| length(line, leading));
                let count = lines.len();
                let triangles = [
                    ("position", lengths().eq(1..=count)),
                    ("remaining", lengths().eq((1..=count).rev())),
                    ("2*position-1", lengths().eq((1..2 * count).step_by(2))),
                ];
                for (text, _) in triangles.into_iter().filter(|&(_, fits)| fits && count > 1) {
                    add(None, text, style, None, 1, None);
                }
                let same = length(&lines[0], leading).filter(|&first| {
                    leading > 0
                        && first > 1
                        && lines.iter().all(|line| length(line, leading) == Some(first))
                });
                for extent in same
                    .into_iter()
                    .flat_map(|same| self.extents_of(same))
                    .filter(|extent| extent.index().is_some())
                {
                    add(None, &extent.text(), style, None, 2, Some(extent));
                }
            }
            let last = lines[0]
                .tokens
                .last()
                .filter(|&last| lines.iter().all(|line| line.tokens.last() == Some(last)));
            if !is_even && leading < shortest && leading <= 1 {
                add(
                    None,
                    "1..2",
                    RowStyle::Spaced,
                    last,
                    if last.is_some() { 4 } else { RAGGED },
                    None,
                );
            }
        }

        // Several kinds of record, each told by its first word.
        let mut kinds = BTreeMap::<&str, Vec<&SampleLine>>::new();
        lines.iter().for_each(|line| kinds.entry(&line.tokens[0]).or_default().push(line));
        let is_regular = |(first, lines): (&&str, &Vec<&SampleLine>)| {
            !first.contains('"')
                && lines.iter().all(|line| {
                    line.tokens.len() == lines[0].tokens.len() && line.tokens.len() <= MOST_FIELDS
                })
        };
        if !is_even && kinds.len() <= MOST_KINDS_OF_RECORD && kinds.iter().all(is_regular) {
            let mut form = RecordForm { price: 1 + kinds.len(), ..RecordForm::default() };
            let mut first_field = 1;
            for (first, lines) in &kinds {
                let of_kind = fields(lines, 1..lines[0].tokens.len(), first_field);
                first_field += of_kind.items.len();
                form.items.extend((!form.items.is_empty()).then(|| "|".into()));
                form.items.extend([format!("\"{first}\"")].into_iter().chain(of_kind.items));
                form.statements.extend(of_kind.statements);
            }
            forms.push(form);
        }
        forms
    }
}

/// One way to read the records of a list.
#[derive(Default)]
struct RecordForm {
    /// What the `records` line lists.
    items: Vec<String>,
    /// The lines that declare its words.
    statements: Vec<String>,
    /// The length of its word, if a number of the case gives that.
    outer_length: Option<Extent>,
    price: usize,
}

/// Whether the tokens in a column are free text such as names, and not a few known words.
fn is_string_column(lines: &[&SampleLine], column: usize) -> bool {
    let mut tokens: Vec<_> = lines.iter().map(|line| &line.tokens[column]).collect();
    let has_text = tokens.iter().any(|token| !is_number(token) && token.chars().count() > 1);
    tokens.sort_unstable();
    tokens.dedup();
    has_text
        && (4 * tokens.len() > 3 * lines.len() && (lines.len() > 2 || lines[0].tokens.len() == 1))
}
