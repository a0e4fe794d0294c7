//! Minesweeper's time against board size and against density.

use std::error::Error;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::results::Results;
use crate::workloads::{DENSITIES, SIDES, noise_name};
use crate::{FROM_TEXT, LIMIT, PEER};

const FONT: &str = "sans-serif";
/// Slowest first, as the lines lie. The colours stay apart for colour-blind readers.
const LINES: [(&str, RGBColor); 8] = [
    ("reference", RGBColor(0x88, 0x88, 0x88)),
    (PEER, RGBColor(0xd5, 0x5e, 0x00)),
    ("bfs", RGBColor(0xe6, 0x9f, 0x00)),
    ("union-find", RGBColor(0xcc, 0x79, 0xa7)),
    ("dfs", RGBColor(0x56, 0xb4, 0xe9)),
    (FROM_TEXT, RGBColor(0x00, 0x9e, 0x73)),
    ("bitboard", RGBColor(0x00, 0x52, 0xa2)),
    (LIMIT, RGBColor(0x22, 0x22, 0x22)),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn draw(results: &Results, path: &Path) -> Result<(), Box<dyn Error>> {
    let whole = SVGBackend::new(path, (1000, 460)).into_drawing_area();
    whole.fill(&WHITE)?;
    let (panels, legend) = whole.split_horizontally(850);
    let (left, right) = panels.split_horizontally(425);
    let sizes = SIDES.map(|side| (format!("{side}x{side}"), noise_name(side, 10)));
    let densities = DENSITIES.map(|percent| (format!("{percent}%"), noise_name(300, percent)));
    draw_panel(&left, results, ("Minesweeper, 10% mines", "board size"), &sizes)?;
    draw_panel(&right, results, ("Minesweeper, 300x300", "share of mines"), &densities)?;

    let label = TextStyle::from((FONT, 17)).pos(Pos::new(HPos::Left, VPos::Center));
    for (y, (name, colour)) in (70..).step_by(26).zip(LINES) {
        legend.draw(&PathElement::new([(4, y), (28, y)], colour.stroke_width(3)))?;
        legend.draw_text(name, &label, (36, y))?;
    }
    Ok(whole.present()?)
}

/// `points` are each label and its workload, spaced evenly.
fn draw_panel(
    area: &Area,
    results: &Results,
    (title, axis): (&str, &str),
    points: &[(String, String)],
) -> Result<(), Box<dyn Error>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 20))
        .margin(12)
        .margin_right(30)
        .x_label_area_size(46)
        .y_label_area_size(56)
        .build_cartesian_2d(0..points.len() - 1, (1e0..1e7).log_scale())?;
    let time = |nanoseconds: &f64| match *nanoseconds {
        ..999.0 => format!("{nanoseconds:.0} ns"),
        ..999e3 => format!("{:.0} µs", nanoseconds / 1e3),
        _ => format!("{:.0} ms", nanoseconds / 1e6),
    };
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 15))
        .x_desc(axis)
        .x_label_formatter(&|&index| points[index].0.clone())
        .y_label_formatter(&time)
        .draw()?;
    for (solver, colour) in LINES {
        let times = points
            .iter()
            .enumerate()
            .filter_map(|(x, (_, workload))| Some((x, results.time(workload, solver)?)));
        chart.draw_series(LineSeries::new(times, colour.filled().stroke_width(2)).point_size(3))?;
    }
    Ok(())
}
