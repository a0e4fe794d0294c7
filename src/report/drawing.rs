//! Prints a `Picture` of a board as text, with row and column numbers from 1. Reports and
//! `gridfuzz show` use this. Each cell is a symbol between two spaces, or between brackets that
//! mark it, as in `[2]`. So a cell is two columns wider than the widest symbol.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::engine::picture::{Cell, Ink, Mark, Picture, Symbol};
use crate::wording::printable;

const REGION_COLOURS: [AnsiColor; 4] =
    [AnsiColor::Cyan, AnsiColor::Blue, AnsiColor::Magenta, AnsiColor::Yellow];

impl Display for Symbol {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Letter(letter) => f.write_str(&printable(letter.encode_utf8(&mut [0; 4]), 1)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(&printable(text, 40)),
        }
    }
}

/// The grid, its legend and the caption. The alternate form, `{:#}`, is in colour.
impl Display for Picture {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let room = self.symbol_width();
        if !self.cells.is_empty() {
            self.write_column_numbers(f, room + 2)?;
        }
        for (number, row) in (1..).zip(self.cells.chunks(self.width.max(1))) {
            write!(f, "{number:>0$} ", self.gutter())?;
            for (column, cell) in (1..).zip(row) {
                write_cell(f, cell, room, column == self.width)?;
            }
            writeln!(f)?;
        }
        let lines = std::iter::once(&self.legend).filter(|legend| !legend.is_empty());
        lines.chain(&self.caption).try_for_each(|line| writeln!(f, "{line}"))?;
        self.below.iter().try_for_each(|(title, picture)| {
            writeln!(f, "{title}")?;
            picture.fmt(f)
        })
    }
}

impl Picture {
    /// The terminal columns that the grid needs.
    pub fn text_width(&self) -> usize {
        let width = self.gutter() + 1 + (self.symbol_width() + 2) * self.width;
        self.below.iter().map(|(_, picture)| picture.text_width()).fold(width, usize::max)
    }

    /// The top left part that fits this many terminal columns, with no more rows than cells in a
    /// row.
    pub fn window(&self, terminal_columns: usize) -> Self {
        let width = (terminal_columns.saturating_sub(self.gutter() + 1)
            / (self.symbol_width() + 2))
            .clamp(1, self.width.max(1));
        let rows = self.cells.chunks(self.width.max(1)).take(width);
        let cells = rows.flat_map(|row| &row[..width]).cloned().collect();
        let below = self
            .below
            .iter()
            .map(|(title, picture)| (title.clone(), picture.window(terminal_columns)));
        let below = below.collect();
        Self { width, cells, caption: self.caption.clone(), legend: self.legend.clone(), below }
    }

    /// The width of the row numbers.
    fn gutter(&self) -> usize {
        self.height().to_string().len()
    }

    fn symbol_width(&self) -> usize {
        self.cells.iter().map(|cell| cell.symbol.to_string().width()).fold(1, usize::max)
    }

    /// Writes each number in `room` columns. Only two digits fit, so hundreds go on a line above.
    fn write_column_numbers(&self, f: &mut Formatter, room: usize) -> fmt::Result {
        let indent = " ".repeat(self.gutter());
        if self.width >= 100 {
            let hundreds = (100..=self.width).map(|column| format!("{:>room$}", column / 100));
            writeln!(f, "{indent}{}{}", " ".repeat(99 * room), hundreds.collect::<String>())?;
        }
        write!(f, "{indent}")?;
        for column in 1..=self.width {
            match column {
                ..100 => write!(f, "{column:>room$}")?,
                _ => write!(f, "{:>room$}", format!("{:02}", column % 100))?,
            }
        }
        writeln!(f)
    }
}

/// Pads the symbol to `room` columns. The last cell of a row gets no trailing space.
fn write_cell(f: &mut Formatter, cell: &Cell, room: usize, is_last: bool) -> fmt::Result {
    let (open, close) = match cell.mark {
        Some(Mark::Deciding) => ("[", "]"),
        Some(Mark::Decoy) => ("(", ")"),
        Some(Mark::Claimed) => ("<", ">"),
        None => (" ", if is_last { "" } else { " " }),
    };
    let style = if f.alternate() { style(cell) } else { Style::new() };
    let symbol = cell.symbol.to_string();
    write!(f, "{:1$}{style}{open}{symbol}{close}{style:#}", "", room - symbol.width())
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
