//! Draws `Picture`s of boards as one SVG document, each below the last, for `show --svg`.
//! `drawing.rs` prints the same pictures as text. All sizes and offsets are in pixels.

use std::fmt::{self, Display, Formatter};

use crate::engine::picture::{Cell, Ink, Mark, Picture, Symbol};
use crate::wording::in_xml;

/// The side of a cell, the margin round a picture, and the height of a line of its caption.
const CELL: usize = 20;
const MARGIN: usize = 44;
const LINE: usize = 18;
/// A generous width for one character of a caption.
const LETTER: usize = 8;
/// Attributes that squeeze a long symbol, such as `1000`, into the width of a cell.
const SQUEEZED: &str = r#" textLength="18" lengthAdjust="spacingAndGlyphs""#;
const REGION_COLOURS: [&str; 7] =
    ["#bfe3f5", "#fbe3a8", "#e3d0f5", "#f8cfd6", "#c9eedd", "#f5d5b8", "#ccd6fb"];
const STYLE: &str = "text{font:11px sans-serif;text-anchor:middle;fill:#222}\
    .caption{font-size:13px;text-anchor:start}.axis{font-size:9px;fill:#777}\
    .dark{fill:#222}.light{fill:#fff;stroke:#222}.grid{stroke:#0002;fill:none}\
    .deciding,.decoy,.claimed{fill:none;stroke-width:2}\
    .deciding{stroke:#149447}.decoy{stroke:#e08a00;stroke-dasharray:3 2}.claimed{stroke:#d22}";

impl Picture {
    /// Draws pictures, each under its title.
    pub fn svg(pictures: &[(String, Picture)]) -> impl Display {
        let all = pictures.iter().flat_map(|titled| std::iter::once(titled).chain(&titled.1.below));
        let pictures: Vec<_> = all.collect();
        fmt::from_fn(move |f| {
            let width = pictures.iter().map(|(_, picture)| picture.svg_width()).max().unwrap_or(0);
            let height: usize = pictures.iter().map(|(_, picture)| picture.svg_height()).sum();
            write!(
                f,
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" "#
            )?;
            writeln!(f, r#"width="{width}" height="{height}"><style>{STYLE}</style>"#)?;
            writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
            let mut top = MARGIN;
            for (title, picture) in &pictures {
                let title = in_xml(title);
                writeln!(f, r#"<g transform="translate({MARGIN} {top})">"#)?;
                writeln!(f, r#"<text class="caption" y="-24" font-weight="bold">{title}</text>"#)?;
                picture.write_svg(f)?;
                writeln!(f, "</g>")?;
                top += picture.svg_height();
            }
            writeln!(f, "</svg>")
        })
    }

    fn svg_width(&self) -> usize {
        let longest_caption = self.caption.iter().map(String::len).max().unwrap_or(0);
        (self.width * CELL).max(longest_caption * LETTER) + 2 * MARGIN
    }

    fn svg_height(&self) -> usize {
        MARGIN + self.height() * CELL + (self.caption.len() + 2) * LINE
    }

    fn write_svg(&self, f: &mut Formatter) -> fmt::Result {
        let right = self.width * CELL;
        let bottom = self.height() * CELL;
        for (row, cells) in self.cells.chunks(self.width.max(1)).enumerate() {
            write_row(f, cells, row * CELL)?;
            writeln!(
                f,
                r#"<text class="axis" x="-14" y="{}">{}</text>"#,
                row * CELL + 13,
                row + 1
            )?;
        }
        for column in 0..self.width {
            let x = column * CELL + CELL / 2;
            writeln!(f, r#"<text class="axis" x="{x}" y="-5">{}</text>"#, column + 1)?;
        }
        write!(f, r#"<path class="grid" d=""#)?;
        (0..=bottom).step_by(CELL).try_for_each(|y| write!(f, "M0 {y}H{right}"))?;
        (0..=right).step_by(CELL).try_for_each(|x| write!(f, "M{x} 0V{bottom}"))?;
        writeln!(f, r#""/>"#)?;
        for (line, sentence) in (1..).zip(self.caption.iter().map(|sentence| in_xml(sentence))) {
            writeln!(
                f,
                r#"<text class="caption" y="{}">{sentence}</text>"#,
                bottom + 4 + line * LINE
            )?;
        }
        Ok(())
    }
}

/// Draws the row at height `y`: first the coloured backgrounds, then the symbols and their marks.
fn write_row(f: &mut Formatter, cells: &[Cell], y: usize) -> fmt::Result {
    let mut x = 0;
    for run in cells.chunk_by(|left, right| left.ink == right.ink) {
        let width = run.len() * CELL;
        if let Ink::Region(region) = run[0].ink {
            let fill = REGION_COLOURS[usize::from(region) % REGION_COLOURS.len()];
            write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{CELL}" fill="{fill}"/>"#)?;
        }
        x += width;
    }
    for (x, cell) in (0..).step_by(CELL).zip(cells) {
        let (cx, cy) = (x + CELL / 2, y + CELL / 2);
        match cell.ink {
            Ink::Dark => write!(f, r#"<circle class="dark" cx="{cx}" cy="{cy}" r="7"/>"#)?,
            Ink::Light => write!(f, r#"<circle class="light" cx="{cx}" cy="{cy}" r="7"/>"#)?,
            // The grid's lines show an empty cell well enough.
            Ink::Faint if cell.symbol == Symbol::Letter('.') => {}
            _ => {
                let text = in_xml(&cell.symbol.to_string());
                // An escaped letter, such as `&amp;`, is long only in the XML.
                let squeezed = if text.len() > 3 && !text.starts_with('&') { SQUEEZED } else { "" };
                write!(f, r#"<text x="{cx}" y="{}"{squeezed}>{text}</text>"#, cy + 4)?;
            }
        }
        let class = match cell.mark {
            Some(Mark::Deciding) => "deciding",
            Some(Mark::Decoy) => "decoy",
            Some(Mark::Claimed) => "claimed",
            None => continue,
        };
        let x = x + 1;
        let y = y + 1;
        let side = CELL - 2;
        write!(
            f,
            r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="3"/>"#
        )?;
    }
    Ok(())
}
