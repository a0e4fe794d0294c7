//! The table of ratios. The two sides of each take turns, so that a noisy machine disturbs both, and
//! the pair with the median ratio is printed.

use std::error::Error;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub const GRIDFUZZ: &str = env!("CARGO_BIN_EXE_gridfuzz");
pub const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");

/// `-- --test` runs everything once, briefly, and `-- --quick` once at length.
pub struct Effort {
    pub is_test: bool,
    pub rounds: usize,
    pub seconds: &'static str,
    pub boards: usize,
    pub inputs: usize,
}

pub fn compare(
    name: &str,
    rounds: usize,
    first: impl Fn() -> Result<f64>,
    second: impl Fn() -> Result<f64>,
) {
    compare_each([name.into()], rounds, || Ok([first()?]), || Ok([second()?]));
}

/// Prints one row for each of the figures that the two sides give.
pub fn compare_each<const N: usize>(
    names: [String; N],
    rounds: usize,
    first: impl Fn() -> Result<[f64; N]>,
    second: impl Fn() -> Result<[f64; N]>,
) {
    let measured = (0..rounds).map(|_| Ok((first()?, second()?))).collect::<Result<Vec<_>>>();
    for (index, name) in names.iter().enumerate() {
        match &measured {
            Ok(measured) => {
                let mut pairs: Vec<_> =
                    measured.iter().map(|(a, b)| (a[index], b[index])).collect();
                pairs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
                let (first, second) = pairs[rounds / 2];
                println!("| {name} | {first:.2} | {second:.2} | {:.2} |", first / second);
            }
            Err(error) if std::env::var_os("GRIDFUZZ_SKIP_NOTHING").is_some() => {
                panic!("{name}: {error}")
            }
            Err(error) => println!("| {name} | not measured: {error} | | |"),
        }
    }
}
