//! Writes and reads omok's output. For each board it is `0` if nobody has won. Otherwise it is the
//! winner (1 for black, 2 for white), and on the next line the row and column of the first of the
//! five stones. Reading ignores the layout, so that a wrong format can be told from a wrong value.

use super::answer::Response;
use crate::format::output::{OutputFormat, integers};

pub(crate) struct Winners;

impl OutputFormat<Response> for Winners {
    fn write(&self, responses: &[Response]) -> String {
        responses.iter().copied().map(write_one).collect()
    }

    fn read(&self, output: &str, cases: usize) -> Option<Vec<Response>> {
        if cases == 1 {
            return read_one(output).map(|response| vec![response]);
        }
        let mut numbers = integers(output).into_iter();
        let response = |_| match numbers.next()? {
            0 => Some(Response::NoWinner),
            colour => {
                Some(Response::Winner { colour, row: numbers.next()?, column: numbers.next()? })
            }
        };
        let responses = (0..cases).map(response).collect::<Option<_>>()?;
        numbers.next().is_none().then_some(responses)
    }
}

fn write_one(response: Response) -> String {
    match response {
        Response::NoWinner => "0\n".into(),
        Response::Winner { colour, row, column } => format!("{colour}\n{row} {column}\n"),
        Response::Silence => String::new(),
    }
}

/// Reads the output for a single board. If it has just the numbers of an answer, their layout does
/// not matter. Otherwise it must start with an exactly formatted answer, and the rest is ignored.
fn read_one(output: &str) -> Option<Response> {
    let response = |numbers: &[i64]| match *numbers {
        [0] | [0, _, _] => Some(Response::NoWinner),
        [colour, row, column] => Some(Response::Winner { colour, row, column }),
        _ => None,
    };
    let numbers = integers(output);
    let comes_first = |count: usize| {
        response(numbers.get(..count)?).filter(|&response| output.starts_with(&write_one(response)))
    };
    response(&numbers).or_else(|| comes_first(1)).or_else(|| comes_first(3))
}
