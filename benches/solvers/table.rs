//! Solvers against workloads, as Markdown.

use gridfuzz::{minesweeper, omok};

use crate::results::Results;
use crate::workloads::{self, DENSITIES, HUGE_SIDE, SHAPES, noise_name, shape_name};
use crate::{FROM_TEXT, LIMIT, PEER};

pub fn print(results: &Results) {
    let fields = workloads::minesweeper();
    let solvers = [PEER].into_iter().chain(minesweeper::solvers().map(|solver| solver.name()));
    let names = fields.iter().map(|field| field.name.as_str());
    print_times(results, ("minesweeper, µs", 1000.0), names, solvers, (PEER, FROM_TEXT));

    let solvers = omok::solvers().map(|solver| solver.name());
    let names = workloads::OMOK.iter().map(|&(name, _)| name);
    print_times(results, ("omok, ns", 1.0), names, solvers, ("linear-scan", "bitboard"));
    print_headlines(results);
}

fn print_times<'a>(
    results: &Results,
    (title, nanoseconds): (&str, f64),
    workloads: impl Iterator<Item = &'a str>,
    solvers: impl Iterator<Item = &'static str>,
    (slower, faster): (&str, &str),
) {
    let solvers: Vec<&str> = solvers.chain([FROM_TEXT, LIMIT]).collect();
    let headings = solvers.iter().map(|solver| solver.replace("bitboard-", ""));
    let mut rows = vec![Vec::from_iter(
        [title.into()].into_iter().chain(headings).chain([format!("{slower} / {faster}")]),
    )];
    for workload in workloads {
        let times = solvers
            .iter()
            .map(|solver| results.time(workload, solver).map(|time| time / nanoseconds));
        let cells: Vec<_> = times.chain([results.ratio(workload, slower, faster)]).collect();
        if cells.iter().any(Option::is_some) {
            let name = workload.split_once(' ').map_or(workload, |(_, name)| name);
            rows.push([name.into()].into_iter().chain(cells.into_iter().map(rounded)).collect());
        }
    }
    print_rows(&rows);
}

fn print_headlines(results: &Results) {
    let gain = |workload: String| results.ratio(&workload, PEER, FROM_TEXT);
    let logarithms = DENSITIES.iter().map(|&percent| gain(noise_name(300, percent)).map(f64::ln));
    let mean = logarithms.sum::<Option<f64>>().map(|sum| (sum / DENSITIES.len() as f64).exp());
    let gains: Option<Vec<f64>> = SHAPES.iter().map(|(shape, _)| gain(shape_name(shape))).collect();
    let per_cell =
        |side: usize| Some(results.time(&noise_name(side, 10), FROM_TEXT)? / (side * side) as f64);
    let headlines = [
        ("minesweeper 300x300, ms_toollib / text to answer: geometric mean of six densities", mean),
        (
            "the same, on the worst shape",
            gains.and_then(|gains| gains.into_iter().reduce(f64::min)),
        ),
        (
            "time for one cell, 3000x3000 / 300x300",
            per_cell(HUGE_SIDE).zip(per_cell(300)).map(|(huge, usual)| huge / usual),
        ),
        (
            "omok half full, linear-scan / bitboard",
            results.ratio("omok half full", "linear-scan", "bitboard"),
        ),
        (
            "omok half full, text to answer / memchr",
            results.ratio("omok half full", FROM_TEXT, LIMIT),
        ),
    ];
    let measured = headlines.into_iter().filter(|(_, ratio)| ratio.is_some());
    let rows = measured.map(|(name, ratio)| vec![name.into(), rounded(ratio)]);
    print_rows(&Vec::from_iter([vec!["measure".into(), "ratio".into()]].into_iter().chain(rows)));
}

/// To about three digits.
fn rounded(number: Option<f64>) -> String {
    match number {
        None => String::new(),
        Some(number @ 100.0..) => format!("{number:.0}"),
        Some(number @ 10.0..) => format!("{number:.1}"),
        Some(number) => format!("{number:.2}"),
    }
}

/// The first row is the heading. The columns line up, so that it reads in a terminal too.
fn print_rows(rows: &[Vec<String>]) {
    let [heading, body @ ..] = rows else { return };
    if body.is_empty() {
        return;
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let rule = (0..heading.len())
        .map(|column| "-".repeat(width(column) - 1) + if column == 0 { "-" } else { ":" });
    println!();
    for row in [heading, &rule.collect()].into_iter().chain(body) {
        let padded = |(column, cell): (usize, &String)| match column {
            0 => format!("{cell:<0$}", width(column)),
            _ => format!("{cell:>0$}", width(column)),
        };
        println!("| {} |", row.iter().enumerate().map(padded).collect::<Vec<_>>().join(" | "));
    }
}
