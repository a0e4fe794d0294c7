//! Every registered solver, beside ms_toollib as the peer and `memchr` as the limit. It ends by
//! printing this run's table and drawing its chart.

mod chart;
mod results;
mod table;
mod workloads;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, SystemTime};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};
use gridfuzz::{minesweeper, omok};

use results::Results;

const PEER: &str = "ms_toollib";
/// Parsing, validation included, and then the fastest solver.
const FROM_TEXT: &str = "text to answer";
/// One pass over the same text, looking for a byte that is not there.
const LIMIT: &str = "memchr";

fn main() -> Result<(), Box<dyn Error>> {
    let (started, folder) =
        (SystemTime::now(), Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion"));
    let measure = || {
        let mut criterion = Criterion::default()
            .output_directory(&folder)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(800))
            .sample_size(20)
            .nresamples(2000)
            .configure_from_args();
        workloads::minesweeper()
            .iter()
            .for_each(|workload| measure_minesweeper(&mut criterion, workload));
        workloads::OMOK.iter().for_each(|&(name, fill)| measure_omok(&mut criterion, name, fill));
    };
    // The peer recurses once for each cell of an opening.
    let deep = std::thread::Builder::new().stack_size(256 << 20);
    std::thread::scope(|scope| deep.spawn_scoped(scope, measure).map(drop))?;

    let results = Results::since(started, &folder);
    if !results.is_empty() {
        table::print(&results);
        let chart = folder.join("chart.svg");
        chart::draw(&results, &chart)?;
        println!("\nThe chart is in {}", chart.display());
    }
    Ok(())
}

fn measure_minesweeper(criterion: &mut Criterion, workload: &workloads::Field) {
    let boards = workload.boards();
    let texts: Vec<String> = boards.iter().map(ToString::to_string).collect();
    let mut group = criterion.benchmark_group(&workload.name);
    // The others would need seconds for each board, and the peer gigabytes of stack.
    let is_huge = workload.side > 300;
    if !is_huge {
        let numbered = |board: &minesweeper::Board| {
            let cell = |symbol| if symbol == '*' { -1 } else { 0 };
            let mut grid: Vec<Vec<i32>> =
                board.to_rows().iter().map(|row| row.chars().map(cell).collect()).collect();
            ms_toollib::cal_board_numbers(&mut grid);
            grid
        };
        rotate(
            &mut group,
            PEER,
            &Vec::from_iter(boards.iter().map(numbered)),
            ms_toollib::cal_bbbv,
        );
    }
    rotate(&mut group, FROM_TEXT, &texts, |text| {
        minesweeper::parse(text).map(|boards| minesweeper::solve(&boards[0]))
    });
    rotate(&mut group, LIMIT, &texts, |text| memchr::memchr(0, text.as_bytes()));
    for solver in minesweeper::solvers().filter(|solver| !is_huge || solver.name() == "bitboard") {
        rotate(&mut group, solver.name(), &boards, |board| solver.solve(board));
    }
}

fn measure_omok(criterion: &mut Criterion, name: &str, fill: f64) {
    let boards = workloads::omok_boards(fill);
    let texts: Vec<String> = boards.iter().map(ToString::to_string).collect();
    let mut group = criterion.benchmark_group(name);
    for solver in omok::solvers() {
        rotate(&mut group, solver.name(), &boards, |board| solver.solve(board));
    }
    rotate(&mut group, FROM_TEXT, &texts, |text| {
        omok::parse(text).map(|board| omok::solve(&board))
    });
    rotate(&mut group, LIMIT, &texts, |text| memchr::memchr(0, text.as_bytes()));
}

/// Takes the inputs in turn. On one input alone, the branch predictor would learn the answer.
fn rotate<I, O>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    inputs: &[I],
    work: impl Fn(&I) -> O,
) {
    let mut turns = inputs.iter().cycle();
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        bencher.iter(|| turns.next().map(|input| work(black_box(input))));
    });
}
