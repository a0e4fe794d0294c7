//! [`PartialLayout`]: the layout that a walk (see `mod.rs`) has built so far, as the lines of a
//! description.
//!
//! A number is written as a placeholder until the layout is whole, since only then is it known what
//! the number counts. So `{0} {1} / grid / {2}` may end as `input rows columns / grid / A`.

use super::prices;
use crate::infer::sample::{Punctuation, Reading};

/// A stand-in for the limits of a side or a length, which the samples' values replace later.
const PLACEHOLDER_LIMITS: &str = "1..2";

/// Where the length of a side or a list comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// `factor * N + offset`, where N is the number at `index` in [`PartialLayout::numbers`].
    Number { index: usize, factor: i64, offset: i64 },
    /// No number states it, and it is the same in every case.
    Fixed(usize),
    /// It goes on until the line, the paragraph or the input ends.
    Open,
}

/// How a row is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowStyle {
    Spaced,
    Packed,
    /// Spaces are cells too.
    PackedWithSpaces,
}

/// A token of the input that stands by itself, outside any grid or list. It may also be a letter or a
/// name.
#[derive(Clone)]
pub(crate) struct Number {
    /// Its value in the case that is being walked, if it could be a side or a length.
    pub value: Option<usize>,
    /// How many sides and lengths it gives.
    pub uses: usize,
    /// The keyword that stands for it in the `input` line, such as `rows`.
    pub role: Option<&'static str>,
}

#[derive(Clone)]
pub(crate) struct PartialLayout<'a> {
    /// How the samples were split into tokens, such as whether a comma is a cell.
    pub reading: &'a Reading,
    pub numbers: Vec<Number>,
    /// The lines of a case, in which `{3}` stands for the number with that index.
    pub lines: Vec<String>,
    /// The other lines of the description, with the same placeholders.
    pub statements: Vec<String>,
    /// The sides of the main grid, once there is one.
    pub main: Option<[Extent; 2]>,
    /// How many grids and lists there are.
    pub parts: usize,
    /// The price of all choices so far. [`Self::penalty`] adds that of the unexplained numbers.
    pub price: usize,
    /// It is set if the last part does not quite fit the sample, and says how many lines are missing.
    /// It is 0 if they are all there, but one has the wrong width.
    pub missing_lines: Option<usize>,
}

impl Extent {
    pub fn of(index: usize) -> Self {
        Self::Number { index, factor: 1, offset: 0 }
    }

    /// The index of its number, if the extent is a plain `N` with no factor or offset.
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Number { index, factor: 1, offset: 0 } => Some(index),
            _ => None,
        }
    }

    pub fn is_unstated(self) -> bool {
        !matches!(self, Self::Number { .. })
    }

    pub fn text(self) -> String {
        match self {
            Self::Number { index, factor, offset } => {
                let factor = if factor == 1 { String::new() } else { format!("{factor}*") };
                let offset = if offset == 0 { String::new() } else { format!("{offset:+}") };
                format!("{factor}{{{index}}}{offset}")
            }
            Self::Fixed(amount) => amount.to_string(),
            Self::Open => PLACEHOLDER_LIMITS.into(),
        }
    }
}

impl<'a> PartialLayout<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        Self {
            reading,
            numbers: Vec::new(),
            lines: Vec::new(),
            statements: Vec::new(),
            main: None,
            parts: 0,
            price: reading.price,
            missing_lines: None,
        }
    }

    /// How unlikely the layout is: its price, plus a charge for each number that nothing uses.
    pub fn penalty(&self) -> usize {
        let unexplained = self.numbers.iter().filter(|number| number.uses == 0).count();
        self.price + prices::UNEXPLAINED_NUMBER * unexplained
    }

    /// Records that an extent gives a side or a length, adds the price of that, and returns its text.
    pub fn use_extent(&mut self, extent: Extent) -> String {
        self.price += match extent {
            Extent::Number { factor: 2.., .. } => prices::MULTIPLE,
            Extent::Number { offset: 0, .. } => 0,
            Extent::Number { .. } => prices::OFFSET,
            Extent::Fixed(_) => prices::FIXED_EXTENT,
            Extent::Open => prices::OPEN_EXTENT,
        };
        if let Extent::Number { index, .. } = extent {
            self.price += if self.numbers[index].uses > 0 { prices::REUSED_NUMBER } else { 0 };
            self.numbers[index].uses += 1;
        }
        extent.text()
    }

    /// Says that the number at `index` is written as the keyword `role`, such as `rows`.
    pub fn give_role(&mut self, index: usize, role: &'static str) {
        self.use_extent(Extent::of(index));
        self.numbers[index].role = Some(role);
    }

    /// Gives the main grid its rows and its columns.
    pub fn set_main(&mut self, sides: [Extent; 2]) {
        self.main = Some(sides);
        let indices = sides.map(Extent::index);
        if let [Some(rows), Some(columns)] = indices {
            if rows == columns {
                self.statements.push(format!("size {PLACEHOLDER_LIMITS}"));
                return self.give_role(rows, "side");
            } else if rows.abs_diff(columns) > 1 {
                self.price += prices::SIDES_APART;
            }
        }
        for (side, keyword) in sides.into_iter().zip(["rows", "columns"]) {
            let limits = match side.index() {
                Some(index) => {
                    self.give_role(index, keyword);
                    PLACEHOLDER_LIMITS.into()
                }
                None => self.use_extent(side),
            };
            self.statements.push(format!("{keyword} {limits}"));
        }
    }

    /// A name that no part has yet: `list`, then `list2`, and so on.
    pub fn fresh_name(&self, stem: &str) -> String {
        match self.lines.iter().filter(|line| line.starts_with(stem)).count() {
            0 => stem.into(),
            taken => format!("{stem}{}", taken + 1),
        }
    }

    /// The style and placeholder values for a `cells` or `word` line, such as `packed .`. The real
    /// values are found later. Until then, the reader only checks whether spaces and punctuation are
    /// among them.
    pub fn style_words(&self, style: RowStyle) -> String {
        let marks = if self.reading.punctuation == Punctuation::Cells { " , ; \"" } else { "" };
        match style {
            RowStyle::Spaced => format!("spaced .{marks}"),
            RowStyle::Packed => format!("packed .{marks}"),
            RowStyle::PackedWithSpaces => format!("packed . U+0020{marks}"),
        }
    }

    /// The description, with stand-ins for the values and the limits.
    pub fn text(&self) -> String {
        let mut text = format!("input {}\n{}", self.lines.join(" / "), self.statements.join("\n"));
        let mut letters =
            ('A'..='Z').map(String::from).chain((1..).map(|count| format!("N{count}")));
        for (index, number) in self.numbers.iter().enumerate() {
            let placeholder = Extent::of(index).text();
            let list = self.statements.iter().find_map(|line| {
                match line.split(' ').collect::<Vec<_>>()[..] {
                    ["word" | "records", list, length, ..] if length == placeholder => Some(list),
                    _ => None,
                }
            });
            let name = match (number.role, list) {
                (Some(role), _) => role.into(),
                // A number that only gives the length of one list is named after it.
                (None, Some(list)) if number.uses == 1 => {
                    let declared = format!("{list} {PLACEHOLDER_LIMITS}");
                    text = text.replace(&format!("{list} {placeholder}"), &declared);
                    format!("#{list}")
                }
                _ => letters.next().unwrap_or_default(),
            };
            text = text.replace(&placeholder, &name);
        }
        text
    }
}
