//! A *description* is the text that says which inputs a problem allows, in lines such as
//! `size 2..50`. `docs/inputs.md` has the language.
//!
//! A [`Description`] holds the parsed lines, and `build.rs` turns them into a [`Tree`]. The `Grids`
//! builder, `infer/` and `--rule` all work by adding lines, so trees are made in only one way.

pub(crate) mod build;
mod cases;
mod dimensions;
mod layout;
pub(crate) mod names;
mod notation;
mod parts;
pub(crate) mod statement;
pub(crate) mod words;

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use self::statement::{DescriptionError, Statement};
use crate::input::tree::Tree;

#[derive(Clone, Debug)]
pub(crate) struct Description {
    /// They are sorted by `Statement::rank`.
    statements: Vec<Statement>,
}

impl FromStr for Description {
    type Err = DescriptionError;

    fn from_str(text: &str) -> Result<Self, DescriptionError> {
        let mut statements = Vec::<Statement>::new();
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let Some(statement) = Statement::parse(line, Some(number))? else { continue };
            if statement.is_single()
                && let Some(earlier) = statements.iter().find(|earlier| statement.replaces(earlier))
            {
                let (keyword, line) = (earlier.keyword, earlier.line.unwrap_or(0));
                return Err(
                    statement.error(format!("`{keyword}` was given before, on line {line}"))
                );
            }
            statements.push(statement);
        }
        if statements.iter().all(|statement| statement.keyword != "cases") {
            statements.extend(Statement::parse("cases one", None)?);
        }
        statements.sort_by_key(Statement::rank);
        Ok(Self { statements })
    }
}

impl Description {
    /// Adds a line, and removes any earlier lines about the same thing: `size 1..9` replaces
    /// `size 2..50`.
    pub fn with(mut self, line: &str) -> Result<Self, DescriptionError> {
        if let Some(statement) = Statement::parse(line, None)? {
            let place = self.statements.iter().position(|earlier| statement.replaces(earlier));
            self.statements.retain(|earlier| !statement.replaces(earlier));
            self.statements.insert(place.unwrap_or(self.statements.len()), statement);
            self.statements.sort_by_key(Statement::rank);
        }
        Ok(self)
    }

    pub fn with_all(
        self,
        lines: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, DescriptionError> {
        lines.into_iter().try_fold(self, |description, line| description.with(line.as_ref()))
    }

    /// Sets the limits on the size, in one line if they are the same for rows and columns.
    pub fn with_sides(mut self, rows: &str, columns: &str) -> Result<Self, DescriptionError> {
        self.statements.retain(|statement| statement.keyword != "size");
        if rows == columns {
            return self.with(&format!("size {rows}"));
        }
        self.with_all([format!("rows {rows}"), format!("columns {columns}")])
    }

    /// Removes the lines that start with these words.
    pub fn without(mut self, start: &str) -> Self {
        self.statements.retain(|statement| {
            !format!("{} ", statement.text()).starts_with(&format!("{start} "))
        });
        self
    }

    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// Builds the tree, but does not call `Tree::check`, which looks for contradictions. So it also
    /// serves for a description that is still being added to.
    pub fn unchecked_tree(&self) -> Result<Tree, DescriptionError> {
        build::tree(&self.statements)
    }
}

impl Display for Description {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.statements.iter().try_for_each(|statement| match &statement.comment {
            Some(comment) => writeln!(f, "{:22} // {comment}", statement.text()),
            None => writeln!(f, "{}", statement.text()),
        })
    }
}
