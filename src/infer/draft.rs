//! [`Draft`]: a description that is being edited, together with the tree that it parses to.
//!
//! The description is what the user sees and saves, so every step of a guess edits its text, and the
//! tree is then rebuilt. The methods here turn a change such as "this list has 1 to 9 records" into
//! an edit of the right line.

use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::format::description::Description;
use crate::format::description::names::PartPath;
use crate::format::description::statement::DescriptionError;
use crate::format::description::words::{write_cells, write_ranges};
use crate::input::tree::{Field, Role, Style, Tree};
use crate::input::value::{COLUMNS, LAYERS, ROWS};

/// No edit here adds or removes a part, so a `PartPath` and a case stay valid from one draft to the
/// next.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub description: Description,
    pub tree: Tree,
}

type Drafted = Result<Draft, DescriptionError>;

impl Draft {
    /// The description may still be incomplete, or contradict itself. [`Tree::check`] finds that out.
    pub fn new(description: Description) -> Drafted {
        Ok(Self { tree: description.unchecked_tree()?, description })
    }

    /// Adds a line, in place of any earlier line about the same thing.
    pub fn with(&self, line: &str) -> Drafted {
        Self::new(self.description.clone().with(line)?)
    }

    /// The draft with these lines, if they make sense and contradict nothing.
    pub fn checked_with(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Self> {
        let draft = Self::new(self.description.clone().with_all(lines).ok()?).ok()?;
        draft.tree.check().is_ok().then_some(draft)
    }

    /// Every field of the case, of its records and of its words. The field that says which kind a
    /// record is, in slot 0, is left out.
    pub fn fields(&self) -> Vec<(PartPath, &Field)> {
        let blocks = self.tree.blocks().into_iter();
        let fields = blocks.flat_map(|(lists, block)| {
            let fields = block.fields().skip(usize::from(block.layouts.len() > 1));
            fields.map(move |(slot, field)| (PartPath { lists: lists.clone(), slot }, field))
        });
        fields.collect()
    }

    /// How a word is written, if this field holds its letters.
    pub fn word_style(&self, path: &PartPath) -> Option<Style> {
        let (&slot, outer) = path.lists.split_last()?;
        self.tree.block(outer).list(slot).word
    }

    /// The fields that `--min-side` and `--max-side` limit, if they can vary. These are the sides of
    /// the grids. With no grid, they are the numbers that records index, such as a graph's number of
    /// vertices, or failing those, the lengths of the lists.
    pub fn sides(&self) -> Vec<PartPath> {
        let fields = self.fields();
        let may_vary = |path: &PartPath, field: &Field| {
            let is_columns_of_square = *path == PartPath::in_case(COLUMNS) && self.is_square();
            let stating_slot = if is_columns_of_square { ROWS } else { path.slot };
            self.tree.block(&path.lists).is_written(stating_slot) || !is_fixed(field)
        };
        let all_such = |is_wanted: &dyn Fn(&PartPath, Role) -> bool| -> Vec<_> {
            let free = fields.iter().filter(|(path, field)| may_vary(path, field));
            let wanted = free.filter(|(path, field)| is_wanted(path, field.role));
            wanted.map(|(path, _)| path.clone()).collect()
        };
        if self.tree.paths().iter().any(|path| self.tree.part(path).grid().is_some()) {
            return all_such(&|path, role| {
                role >= Role::Side && *path != PartPath::in_case(LAYERS)
            });
        }
        let of_records = fields.iter().filter(|(path, _)| !path.lists.is_empty());
        let targets: Vec<_> = of_records.filter_map(|(_, field)| Some(field.index()?.0)).collect();
        let indexed =
            all_such(&|path, _| path.lists.is_empty() && targets.contains(&path.address()));
        if indexed.is_empty() {
            return all_such(&|path, role| path.lists.is_empty() && role == Role::Length);
        }
        indexed
    }

    pub fn is_square(&self) -> bool {
        self.tree.main_grid().is_some_and(|main| main.rules.is_square)
    }

    /// Sets the limits of a number, a length or the numbers of a word, such as `1..9 and 1..rows`. A
    /// list or a second grid takes only the first of those ranges.
    pub fn with_limits(&self, path: &PartPath, limits: &str) -> Drafted {
        let part = self.tree.part(path);
        let first_range = limits.split(' ').next().unwrap_or(limits);
        match (&path.lists[..], path.slot) {
            ([], LAYERS) => self.with(&format!("layers {limits}")),
            _ if self.word_style(path).is_some() => {
                self.redeclared(&part.name, 2, usize::MAX, &format!("spaced {first_range}"))
            }
            _ if let Some(list) = part.name.strip_prefix('#') => {
                self.redeclared(list, 1, 1, first_range)
            }
            _ if let Some(grid) = part.name.strip_suffix(".rows") => {
                self.redeclared(grid, 1, 1, first_range)
            }
            _ if let Some(grid) = part.name.strip_suffix(".columns") => {
                self.redeclared(grid, 3, 1, first_range)
            }
            _ => self.with(&format!("number {} {limits}", part.name)),
        }
    }

    /// Sets constant limits, each given as (field, least, most). The columns of a square follow its
    /// rows.
    pub fn with_ranges(&self, ranges: &[(PartPath, i64, i64)]) -> Drafted {
        let given = |slot| {
            let range = ranges.iter().find(|(path, ..)| *path == PartPath::in_case(slot));
            range.map(|&(_, least, most)| (least, most))
        };
        let text = |slot, given: Option<(i64, i64)>| {
            let (least, most) = given.unwrap_or(self.tree.case.field(slot).constant_limits());
            if least == most { least.to_string() } else { format!("{least}..{most}") }
        };
        let rows = given(ROWS);
        let columns = given(COLUMNS).or(if self.is_square() { rows } else { None });
        let mut draft = self.clone();
        // The two are set together, since a square could not have one without the other.
        if rows.or(columns).is_some() {
            let (rows, columns) = (text(ROWS, rows), text(COLUMNS, columns));
            draft = Self::new(draft.description.with_sides(&rows, &columns)?)?;
        }
        for (path, least, most) in ranges {
            if !path.lists.is_empty() || path.slot > COLUMNS {
                let spelling = &self.tree.block(&path.lists).field(path.slot).spelling;
                let limits = format!("{}..{}", spelling.text(*least), spelling.text(*most));
                draft = draft.with_limits(path, &limits)?;
            }
        }
        Ok(draft)
    }

    /// Sets how many cases there may be, and keeps the way in which they end.
    pub fn with_cases(&self, least: usize, most: usize) -> Drafted {
        self.with(&match &self.tree.cases.framing.last_line {
            _ if self.tree.cases.is_counted => format!("cases counted {least}..{most}"),
            Some(last_line) => format!("cases {least}..{most} until {}", last_line.join(" ")),
            None => format!("cases {least}..{most} to the end"),
        })
    }

    /// Gives a grid, the letters of a word or a field these values.
    pub fn with_values(&self, path: &PartPath, values: &Values) -> Drafted {
        let part = self.tree.part(path);
        if let Some(grid_part) = part.grid() {
            return self.with_cells(path, &write_cells(grid_part.style, values));
        } else if let Some(style) = self.word_style(path) {
            return self.redeclared(&part.name, 2, usize::MAX, &write_cells(style, values));
        }
        let keyword =
            if matches!(values.spelling, Spelling::Words(_)) { "choice" } else { "letter" };
        self.with(&format!(
            "{keyword} {} {}",
            part.name,
            write_ranges(values.ranges(), &values.spelling)
        ))
    }

    /// `cells` are the style and the values of the grid, such as `spaced 1..rows`.
    pub fn with_cells(&self, path: &PartPath, cells: &str) -> Drafted {
        let part = self.tree.part(path);
        if part.is_hidden {
            return self.with(&format!("cells {cells}"));
        }
        let has_size = self.declaration(&part.name).get(3).is_some_and(|word| word == "by");
        self.redeclared(&part.name, if has_size { 4 } else { 1 }, usize::MAX, cells)
    }

    /// The keyword and the words of the line that declares a grid or a list.
    fn declaration(&self, name: &str) -> Vec<String> {
        let mut statements = self.description.statements().iter();
        let found =
            statements.find(|statement| statement.is_declaration() && statement.words[0] == name);
        found
            .map(|found| [&[found.keyword.to_owned()], &found.words[..]].concat())
            .unwrap_or_default()
    }

    /// Replaces `count` words of the line that declares `name`, from index `first`. A `count` of
    /// `usize::MAX` means all the rest. The indices are:
    ///
    /// ```text
    ///      0     1     2      3 4
    /// word moves 0..99 packed U D
    /// grid stamp 1..5  by     K packed . #
    /// ```
    fn redeclared(&self, name: &str, first: usize, count: usize, new: &str) -> Drafted {
        let mut words = self.declaration(name);
        let end = (first + 1).saturating_add(count).min(words.len());
        words.splice(first + 1..end, [new.into()]);
        self.with(&words.join(" "))
    }
}

/// Whether a side or a length has one value, or follows from another.
pub(super) fn is_fixed(field: &Field) -> bool {
    field.ranges.iter().any(|range| range.only_value().is_some())
}
