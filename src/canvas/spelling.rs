//! Converts between a value and its text, for the code that reads and writes inputs.
//!
//! Every cell and field is held as an `i64`, and a [`Spelling`] says what it means. The letter `A`
//! is its code point 65, the decimal `2.5` is 25, and a word is its index in a list of words.

use std::fmt::Write;
use std::sync::Arc;

/// With more digits than this, not even the number 1 would fit an `i64`.
const MOST_DECIMALS: usize = 18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Letter,
    Number {
        /// Zeros are put in front until there are so many digits before the point.
        digits: usize,
        /// The number of digits after the point.
        decimals: usize,
    },
    Words(Arc<[String]>),
}

impl Spelling {
    pub const INTEGER: Self = Self::Number { digits: 1, decimals: 0 };

    /// Infers the spelling of these tokens, if they are all numbers. `07` shows that numbers are
    /// padded to 2 digits, and `1.25` that they have 2 decimals.
    pub fn of_numbers<'a>(tokens: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut digits, mut decimals) = (1, 0);
        for token in tokens {
            let (whole, fraction) = split_number(token)?;
            if whole.starts_with('0') {
                digits = digits.max(whole.len());
            }
            decimals = decimals.max(fraction.len());
        }
        (decimals <= MOST_DECIMALS).then_some(Self::Number { digits, decimals })
    }

    pub fn is_letter(&self) -> bool {
        *self == Self::Letter
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number { .. })
    }

    /// Parses a token, or returns `None` if it has another spelling. Padding zeros are optional.
    pub fn read(&self, token: &str) -> Option<i64> {
        match *self {
            Self::Letter => token.parse::<char>().ok().map(|letter| letter as i64),
            Self::Number { decimals: 0, .. } => token.parse().ok(),
            Self::Number { decimals, .. } => {
                let (whole, fraction) = split_number(token)?;
                let sign = if token.starts_with('-') { "-" } else { "" };
                let padding = "0".repeat(decimals.checked_sub(fraction.len())?);
                [sign, whole, fraction, &padding].concat().parse().ok()
            }
            Self::Words(ref words) => {
                words.iter().position(|word| word == token).map(|place| place as i64)
            }
        }
    }

    pub fn write(&self, value: i64, text: &mut String) {
        match *self {
            Self::Letter => text.push(letter(value)),
            Self::Number { digits: 1, decimals: 0 } => _ = write!(text, "{value}"),
            Self::Number { digits, decimals } => {
                let sign = if value < 0 { "-" } else { "" };
                _ = write!(text, "{sign}{:01$}", value.unsigned_abs(), digits + decimals);
                if decimals > 0 {
                    text.insert(text.len() - decimals, '.');
                }
            }
            Self::Words(ref words) => match words.get(value as usize) {
                Some(word) => text.push_str(word),
                None => _ = write!(text, "{value}"),
            },
        }
    }

    pub fn text(&self, value: i64) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    /// Appends the values as one line, with spaces between them unless `is_packed`.
    pub fn write_row(&self, values: &[i64], is_packed: bool, text: &mut String) {
        // ASCII letters are copied as bytes. That needs no branch for each cell, and a fuzzer's
        // instrumentation makes every branch slow.
        if is_packed && self.is_letter() && values.iter().fold(0, |any, code| any | code) >> 7 == 0
        {
            let bytes: Vec<_> = values.iter().map(|&code| code as u8).collect();
            return text.push_str(str::from_utf8(&bytes).unwrap_or_default());
        }
        for (place, &value) in values.iter().enumerate() {
            if place > 0 && !is_packed {
                text.push(' ');
            }
            self.write(value, text);
        }
    }

    /// The name of such a value in an error message.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Letter => "letter",
            Self::Number { decimals: 0, .. } => "whole number",
            Self::Number { .. } => "number",
            Self::Words(_) => "known word",
        }
    }
}

/// The character with this code point, or U+FFFD if there is none.
#[inline]
pub(crate) fn letter(code: i64) -> char {
    char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Splits `-12.50` into `12` and `50`. Returns `None` if the token is not a number.
fn split_number(token: &str) -> Option<(&str, &str)> {
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    let are_digits =
        |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match unsigned.split_once('.') {
        Some((whole, fraction)) => {
            (are_digits(whole) && are_digits(fraction)).then_some((whole, fraction))
        }
        None => are_digits(unsigned).then_some((unsigned, "")),
    }
}
