//! A tree that is being put together, as the lines of its description. A number has no name until the
//! tree is whole, since only then is it known what the number counts.

use crate::infer::sample::Punctuation;

/// Penalty points for a number that counts nothing. Every other price is set against this one.
pub(super) const UNEXPLAINED_NUMBER: usize = 4;
/// Stands for the limits of a dimension while they are not known.
const ANY_AMOUNT: &str = "1..2";

/// A side or a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// A multiple of the number with this index, plus a constant.
    Number {
        index: usize,
        factor: i64,
        offset: i64,
    },
    Fixed(usize),
    /// Nothing states it. The line, a blank line or the input ends.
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

#[derive(Clone)]
pub(crate) struct Number {
    /// Its value in the case that is being walked, if it could be an amount.
    pub value: Option<usize>,
    /// How many sides and lengths it gives.
    pub uses: usize,
    /// What the `input` line calls it, if it is no number of its own.
    pub role: Option<String>,
    /// The index of its line in the layout.
    pub line: usize,
}

#[derive(Clone)]
pub(crate) struct Proposal {
    pub punctuation: Punctuation,
    pub numbers: Vec<Number>,
    /// The lines of a case, in which `{3}` stands for the number with that index.
    pub layout: Vec<String>,
    /// The other lines of the description, with the same placeholders.
    pub statements: Vec<String>,
    /// The sides of the main grid, once there is one.
    pub main: Option<[Extent; 2]>,
    /// How many grids and lists there are.
    pub parts: usize,
    /// The price of those. Unexplained numbers are added by [`Self::penalty`].
    pub price: usize,
    /// If the sample ends before this tree's last part does, how many lines it lacks.
    pub missing_lines: Option<usize>,
}

impl Extent {
    pub fn of(index: usize) -> Self {
        Self::Number { index, factor: 1, offset: 0 }
    }

    /// The index of the number that it is, unless it only depends on one.
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Number { index, factor: 1, offset: 0 } => Some(index),
            _ => None,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Number { index, factor, offset } => {
                let factor = if factor == 1 { String::new() } else { format!("{factor}*") };
                let offset = if offset == 0 { String::new() } else { format!("{offset:+}") };
                format!("{factor}{{{index}}}{offset}")
            }
            Self::Fixed(amount) => amount.to_string(),
            Self::Open => ANY_AMOUNT.into(),
        }
    }
}

impl Proposal {
    pub fn new(punctuation: Punctuation) -> Self {
        Self {
            punctuation,
            numbers: Vec::new(),
            layout: Vec::new(),
            statements: Vec::new(),
            main: None,
            parts: 0,
            price: 0,
            missing_lines: None,
        }
    }

    pub fn unexplained(&self) -> usize {
        self.numbers.iter().filter(|number| number.uses == 0).count()
    }

    /// How much it leaves to chance. The best guess has the least.
    pub fn penalty(&self) -> usize {
        self.price + UNEXPLAINED_NUMBER * self.unexplained()
    }

    /// Takes an extent for a side or a length, at its price.
    pub fn spend(&mut self, extent: Extent) {
        self.price += match extent {
            Extent::Number { index, factor, offset } => {
                let number = &mut self.numbers[index];
                number.uses += 1;
                let is_reused = usize::from(number.uses > 1);
                is_reused
                    + if factor > 1 {
                        8
                    } else if offset != 0 {
                        6
                    } else {
                        0
                    }
            }
            Extent::Fixed(_) => 8,
            Extent::Open => 9,
        };
    }

    /// A name that no part has yet: `list`, then `list2`, and so on.
    pub fn fresh_name(&self, stem: &str) -> String {
        let is_taken =
            |name: &String| self.statements.iter().any(|line| line.split(' ').nth(1) == Some(name));
        let names =
            (1..).map(|count| if count == 1 { stem.into() } else { format!("{stem}{count}") });
        names.into_iter().find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// The style of a row and some values for it. Of the values, a reader asks only whether spaces and
    /// punctuation are among them.
    pub fn style_words(&self, style: RowStyle) -> String {
        let punctuation = if self.punctuation == Punctuation::Cells { " , ; \"" } else { "" };
        match style {
            RowStyle::Spaced => format!("spaced .{punctuation}"),
            RowStyle::Packed => format!("packed .{punctuation}"),
            RowStyle::PackedWithSpaces => format!("packed . U+0020{punctuation}"),
        }
    }

    /// The description, in which only the structure is right.
    pub fn text(&self) -> String {
        let mut layout = self.layout.join(" / ");
        let mut statements = self.statements.clone();
        let mut letters =
            ('A'..='Z').map(String::from).chain((1..).map(|count| format!("N{count}")));
        for (index, number) in self.numbers.iter().enumerate() {
            let placeholder = format!("{{{index}}}");
            // A number that only gives the length of one list of the case is that list's `#length`.
            let is_only_length = |line: &&mut String| {
                let words: Vec<_> = line.split(' ').collect();
                let is_in_case = self
                    .layout
                    .iter()
                    .flat_map(|line| line.split(' '))
                    .any(|word| word == words[1]);
                number.uses == 1
                    && ["word", "records"].contains(&words[0])
                    && words[2] == placeholder
                    && is_in_case
            };
            let name = match (&number.role, statements.iter_mut().find(is_only_length)) {
                (Some(role), _) => role.clone(),
                (None, Some(list)) => {
                    *list = list.replace(&placeholder, ANY_AMOUNT);
                    format!("#{}", list.split(' ').nth(1).unwrap_or(""))
                }
                (None, None) => letters.next().unwrap_or_default(),
            };
            layout = layout.replace(&placeholder, &name);
            statements.iter_mut().for_each(|line| *line = line.replace(&placeholder, &name));
        }
        for (side, extent) in ["rows", "columns"].into_iter().zip(self.main.into_iter().flatten()) {
            let is_fixed = matches!(extent, Extent::Fixed(_));
            statements.push(format!(
                "{side} {}",
                if is_fixed { extent.text() } else { ANY_AMOUNT.into() }
            ));
        }
        format!("input {layout}\n{}", statements.join("\n"))
    }
}
