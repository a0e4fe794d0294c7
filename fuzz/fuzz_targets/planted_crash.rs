//! A solver that goes astray in the way that `GRIDFUZZ_FAULT` names. It is meant to fail.
#![no_main]

use std::hint::black_box;
use std::{env, process, ptr};

use gridfuzz::{Grid, Grids, Suite};

/// Chance never draws this row.
const MOTTO: &str = "#.##..#.#...###.#..#";

fn recurse() -> usize {
    let kept = black_box((vec![0], [0u8; 1024]));
    if black_box(true) { black_box(recurse()) + black_box(&kept).0.len() } else { 0 }
}

fn go_astray(way: &str) -> usize {
    match way {
        // SAFETY: there is none. The read is meant to crash.
        "bad-address" => unsafe { black_box(ptr::dangling::<usize>()).read_volatile() },
        "abort" | "example" => process::abort(),
        "exit" => process::exit(0),
        "overflow" => recurse(),
        "memory" => (0..u64::MAX).map(|_| black_box(vec![1u8; 1 << 20]).leak().len()).sum(),
        "hang" => (0..u64::MAX).map(black_box).count(),
        _ => 0,
    }
}

/// The smallest grid that fails is two walls, one above the other. With `large`, none fails, and the
/// text of the largest is over 1 MiB. With `example`, only a mutant of the example is legal.
fn suite() -> Suite<Grid, usize> {
    let way = env::var("GRIDFUZZ_FAULT").unwrap_or_default();
    let grids = match &*way {
        "large" => Grids::numbers(1_000_000_000_000_000..=1_000_000_000_000_001).square(1..=256),
        "example" => {
            let has_the_motto = |grid: &Grid| grid.to_rows().concat().contains(MOTTO);
            Grids::of(".#").such_that(has_the_motto).with_example(Grid::from_rows([MOTTO]))
        }
        _ => Grids::of(".#").rows(1..=9).columns(1..=9),
    };
    Suite::grid(grids).named("astray").solver("astray", move |grid| {
        if grid.height() == 256 {
            println!("reached the largest grid");
        }
        if grid.height() > 1 && grid.find_all('#').count() > 1 { go_astray(&way) } else { 0 }
    })
}

gridfuzz::fuzz_suite!(suite());
