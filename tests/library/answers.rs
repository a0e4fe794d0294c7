//! Answers that are right without being equal, and what a report shows of a converted input.

use gridfuzz::{Grid, Grids, Search, Suite};

use crate::support::{assert_has, panic_of};

fn tenths(grid: &Grid) -> f64 {
    grid.to_numbers().concat().iter().map(|&cell| cell as f64 / 10.0).sum()
}

fn digits() -> Grids {
    Grids::numbers(0..=9).rows(1..=6).columns(1..=6)
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let agree = |right: f64, given: f64| {
        let suite = Suite::grid(digits()).solver("right", move |_| vec![Some(right)]);
        let suite = suite.solver("given", move |_| vec![Some(given)]).within(1e-6);
        Search::new().cases(1).suite(&suite).is_ok()
    };
    let (infinity, nan) = (f64::INFINITY, f64::NAN);
    for (right, given) in [(0.0, 9e-7), (1e9, 1e9 + 900.0), (nan, nan), (infinity, infinity)] {
        assert!(agree(right, given), "{right} and {given}");
    }
    for (right, given) in
        [(0.0, 2e-6), (1e9, 1e9 + 2e3), (1.0, nan), (1.0, infinity), (infinity, -infinity)]
    {
        assert!(!agree(right, given) && !agree(given, right), "{right} and {given}");
    }
    let lengths = Suite::grid(digits()).solver("one", |_| vec![0.0_f32]).solver("none", |_| vec![]);
    assert!(Search::new().suite(&lengths.within(1.0)).is_err());
    assert_has(&panic_of(|| Suite::<_, f64>::grid(digits()).within(nan)), "not NaN");
}

#[test]
fn symmetry_heeds_the_tolerance_and_the_checker() {
    let sums = || Suite::grid(digits()).solver("sum", tenths).symmetric();
    assert!(Search::new().suite(&sums()).is_err());
    Search::new().cases(200).suite(&sums().within(1e-9)).unwrap();
    Search::new().cases(200).suite(&sums().checker(|_, a, b| (a - b).abs() < 1e-9)).unwrap();

    let corner =
        || Suite::grid(digits()).solver("corner", |grid| grid.number(0, 0) as f64).symmetric();
    assert!(Search::new().suite(&corner().within(1e-9)).is_err());
    assert!(Search::new().suite(&corner().checker(|_, a, b| (a - b).abs() < 1e-9)).is_err());
}

#[test]
fn a_pasted_test_keeps_the_tolerance() {
    fn nothing(_: &Grid) -> f64 {
        0.0
    }
    let suite = Suite::grid(digits()).solver("sum", tenths).solver("nothing", nothing).within(1e-9);
    assert_has(&Search::new().suite(&suite).unwrap_err().to_string(), "suite().test_on(board)");
}

#[test]
fn a_report_shows_what_the_solvers_got() {
    let suite = |solve: fn(&String)| {
        Suite::grid(Grids::of(".#").rows(1..=1))
            .converted(|grid| grid.to_string().replace('#', "[\x1b]"))
            .shown_as(String::clone)
            .solver("boxes", solve)
    };
    let panics = suite(|text| assert!(text.matches('[').count() < 2));
    let report = Search::new().suite(&panics).unwrap_err().to_string();
    assert_has(&report, "What the solvers got:\n[");
    assert!(!report.contains('\x1b'), "{report:?}");
    assert_has(&panic_of(|| panics.test_on(Grid::from_rows(["#.#"]))), "].[");
}
