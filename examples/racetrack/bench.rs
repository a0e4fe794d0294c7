//! The racetrack's suite as a benchmark.

mod puzzle;

fn main() {
    puzzle::suite().bench(&mut criterion::Criterion::default().configure_from_args());
}
