//! `gridfuzz show`

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail};

use super::arguments::Show;
use super::console::{self, shown};
use super::{Status, reading};
use crate::harness::store;
use crate::picture::Picture;
use crate::problem::Problem;
use crate::shrink::Shrink;
use crate::text::{counted, grouped};

/// Over all cases. A full judge input fits, and its drawing fits in memory.
const MOST_CELLS: usize = 2_000_000;
const MOST_CASES: usize = 10_000;

pub(super) fn run<P: Problem>(arguments: &Show) -> Result<Status> {
    let (mut cases, mut cells) = (0, 0);
    let mut pictures: Vec<(String, Picture)> = Vec::new();
    reading::read_boards::<P>(&arguments.file, &mut |board| {
        cases += 1;
        if arguments.case.is_some_and(|wanted| wanted != cases) {
            return Ok(());
        }
        cells += board.cells();
        if cells > MOST_CELLS || pictures.len() == MOST_CASES {
            let limit = format!(
                "{} cells in {} cases",
                grouped(MOST_CELLS as u64),
                grouped(MOST_CASES as u64)
            );
            return Err(format!(
                "expected at most {limit} to draw, found more (--case picks one case)"
            ));
        }
        let label = if P::CASES_PER_INPUT > 1 { format!("Case #{cases}") } else { P::NAME.into() };
        pictures.push((format!("{label}: {}", P::summary(&board)), P::draw(&board, None)));
        Ok(())
    })?;
    if pictures.is_empty() {
        bail!("--case: the input has only {}", counted(cases as usize, "case"));
    }

    let in_words = |picture: &Picture| picture.caption.join("\n") + "\n";
    let room = io::stdout().is_terminal().then(terminal_size::terminal_size).flatten();
    let as_text = |(title, picture): &(String, Picture)| match room {
        _ if arguments.svg.is_some() => format!("{title}\n{}", in_words(picture)),
        Some((columns, _)) if picture.text_width() > columns.0.into() => {
            format!(
                "{title}\n{}Too wide for this terminal: use --svg FILE, or pipe into `less -S`.\n",
                in_words(picture)
            )
        }
        _ => format!("{title}\n{picture:#}"),
    };
    if let Some(path) = &arguments.svg {
        let svg = Picture::svg(&pictures).to_string();
        store::write_new(path, &svg).with_context(|| format!("cannot write {}", shown(path)))?;
        console::note(format_args!("drawn in {}", shown(path)));
    }
    console::print(&pictures.iter().map(as_text).collect::<Vec<_>>().join("\n"))?;
    Ok(Status::NothingFound)
}
