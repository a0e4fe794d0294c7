//! Turns bytes into text. Files and outputs are not always UTF-8: Windows also writes UTF-16, CP949
//! (Korean) and Windows-1252 (Western). This is the only file that chooses an encoding.

use std::borrow::Cow;
use std::io::{BufRead, BufReader};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Why [`decode_data`] refuses some bytes.
const UNCLEAR_ENCODING: &str = "expected UTF-8, found text that could be in more than \
    one older encoding, such as CP949 or Windows-1252. Save the file as UTF-8";

/// A grid or a short comment has too few letters to tell encodings apart. The detector is told to
/// expect Korean, or it would read a CP949 grid of `■` and `□` as Thai.
const EXPECTED_DOMAIN: Option<&[u8]> = Some(b"kr");

/// Returns the likeliest text and its encoding, for a message, an output or a source file. A
/// byte-order mark decides, and otherwise a detector does.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let (text, encoding, _) =
        detector(bytes).guess(EXPECTED_DOMAIN, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// Like [`decode`], for an input or an answer, where one wrong letter would change a verdict. It
/// returns an error unless the encoding is beyond doubt.
pub(crate) fn decode_data(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let detector = detector(bytes);
    let guess = |domain| detector.guess(domain, Utf8Detection::Allow);
    let (text, encoding, is_damaged) = guess(EXPECTED_DOMAIN).decode(bytes);
    // The Windows-1252 bytes of `éè` are also a Chinese character in CP949, so letters are in doubt
    // if the detector says Windows-1252 when it is not told to expect Korean. Symbols are safe: the
    // CP949 bytes of `■` would be `¡á`, which no one writes.
    let may_be_western = || {
        text.contains(|letter: char| !letter.is_ascii() && letter.is_alphabetic())
            && guess(None) == WINDOWS_1252
    };
    let is_clear = Encoding::for_bom(bytes).is_some()
        || [UTF_8, WINDOWS_1252].contains(&encoding)
        || (encoding == EUC_KR && !may_be_western());
    if is_clear && !is_damaged { Ok(text) } else { Err(UNCLEAR_ENCODING) }
}

fn detector(bytes: &[u8]) -> EncodingDetector {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector
}

/// Removes a byte-order mark, and converts UTF-16 to UTF-8 as it is read. That must happen before
/// the stream is split into lines, because a line break in UTF-16 is two bytes.
pub(super) fn without_byte_order_mark<'a>(mut source: impl BufRead + 'a) -> Box<dyn BufRead + 'a> {
    // Every byte-order mark starts with one of these bytes. Other streams are left unwrapped, so
    // that the SIMD parsers see the source's own buffer. A read error can be ignored here, since it
    // happens again, and is reported, when the first line is read.
    if !matches!(source.fill_buf(), Ok([0xef | 0xfe | 0xff, ..])) {
        return Box::new(source);
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    Box::new(BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(source)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_code_pages_are_decoded() {
        let korean = [
            "예제",
            "예제 입력 1",
            "2615번",
            "입력",
            "\u{3000}..*",
            "0 0\u{3000}",
            "// 똠방각하",
            "판",
            "■□■",
            "..■.",
        ];
        let western = ["Entrée 1", "// café – “x”"];
        for (texts, encoding) in [(&korean[..], EUC_KR), (&western, WINDOWS_1252)] {
            for text in texts {
                assert_eq!(decode(&encoding.encode(text).0).0, *text);
                assert_eq!(decode_data(&encoding.encode(text).0).unwrap(), *text);
                assert_eq!(decode_data(text.as_bytes()).unwrap(), *text);
            }
        }
    }

    #[test]
    fn data_that_is_too_short_to_tell_is_refused_and_not_misread() {
        for text in ["1\u{a0}", "\u{a0}..*", "0\u{a0}1\u{a0}2", "a\u{a0}b", "éè\nèé\n", "ÄÖ", "×·×"]
        {
            assert_eq!(decode_data(&WINDOWS_1252.encode(text).0), Err(UNCLEAR_ENCODING), "{text}");
            assert_eq!(decode_data(text.as_bytes()).unwrap(), text);
        }
    }
}
