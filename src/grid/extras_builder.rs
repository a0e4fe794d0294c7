//! The builder methods of [`Grids`] that add *extras*: the numbers, points, words, second grids and
//! records that come with the main grid.
//!
//! Each adds its lines to the description, and rewrites the `input` line to make room for the new
//! part. So `.with_number("k", 0..=9)` adds `number k 0..9`, and leads to
//! `input rows columns / grid / k`.

use std::ops::RangeBounds;
use std::sync::Arc;

use super::builder::{expect, inclusive};
use super::cell_values::ValueSet;
use super::cells::Grid;
use super::model::Grids;
use super::record::{NumberLimits, Record, letters_of};
use crate::canvas::rules::Named;
use crate::canvas::spelling::Spelling;
use crate::format::description::Description;
use crate::format::description::statement::{DescriptionError, Statement};
use crate::format::description::words::{is, is_name, write_amounts, write_ranges};
use crate::input::tree::Style;
use crate::input::value::{GRID, ROWS};

impl Grids {
    /// Adds any line of a description, in place of one that says something else about the same thing.
    /// A line that names a new number, word, grid or list adds that extra.
    ///
    /// ```
    /// use gridfuzz::Grids;
    ///
    /// let mazes = Grids::of(".#SE").count('S', 1..=1).count('E', 1..=1);
    /// let walled = mazes.rule("border #").rule("path S E avoiding #").rule("odd sides");
    /// ```
    ///
    /// # Panics
    ///
    /// If the line makes no sense. The message gives the cause.
    #[track_caller]
    pub fn rule(mut self, line: &str) -> Self {
        let what = format!("the rule `{line}`");
        let Some(statement) = expect(Statement::parse(line, None), &what) else { return self };
        self.has_layout |= ["input", "arguments"].contains(&statement.keyword);
        let is_in_records = |name: &String| {
            self.tree
                .find(name, |_| true)
                .is_ok_and(|path| path.is_some_and(|path| !path.lists.is_empty()))
        };
        // The `input` line stays as it is if the user wrote it, or if the line is about a record's
        // field.
        if self.has_layout || statement.words.first().is_some_and(is_in_records) {
            return self.with_line(line, &what);
        }
        self.with_parts(&[line.into()], &what)
    }

    /// Adds a number, such as a budget. [`Grid::extra`](crate::Grid::extra) reads it.
    ///
    /// Limits that depend on the size or on an earlier number are text, with both ends included:
    /// `"1..rows"`, `"0..cells-1"` or `"k..100"`.
    #[track_caller]
    pub fn with_number(mut self, name: &str, limits: impl NumberLimits) -> Self {
        let line = format!("number {} {}", self.reserve_name(name), limits.into_text());
        self.with_parts(&[line], &format!("the limits of `{name}`"))
    }

    /// Adds a cell's row and column, such as a start. The cell holds `on`: a letter or a number,
    /// any of the letters in a string, any number in a range, or anything at all for `..`.
    #[track_caller]
    pub fn with_point(mut self, name: &str, on: impl ValueSet) -> Self {
        let what = format!("the point `{name}` has no cell to stand on");
        let mut line = format!("point {} from 0", self.reserve_name(name));
        // Only `..` has no ranges, whichever kind of cell is asked about.
        if on.ranges(true).is_some() {
            line += &format!(" on {}", self.words_for(&on, &format!("{what}, with")));
        }
        self.with_parts(&[line], &format!("the point `{name}`"))
    }

    /// Adds a word, such as a robot's moves. Its `letters` come with the plainest first.
    #[track_caller]
    pub fn with_word(mut self, name: &str, letters: &str, length: impl RangeBounds<usize>) -> Self {
        let letters = write_ranges(letters_of(name, letters).ranges(), &Spelling::Letter);
        let line = format!("word {} {} packed {letters}", self.reserve_name(name), lengths(length));
        self.with_parts(&[line], &format!("the word `{name}`"))
    }

    /// Adds a second grid, such as costs. It has the first one's size, whatever sizes `grids` allow.
    #[track_caller]
    pub fn with_grid(mut self, name: &str, grids: Grids) -> Self {
        assert!(
            grids.tree.is_bare(),
            "the second grid `{name}` cannot have extras or layers of its own"
        );
        let word = self.reserve_name(name);
        // The second grid's repairs and filters become this grid's, and are applied to the extra.
        for repair in grids.repairs.iter().cloned() {
            let (name, second) = (repair.name.clone(), name.to_owned());
            let rule =
                move |grid: &Grid| grid.with_extra(&second, (repair.rule)(&grid.extra(&second)));
            self.repairs.push(Arc::new(Named { name, rule }));
        }
        for filter in grids.filters.iter().cloned() {
            let (name, second) = (filter.name.clone(), name.to_owned());
            let rule = move |grid: &Grid| (filter.rule)(&grid.extra(&second));
            self.filters.push(Arc::new(Named { name, rule }));
        }
        let mut lines = Vec::new();
        for statement in grids.with_parts(&[], name).description.statements() {
            match statement.keyword {
                "cells" => lines.push(format!("grid {word} {}", statement.words.join(" "))),
                // These are about the size, which the main grid decides.
                "odd" | "even" | "require" | "total" => {}
                _ if statement.is_rule() => lines.push(format!("in {word} {}", statement.text())),
                _ => {}
            }
        }
        self.with_parts(&lines, &format!("the second grid `{name}`"))
    }

    /// Adds a list of records, such as queries or commands.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids, Record};
    ///
    /// let updates = Record::new().rectangle().number("amount", -9..=9);
    /// let grids = Grids::numbers(0..=99).with_records("updates", updates, 1..=20);
    ///
    /// fn solve(grid: &Grid) {
    ///     let updates: Vec<(usize, usize, usize, usize, i64)> = grid.extra("updates");
    /// }
    /// ```
    #[track_caller]
    pub fn with_records(
        mut self,
        name: &str,
        record: Record,
        length: impl RangeBounds<usize>,
    ) -> Self {
        assert!(!record.fields.is_empty(), "a record of `{name}` must have 1 to 12 fields");
        let word = self.reserve_name(name);
        let fields: Vec<_> = record.fields.iter().map(|field| legal_name(field)).collect();
        let mut lines = vec![format!("records {word} {} {}", lengths(length), fields.join(" "))];
        // Write each field as `list.field`, since another list may later get a field of the same
        // name.
        for (keyword, fields, rest) in record.lines {
            let fields: Vec<_> =
                fields.iter().map(|field| format!("{word}.{}", legal_name(field))).collect();
            lines.push(format!("{keyword} {} {rest}", fields.join(" ")));
        }
        self.with_parts(&lines, &format!("the records `{name}`"))
    }

    /// Makes the grid a stack of layers of one size, which [`Grid::layers`](crate::Grid::layers)
    /// gives. Counts are over all the layers together, and points lie on the first.
    #[track_caller]
    pub fn layers(self, layers: impl RangeBounds<usize>) -> Self {
        self.with_parts(&[format!("layers {}", write_amounts(&inclusive(layers, 1)))], "the layers")
    }

    /// Checks the name of a new extra, and gives the word that stands for it in the description.
    #[track_caller]
    fn reserve_name(&mut self, name: &str) -> String {
        assert!(!name.is_empty(), "an extra needs a name");
        let parts = &self.tree.case.parts;
        assert!(
            parts.iter().all(|part| part.is_hidden || part.name != name),
            "two extras are named `{name}`"
        );
        let mut word = legal_name(name);
        while parts.iter().any(|part| part.name == word)
            || self.names.iter().any(|(taken, _)| *taken == word)
        {
            word.push('_');
        }
        if word != name {
            self.names.push((word.clone(), name.into()));
        }
        word
    }

    /// Adds lines to the description, and writes a new `input` line. Only the first line may declare
    /// a new part. An `input` line that the user wrote has no place for that part, so it is dropped,
    /// along with the lines about its text: several cases, gaps, end lines and listed cells.
    #[track_caller]
    pub(super) fn with_parts(mut self, lines: &[String], what: &str) -> Self {
        let mut description = Ok(self.description.clone());
        if std::mem::take(&mut self.has_layout) {
            let main = self.tree.main_grid();
            let is_listed = main.is_some_and(|main| matches!(main.style, Style::Listed { .. }));
            let is_square = main.is_some_and(|main| main.rules.is_square);
            let plain = [
                Some("cases one"),
                is_listed.then_some("cells spaced 0 1"),
                is_square.then_some("square"),
            ];
            description = self
                .description
                .clone()
                .without("gap")
                .without("end")
                .with_all(plain.into_iter().flatten());
        }
        let description = description.and_then(|description| {
            let description = description.with_all(lines)?;
            let input = self.input_line(&description, lines.first())?;
            description.with(&input)
        });
        self.with_description(description, what)
    }

    /// Writes the `input` line: the size, the grids of that size, the numbers, and then each list or
    /// other grid after its length or size. `new` is the line just added, which may declare a part.
    fn input_line(
        &self,
        description: &Description,
        new: Option<&String>,
    ) -> Result<String, DescriptionError> {
        let old = self.description.unchecked_tree()?;
        let mut names: Vec<_> = old.case.parts[GRID..]
            .iter()
            .filter(|part| !part.is_hidden)
            .map(|part| &part.name)
            .collect();
        let new = new.map(|line| Statement::parse(line, None)).transpose()?.flatten();
        if let Some(new) = new.as_ref().filter(|new| new.is_declaration() || new.is_about_field()) {
            // `point r c from 0` declares two names, and `point start from 0` one.
            let is_pair =
                new.keyword == "point" && new.words.get(1).is_some_and(|word| !is(word, "from"));
            names.extend(new.words.iter().take(1 + usize::from(is_pair)));
        }
        let mut seen = std::collections::HashSet::new();
        names.retain(|name| seen.insert(*name));

        let statements = description.statements();
        let has = |keyword| statements.iter().any(|statement| statement.keyword == keyword);
        let mut lines = Vec::new();
        if has("cells") || old.case.is_written(ROWS) {
            lines.push(format!("rows columns{}", if has("layers") { " layers" } else { "" }));
        }
        lines.extend(has("cells").then(|| "grid".into()));
        let (mut numbers, mut lists) = (Vec::new(), Vec::new());
        for name in names {
            match statements.iter().find(|statement| {
                statement.is_declaration() && statement.words.first() == Some(name)
            }) {
                None => numbers.push(name.as_str()),
                Some(list) if list.keyword != "grid" => lists.push(format!("#{name} / {name}")),
                Some(grid) if grid.words.get(2).is_some_and(|word| is(word, "by")) => {
                    lists.push(format!("{name}.rows {name}.columns / {name}"));
                }
                Some(_) => lines.push(name.clone()),
            }
        }
        lines.extend((!numbers.is_empty()).then(|| numbers.join(" ")));
        Ok(format!("input {}", [lines, lists].concat().join(" / ")))
    }
}

/// Turns a name that was given in Rust code into one that is legal in a description.
fn legal_name(name: &str) -> String {
    let plain = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
    if is_name(&plain) && !is(&plain, "layers") { plain } else { format!("extra_{plain}") }
}

fn lengths(range: impl RangeBounds<usize>) -> String {
    let [least, most] =
        <[usize; 2]>::from(inclusive(range, 0).into_inner()).map(|end| end.min(i64::MAX as usize));
    format!("{least}..{most}")
}
