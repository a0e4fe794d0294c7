//! `gridfuzz show`: draws the boards of an input in the terminal, or into an SVG file.
//!
//! A built-in problem is read in its judge's format, and `grid` in that of `--format` or
//! `--sample`. Without either flag, the file must be a *bare grid*: just the rows, with no sizes.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::arguments::{ProblemName, Show};
use super::console::{self, Console};
use super::lookup;
use super::status::Status;
use crate::canvas::values::Values;
use crate::engine::picture::Picture;
use crate::engine::problem::Problem;
use crate::files;
use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::grid::model::Grids;
use crate::input::tree::Style;
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::registry::each_built_in;
use crate::program_task::grid::{describe, known};
use crate::report::store;
use crate::wording::{pluralized, printable_path, with_commas};

/// The most cells that are drawn, over all cases. A full judge input is within it, and its drawing
/// fits in memory.
const MOST_CELLS: usize = 2_000_000;
const MOST_CASES: usize = 10_000;

/// Each picture comes with its title.
type Pictures = Vec<(String, Picture)>;

pub(super) fn run(arguments: &Show) -> Result<Status> {
    let has_format = arguments.format.is_some() || !arguments.sample.is_empty();
    let pictures = match (arguments.problem, has_format) {
        (ProblemName::BuiltIn(problem), false) => {
            each_built_in!(built_in)[problem.index](arguments)?
        }
        (ProblemName::BuiltIn(_), true) => {
            bail!("--format and --sample are for the problem `grid`")
        }
        (ProblemName::Grid, _) if arguments.judge.is_some() => bail!(lookup::GRID_HAS_NO_JUDGE),
        (ProblemName::Grid, false) if arguments.case.is_some_and(|case| case > 1) => {
            bail!(
                "--case needs to know where a case ends: add --format or --sample. Without them, the whole file is read as one grid"
            )
        }
        (ProblemName::Grid, false) => vec![bare_grid(files_to_draw(arguments)[0])?],
        (ProblemName::Grid, true) => {
            // A description is both the problem, which draws a board, and the format that reads it.
            let grids = described_grids(arguments)?;
            draw(arguments, &grids, &grids, None)?
        }
    };

    let in_words = |picture: &Picture| picture.caption.join("\n") + "\n";
    let terminal = io::stdout().is_terminal().then(terminal_size::terminal_size).flatten();
    let terminal_columns = terminal.map(|(columns, _)| usize::from(columns.0));
    let as_text = |(title, picture): &(String, Picture)| match terminal_columns {
        _ if arguments.svg.is_some() => format!("{title}\n{}", in_words(picture)),
        Some(columns) if picture.text_width() > columns => {
            let rest = "Only its top left fits this terminal. For all of it use --svg FILE, or pipe into `less -S`.";
            format!("{title}\n{:#}{rest}\n", picture.window(columns))
        }
        _ => format!("{title}\n{picture:#}"),
    };
    if let Some(path) = &arguments.svg {
        let svg = Picture::svg(&pictures).to_string();
        store::write_new(path, &svg)
            .with_context(|| format!("cannot write {}", printable_path(path)))?;
        console::note(format_args!("drawn in {}", printable_path(path)));
    }
    console::print(&pictures.iter().map(as_text).collect::<Vec<_>>().join("\n"))?;
    Ok(Status::NothingFound)
}

fn files_to_draw(arguments: &Show) -> Vec<&Path> {
    match &arguments.file {
        Some(file) => vec![file],
        None if arguments.sample.is_empty() => vec![Path::new("-")],
        None => arguments.sample.iter().map(PathBuf::as_path).collect(),
    }
}

/// The format from `--format`, or else as it is guessed from the samples.
fn described_grids(arguments: &Show) -> Result<Grids> {
    let monitor = &Console::without_progress();
    if let Some(file) = &arguments.format {
        let grids = known::description_text(file, monitor)?.parse();
        return grids.map_err(|cause| anyhow!("{}: {cause}", printable_path(file)));
    }
    describe::guessed_format(&arguments.sample, monitor)
}

fn built_in<P: BuiltIn>(arguments: &Show) -> Result<Pictures> {
    let judge = lookup::judge::<P>(arguments.judge.as_deref())?;
    draw(arguments, &P::new(Domain::ANY), &*judge.input, (judge.most_cases == 1).then_some(P::NAME))
}

/// Draws the cases of the input files. If `label` is given, it replaces `Case #N` in each title.
fn draw<B>(
    arguments: &Show,
    problem: &dyn Problem<B>,
    format: &dyn InputFormat<B>,
    label: Option<&str>,
) -> Result<Pictures> {
    let mut cases = 0;
    let mut cells = 0;
    let mut pictures = Vec::new();
    let mut add = |board: B| {
        cases += 1;
        if arguments.case.is_some_and(|wanted| wanted != cases) {
            return Ok(());
        }
        cells += problem.cells(&board);
        if cells > MOST_CELLS || pictures.len() == MOST_CASES {
            let limit = if cells > MOST_CELLS {
                pluralized(MOST_CELLS, "cell")
            } else {
                pluralized(MOST_CASES, "case")
            };
            let advice = if pictures.is_empty() { "" } else { " (--case picks one case)" };
            return Err(format!("expected at most {limit} to draw, found more{advice}").into());
        }
        let label = label.map_or(format!("Case #{cases}"), String::from);
        pictures
            .push((format!("{label}: {}", problem.summary(&board)), problem.draw(&board, None)));
        Ok(())
    };
    for file in files_to_draw(arguments) {
        files::read_boards(file, format, &Console::without_progress(), &mut add)?;
    }
    ensure!(
        !pictures.is_empty(),
        "--case: the input has only {}",
        pluralized(cases as usize, "case")
    );
    Ok(pictures)
}

/// Reads a grid as a suite saves it: numbers or letters, with spaces between them or without.
fn bare_grid(file: &Path) -> Result<(String, Picture)> {
    let name = printable_path(file);
    let bytes = files::small_file(file, &Console::without_progress())?;
    let text = files::text_of(file, &bytes)?;
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let has_spaces = lines.iter().any(|line| line.contains([' ', '\t']));
    let numbers: Option<BTreeSet<i64>> =
        text.split_whitespace().map(|token| token.parse().ok()).collect();
    // Lines such as `101` may be rows of digits, or one number each. Unequal lengths mean numbers.
    let is_ragged = lines.windows(2).any(|pair| pair[0].len() != pair[1].len());
    let (style, values) = match numbers {
        Some(numbers) if has_spaces || is_ragged => {
            let [least, most] = [numbers.first(), numbers.last()].map(|end| *end.unwrap_or(&0));
            (Style::Spaced, Ok(Values::integers(least..=most)))
        }
        _ => {
            // Spaces only separate the cells if every token is one letter. Otherwise they are
            // cells.
            let is_spaced =
                has_spaces && text.split_whitespace().all(|token| token.chars().count() == 1);
            let is_cell = |letter: &char| !letter.is_control() && (*letter != ' ' || !is_spaced);
            let mut letters: Vec<_> =
                text.chars().filter(is_cell).collect::<BTreeSet<_>>().into_iter().collect();
            // Put `.` first, since the first value is taken for the plainest: an empty cell.
            letters.sort_by_key(|&letter| letter != '.');
            if lines.len() > 1
                && !has_spaces
                && letters.iter().all(char::is_ascii_digit)
                && lines[0].len() > 1
            {
                console::note(
                    "each digit is drawn as a cell. If each line is one number, give --format",
                );
            }
            // Packed rows are also read with spaces between their cells.
            (Style::Packed, Values::letters(letters.into_iter()))
        }
    };
    let format = Grids::with_values(style, Ok(values.map_err(|cause| anyhow!("{name}: {cause}"))?));
    let grids = format.read_all(&mut Lines::new(&bytes[..]));
    let grid = grids
        .map_err(|error| {
            anyhow!("{name}: {error} (for a judge's input, give --sample or --format)")
        })?
        .remove(0);
    ensure!(
        grid.height() * grid.width() <= MOST_CELLS,
        "{name}: expected at most {} cells to draw, found more",
        with_commas(MOST_CELLS as u64)
    );
    Ok((format!("grid: {}x{}", grid.height(), grid.width()), format.draw(&grid, None)))
}
