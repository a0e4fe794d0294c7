//! Bad input gets an error that says where and why.

use std::io::{self, BufReader, Read};

use super::{goban, read};
use crate::format::input::Refusal;
use crate::format::{input::InputFormat, lines::Lines};
use crate::problems::built_in::BuiltIn;
use crate::problems::minesweeper::{self, MAX_SIDE, problem::Minesweeper};
use crate::problems::omok::{self, problem::Omok};
use crate::simd::cpu::Cpu;

fn error<P: BuiltIn>(text: impl AsRef<[u8]>) -> String {
    read::<P>(text).map(drop).unwrap_err()
}

#[test]
fn minesweeper_errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("", "1:1: expected the number of cases or a row of `.` and `*`, found an empty input"),
        (
            "\n \n",
            "3:1: expected the number of cases or a row of `.` and `*`, found the end of the input",
        ),
        ("hello\n", "1:1: expected the number of cases or a row of `.` and `*`, found `hello`"),
        (
            "1\n한\0",
            "2:2: expected text, found the byte 0x00 (a binary file, or UTF-16 without its byte-order mark)",
        ),
        ("0\n", "1:1: expected the number of cases (1 to 1000000), found `0`"),
        ("1\n  16385\n", "2:3: expected the size of case 1 of 1 (1 to 16384), found `16385`"),
        (
            "2\n..\n..\n",
            "2:1: expected the size of case 1 of 2 (1 to 16384), found `..` (the number of cases or the size is missing; give both, or only the rows)",
        ),
        ("1\n16384\n", "3:1: expected row 1 of 16384 in case 1, found the end of the input"),
        ("1\n2\n..\n .\n", "4:3: expected a row of 2 cells, found 1 in `.`"),
        ("1\n2\n..\n..*\n", "4:3: expected a row of 2 cells, found 3 in `..*`"),
        ("1\n2\n..\n.x\n", "4:2: expected `.` or `*`, found `x`"),
        (
            "1\n3\n...\n. ..\n",
            "4:4: expected a separator between all cells or between none, found `. ..`",
        ),
        ("2\n2\n..\n1\n.\n", "4:1: expected row 2 of 2 in case 1, found `1`"),
        ("2\n1\n.\n", "4:1: expected the size of case 2 of 2, found the end of the input"),
        ("2\n1\n.\n.\n1\n.\n", "4:1: expected the size of case 2 of 2 (1 to 16384), found `.`"),
        ("1\n1\n.\n*\n", "4:1: expected no more rows or cases after the 1 stated case, found `*`"),
        (
            "1\n1\n.\n1\n*\n",
            "5:1: expected no more rows or cases after the 1 stated case, found `*`",
        ),
        (
            "1\n1\n.\n#1 1\n#2 1\n",
            "5:1: expected no more rows or cases after the 1 stated case, found `#2 1`",
        ),
        (
            "1\n1\n.\n#1 x\n",
            "4:1: expected no more rows or cases after the 1 stated case, found `#1 x`",
        ),
        (
            "1\n1\n.\n1 1\n",
            "4:1: expected no more rows or cases after the 1 stated case, found `1 1`",
        ),
        (
            "1\n1\n.\n--\n",
            "4:1: expected no more rows or cases after the 1 stated case, found `--`",
        ),
        ("...\n..\n", "2:3: expected a row of 3 cells, found 2 in `..`"),
    ] {
        assert_eq!(error::<Minesweeper>(text), expected);
    }
}

#[test]
fn a_blank_line_between_two_grids_is_named() {
    for (text, line) in
        [("...\n.*.\n...\n\n*..\n...\n...\n", 4), ("....\r\n....\r\n \r\n\r\n...*\r\n", 3)]
    {
        let expected =
            format!("{line}:1: expected one grid, found a blank line that may start another");
        assert!(error::<Minesweeper>(text).starts_with(&expected), "{text}");
    }
}

#[test]
fn a_damaged_row_never_passes_for_a_title() {
    for (text, expected) in [
        ("ab...\n.....\n", "1:1: expected `.` or `*`, found `a`"),
        ("abc..\n.....\n", "1:1: expected `.` or `*`, found `a`"),
        ("abc...\n.....\n", "1:1: expected `.` or `*`, found `a`"),
        ("ab..\n.....\n", "1:1: expected `.` or `*`, found `a`"),
        (".....\n..ab.\n", "2:3: expected `.` or `*`, found `a`"),
        (".....\nxxxxx\n", "2:1: expected `.` or `*`, found `x`"),
        (".....\n-----\n", "2:1: expected `.` or `*`, found `-`"),
        (".....\n01210\n", "2:1: expected `.` or `*`, found `0`"),
        (".....\n```..\n", "2:1: expected `.` or `*`, found ```"),
        (".....\nNext\n.....\n", "2:1: expected `.` or `*`, found `N`"),
        (".....\nEnd\n?\n", "3:1: expected `.` or `*`, found `?`"),
    ] {
        assert_eq!(error::<Minesweeper>(text), expected, "{text}");
    }
    let clean = goban("").to_string();
    assert_eq!(
        error::<Omok>(clean.replacen("0 0", "ab", 1) + &clean[..38]),
        "1:1: expected `0`, `1` or `2`, found `a`"
    );
}

#[test]
fn omok_errors_name_the_place_and_the_cause() {
    let clean = goban("").to_string();
    let row = &clean[..38];
    let quoted = &clean[..37];
    for (text, expected) in [
        (String::new(), "1:1: expected a row of 19 numbers, found an empty input".to_owned()),
        (row.repeat(18), "19:1: expected row 19 of 19, found the end of the input".into()),
        (row.repeat(20), format!("20:1: expected no more than 19 rows, found `{quoted}`")),
        (
            clean[2..].into(),
            format!("1:36: expected a row of 19 cells, found 18 in `{}`", &row[2..37]),
        ),
        (
            format!("0 {clean}"),
            format!("1:39: expected a row of 19 cells, found 20 in `0 {quoted}`"),
        ),
        (format!("{row}3{}", &clean[39..]), "2:1: expected `0`, `1` or `2`, found `3`".into()),
        (
            clean.replacen("0 0", "0,,0", 1),
            "1:3: expected `0`, `1` or `2`, found an empty cell".into(),
        ),
        (clean.clone() + "0\n0\n", "21:1: expected no more than 19 rows, found `0`".into()),
        (clean.clone() + "00\n", "20:1: expected no more than 19 rows, found `00`".into()),
        (clean.clone() + "01\n", "20:1: expected no more than 19 rows, found `01`".into()),
        (clean.clone() + "1\n20 1\n", "21:1: expected no more than 19 rows, found `20 1`".into()),
    ] {
        assert_eq!(error::<Omok>(text), expected);
    }
    assert!(
        error::<Omok>(clean.replacen("0 0\n", "10\n", 1)).starts_with("1:36: expected a separator")
    );
}

#[test]
fn the_vector_paths_see_damage_in_every_byte() {
    let clean = goban("XO").to_string().into_bytes();
    for at in 0..clean.len() {
        let mut text = clean.clone();
        text[at] = b'3';
        assert!(omok::parse(&text).is_err(), "byte {at}");
    }
    let clean = format!("{}\n", ".".repeat(130)).repeat(3).into_bytes();
    for column in 1..=130 {
        let mut text = clean.clone();
        text[130 + column] = b'+';
        let error = minesweeper::parse(&text).unwrap_err();
        assert_eq!((error.line(), error.column()), (2, column));
        // The same place in the next block must not cancel it.
        if column + 64 <= 130 {
            text[130 + column + 64] = b'+';
            assert_eq!(minesweeper::parse(&text).unwrap_err(), error);
        }
    }
}

#[test]
fn a_refused_board_is_pointed_at() {
    fn place<P: BuiltIn>(text: &str) -> (usize, usize) {
        let mut refuse = |board| {
            Err(Refusal { cause: "no".into(), point: P::offending_point(&P::solve(&board)) })
        };
        let error =
            P::text(Cpu::best()).read(&mut Lines::new(text.as_bytes()), &mut refuse).unwrap_err();
        (error.line(), error.column())
    }
    let two_fives = goban("XXXXX . ...OOOOO").to_string();
    assert_eq!(place::<Omok>(&two_fives), (3, 7));
    assert_eq!(place::<Omok>(&format!("Title\n{}", two_fives.replace(' ', ", "))), (4, 10));
    assert_eq!(place::<Minesweeper>("1\n\n1\n.\n"), (3, 1));
}

#[test]
fn the_other_problems_file_gets_a_hint() {
    assert!(
        error::<Minesweeper>(goban("").to_string()).ends_with("(this looks like an omok board)")
    );
    assert!(!error::<Minesweeper>("3".repeat(19)).contains("omok"));
    for text in ["1\n2\n.*\n..\n", "...\n"] {
        assert!(error::<Omok>(text).ends_with("(this looks like a minesweeper input)"));
    }
}

#[test]
fn the_limits_are_exact() {
    let wide = |width| read::<Minesweeper>(".".repeat(width)).map(|(boards, _)| boards[0].width());
    assert_eq!(wide(MAX_SIDE), Ok(MAX_SIDE));
    assert_eq!(
        wide(MAX_SIDE + 1).unwrap_err(),
        "1:1: expected at most 16384 cells in a row, found 16385"
    );
    let tall =
        |height| read::<Minesweeper>(".\n".repeat(height)).map(|(boards, _)| boards[0].height());
    assert_eq!(tall(MAX_SIDE), Ok(MAX_SIDE));
    assert_eq!(tall(MAX_SIDE + 1).unwrap_err(), "16385:1: expected at most 16384 rows, found `.`");
    assert!(
        error::<Minesweeper>("Title\n".repeat(101) + ".")
            .starts_with("101:1: expected at most 100 lines")
    );
    assert!(
        error::<Minesweeper>(".\n".to_owned() + &"Title\n".repeat(101))
            .starts_with("102:1: expected at most 100")
    );
}

#[test]
fn long_lines_and_long_gaps_end_at_one_mebibyte() {
    let half = " ".repeat((1 << 19) - 1);
    assert!(read::<Minesweeper>(format!("{half}\n{half}\n{half}..{half}\n")).is_ok());
    assert_eq!(
        error::<Minesweeper>(format!("{half}\n{half}\n\n.")),
        "3:1: expected data, found over 1 MiB of blank lines"
    );
    assert_eq!(
        error::<Minesweeper>(format!("{half}...{half}\n")),
        "1:1: expected a line of at most 1 MiB, found a longer one"
    );
}

#[test]
fn a_failed_read_is_an_error_on_its_line() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let mut lines = Lines::new(BufReader::new(b"..\n..\n".chain(Broken)));
    let error = Minesweeper::text(Cpu::best()).read_all(&mut lines).unwrap_err();
    assert_eq!(error.to_string(), "line 3, column 1: cannot read: unplugged");
}

#[test]
fn endless_streams_are_refused() {
    struct Endless(&'static [u8]);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.repeat(buffer.len() / self.0.len()).as_slice().read(buffer)
        }
    }
    for piece in [&b"\0"[..], b".", b"        \n", b"yes\n", b"1\n", b"...\n"] {
        let lines = || Lines::new(BufReader::new(Endless(piece)));
        assert!(Minesweeper::text(Cpu::best()).read_all(&mut lines()).is_err());
        assert!(Omok::text(Cpu::best()).read_all(&mut lines()).is_err());
    }
}
