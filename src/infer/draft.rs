//! A description that is being worked on, together with its tree.

use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::format::description::Description;
use crate::format::description::names::PartPath;
use crate::format::description::statement::DescriptionError;
use crate::format::description::words::{write_cells, write_ranges};
use crate::input::tree::{Field, Role, Style, Tree};
use crate::input::value::{COLUMNS, LAYERS, ROWS};

/// No change here adds or removes a part, so a path and a case stay valid from one draft to the next.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub description: Description,
    pub tree: Tree,
}

type Drafted = Result<Draft, DescriptionError>;

impl Draft {
    /// It may still be incomplete, or contradict itself. [`Tree::check`] tells.
    pub fn new(description: Description) -> Drafted {
        Ok(Self { tree: description.unchecked_tree()?, description })
    }

    pub fn with(&self, line: &str) -> Drafted {
        Self::new(self.description.clone().with(line)?)
    }

    /// The draft with these lines, if they make sense and contradict nothing.
    pub fn checked_with(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Self> {
        let draft = Self::new(self.description.clone().with_all(lines).ok()?).ok()?;
        draft.tree.check().is_ok().then_some(draft)
    }

    /// Every field that holds a number or a choice, those of words too. The kind of a record is left out.
    pub fn fields(&self) -> Vec<(PartPath, &Field)> {
        let blocks = self.tree.blocks().into_iter();
        let fields = blocks.flat_map(|(lists, block)| {
            let fields = block.fields().skip(usize::from(block.layouts.len() > 1));
            fields.map(move |(slot, field)| (PartPath { lists: lists.clone(), slot }, field))
        });
        fields.collect()
    }

    /// Whether a field is the one that the letters of a word are.
    pub fn is_letter_of_word(&self, path: &PartPath) -> bool {
        let list = path.lists.split_last().map(|(&slot, outer)| self.tree.block(outer).list(slot));
        list.is_some_and(|list| list.word.is_some())
    }

    /// The dimensions that `--min-side` and `--max-side` are about: the sides of the grids, or else the
    /// numbers that records point into, or else the lengths of the lists.
    pub fn sides(&self) -> Vec<PartPath> {
        let fields = self.fields();
        let is_square = self.tree.main().is_some_and(|main| main.rules.is_square);
        let is_free = |(path, field): &&(PartPath, &Field)| {
            let is_stated = self.tree.block(&path.lists).states(path.slot);
            let is_implied =
                !is_stated && field.ranges.iter().any(|range| range.only_value().is_some());
            !is_implied
                || (is_square && *path == PartPath::in_case(COLUMNS) && self.tree.case.states(ROWS))
        };
        let is_pointed_into = |path: &PartPath| {
            let mut indices =
                fields.iter().filter(|(other, _)| other.lists.len() > path.lists.len());
            indices.any(|(_, field)| field.index().is_some_and(|(at, _)| at == path.address()))
        };
        type Test<'a> = &'a dyn Fn(&PartPath, &Field) -> bool;
        let tiers: [Test; 3] = [
            &|path, field| field.role >= Role::Side && *path != PartPath::in_case(LAYERS),
            &|path, _| path.lists.is_empty() && is_pointed_into(path),
            &|path, field| path.lists.is_empty() && field.role == Role::Length,
        ];
        let has_grid = self.tree.paths().iter().any(|path| self.tree.part(path).grid().is_some());
        let of_tier = |tier: &&dyn Fn(&PartPath, &Field) -> bool| -> Vec<PartPath> {
            fields
                .iter()
                .filter(is_free)
                .filter(|(path, field)| tier(path, field))
                .map(|(path, _)| path.clone())
                .collect()
        };
        tiers
            .iter()
            .take(if has_grid { 1 } else { 3 })
            .map(of_tier)
            .find(|sides| !sides.is_empty())
            .unwrap_or_default()
    }

    /// Gives a number, a length or the numbers of a word these limits, such as `1..9 and 1..rows`.
    pub fn with_limits(&self, path: &PartPath, limits: &str) -> Drafted {
        let part = self.tree.part(path);
        let first_range = limits.split(' ').next().unwrap_or(limits);
        match (&path.lists[..], path.slot) {
            ([], LAYERS) => self.with(&format!("layers {limits}")),
            _ if self.is_letter_of_word(path) => {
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

    fn with_range(&self, path: &PartPath, least: i64, most: i64) -> Drafted {
        let spelling = &self.tree.block(&path.lists).field(path.slot).spelling;
        self.with_limits(path, &format!("{}..{}", spelling.text(least), spelling.text(most)))
    }

    /// Gives fields constant limits. The rows and the columns are set together, since a square must be
    /// able to keep both.
    pub fn with_ranges(&self, ranges: &[(PartPath, i64, i64)]) -> Drafted {
        let range_of = |slot| {
            let given = ranges.iter().find(|(path, ..)| *path == PartPath::in_case(slot));
            given.map_or(self.tree.case.field(slot).constant_limits(), |&(_, least, most)| {
                (least, most)
            })
        };
        let is_side = |path: &PartPath| path.lists.is_empty() && path.slot < LAYERS;
        let mut draft = self.clone();
        if ranges.iter().any(|(path, ..)| is_side(path)) {
            let [rows, columns] =
                [ROWS, COLUMNS].map(range_of).map(|(least, most)| match least == most {
                    true => least.to_string(),
                    false => format!("{least}..{most}"),
                });
            draft = Self::new(draft.description.with_sides(&rows, &columns)?)?;
        }
        let mut others = ranges.iter().filter(|(path, ..)| !is_side(path));
        others.try_fold(draft, |draft, (path, least, most)| draft.with_range(path, *least, *most))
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
        if let Some(leaf) = part.grid() {
            return self.with_cells(path, &write_cells(leaf.style, values));
        } else if let Some((&slot, outer)) =
            path.lists.split_last().filter(|_| self.is_letter_of_word(path))
        {
            let style = self.tree.block(outer).list(slot).word.unwrap_or(Style::Spaced);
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

    /// Replaces so many words of such a line, from the one with this index after the keyword.
    fn redeclared(&self, name: &str, first: usize, count: usize, new: &str) -> Drafted {
        let mut words = self.declaration(name);
        let end = (first + 1).saturating_add(count).min(words.len());
        words.splice(first + 1..end, [new.into()]);
        self.with(&words.join(" "))
    }
}
