//! `distance-transform` and `edt`: each cell's squared distance to the nearest `#`.

use distance_transform::{BoolGrid, dt1d, dt2d};
use gridfuzz::{Grid, Grids};

use crate::{Answer, Cell, Suite};

fn images() -> Grids {
    Grids::of(".#").rows(1..=16).columns(1..=16).count('#', 1..)
}

pub fn dt2d_on_squares() -> Suite {
    Suite::grid(images().square(1..=16)).solver("plain", plain).solver("dt2d", by_dt2d)
}

pub fn dt2d_on_rectangles() -> Suite {
    Suite::grid(images()).solver("plain", plain).solver("dt2d", by_dt2d)
}

pub fn dt1d_on_rows() -> Suite {
    let by_dt1d =
        |grid: &Grid| numbers(dt1d(&grid.cells().map(|cell| is_set(grid, cell)).collect()));
    Suite::grid(images().rows(1..=1)).solver("plain", plain).solver("dt1d", by_dt1d)
}

/// `edt` takes what is outside the image for an obstacle. Its docs leave that open.
fn edt_against_plain(grids: Grids) -> Suite {
    Suite::grid(grids)
        .solver("plain", |grid| {
            let to_outside = |(row, column): Cell| {
                (row + 1).min(column + 1).min(grid.height() - row).min(grid.width() - column)
            };
            Answer::Numbers(
                grid.cells().map(|at| nearest(grid, at).min(to_outside(at).pow(2))).collect(),
            )
        })
        .solver("edt_sq", |grid| {
            let image = Vec::from_iter(grid.cells().map(|cell| !is_set(grid, cell)));
            numbers(edt::edt_sq(&image, (grid.width(), grid.height()), false))
        })
}

pub fn edt_on_any_image() -> Suite {
    edt_against_plain(images())
}

pub fn edt_below_a_wall() -> Suite {
    edt_against_plain(images().repaired_by(|grid| {
        let mut rows = grid.to_rows();
        rows[0] = "#".repeat(grid.width());
        Grid::from_rows(rows)
    }))
}

fn plain(grid: &Grid) -> Answer {
    Answer::Numbers(grid.cells().map(|cell| nearest(grid, cell)).collect())
}

fn nearest(grid: &Grid, (row, column): Cell) -> usize {
    let distance = |to: Cell| row.abs_diff(to.0).pow(2) + column.abs_diff(to.1).pow(2);
    grid.cells().filter(|&cell| is_set(grid, cell)).map(distance).min().unwrap()
}

fn by_dt2d(grid: &Grid) -> Answer {
    let mut image = BoolGrid::new(grid.width(), grid.height());
    grid.cells().for_each(|cell| image.set(cell.1, cell.0, is_set(grid, cell)));
    numbers(dt2d(&image).to_vec())
}

fn is_set(grid: &Grid, (row, column): Cell) -> bool {
    grid.at(row, column) == '#'
}

fn numbers(distances: Vec<f64>) -> Answer {
    assert!(distances.iter().all(|distance| distance.fract() == 0.0), "{distances:?}");
    Answer::Numbers(distances.into_iter().map(|distance| distance as usize).collect())
}
