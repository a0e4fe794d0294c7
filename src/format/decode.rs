//! Bytes to text. No other file chooses an encoding.

use std::borrow::Cow;
use std::io::{BufRead, BufReader};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Returns the text and its encoding. A byte-order mark decides, and otherwise a detector does.
///
/// A grid or a short comment has too few letters to tell encodings apart. The detector is told to
/// expect Korean then, or it would read a CP949 grid of `■` and `□` as Thai.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// Lines of UTF-16 cannot be told apart as bytes, so a stream with a mark is converted as it is read.
pub(super) fn without_byte_order_mark<'a>(mut source: impl BufRead + 'a) -> Box<dyn BufRead + 'a> {
    // Any other stream keeps its own buffer, for the vector paths. A read that fails here fails
    // again, and is reported, at the first line.
    if !matches!(source.fill_buf(), Ok([0xef | 0xfe | 0xff, ..])) {
        return Box::new(source);
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    Box::new(BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(source)))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, WINDOWS_1252};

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
        ];
        let western = ["Entrée 1", "// café – “x”"];
        for (texts, encoding) in [(&korean[..], EUC_KR), (&western, WINDOWS_1252)] {
            for text in texts {
                assert_eq!(decode(&encoding.encode(text).0).0, *text);
                assert_eq!(decode(text.as_bytes()).0, *text);
            }
        }
    }
}
