//! A picture as text, with row and column numbers from 1.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::{Cell, Ink, Mark, Picture};

const REGION_COLOURS: [AnsiColor; 4] =
    [AnsiColor::Cyan, AnsiColor::Blue, AnsiColor::Magenta, AnsiColor::Yellow];

/// The grid, its legend and the caption. The alternate form, `{:#}`, is in colour.
impl Display for Picture {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write_column_numbers(f)?;
        for (number, row) in (1..).zip(self.cells.chunks(self.width)) {
            write!(f, "{number:>0$} ", self.gutter())?;
            for (column, cell) in (1..).zip(row) {
                write_cell(f, cell, column == self.width)?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{}", self.legend)?;
        self.caption.iter().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}

impl Picture {
    /// The terminal columns that the grid needs.
    pub fn text_width(&self) -> usize {
        self.gutter() + 1 + 3 * self.width
    }

    fn gutter(&self) -> usize {
        self.height().to_string().len()
    }

    /// A cell has room for two digits, so hundreds go on a line above.
    fn write_column_numbers(&self, f: &mut Formatter) -> fmt::Result {
        let indent = " ".repeat(self.gutter());
        if self.width >= 100 {
            let hundreds = (100..=self.width).map(|column| format!("{:>3}", column / 100));
            writeln!(f, "{indent}{}{}", "   ".repeat(99), hundreds.collect::<String>())?;
        }
        write!(f, "{indent}")?;
        for column in 1..=self.width {
            match column {
                ..100 => write!(f, "{column:>3}")?,
                _ => write!(f, " {:02}", column % 100)?,
            }
        }
        writeln!(f)
    }
}

fn write_cell(f: &mut Formatter, cell: &Cell, is_last: bool) -> fmt::Result {
    let (open, close) = match cell.mark {
        Some(Mark::Deciding) => ("[", "]"),
        Some(Mark::Decoy) => ("(", ")"),
        Some(Mark::Claimed) => ("<", ">"),
        None => (" ", if is_last { "" } else { " " }),
    };
    let style = if f.alternate() { style(cell) } else { Style::new() };
    write!(f, "{style}{open}{}{close}{style:#}", char::from(cell.symbol))
}

fn style(cell: &Cell) -> Style {
    match (cell.mark, cell.ink) {
        (Some(Mark::Deciding), _) => AnsiColor::Green.on_default().bold(),
        (Some(Mark::Decoy), _) => AnsiColor::Yellow.on_default(),
        (Some(Mark::Claimed), _) => AnsiColor::Red.on_default().bold(),
        (None, Ink::Faint) => Style::new().dimmed(),
        (None, Ink::Dark) => Style::new().bold(),
        (None, Ink::Plain | Ink::Light) => Style::new(),
        (None, Ink::Region(region)) => {
            REGION_COLOURS[usize::from(region) % REGION_COLOURS.len()].on_default()
        }
    }
}
