//! Builds a board from rows of text, as `format.rs` reads them.
//!
//! A row is *clean* if it is exactly as the judge sends it: only `.` and `*`, and then a line end.
//! `push_clean` converts such rows 64 bytes at a time with vector instructions. `format.rs` parses
//! any other row itself, and adds it with `push`. The bits are stored as in `Board`, in *strips* of
//! 64 columns.

use super::board::Board;
use crate::bits;
use crate::simd::cpu::{Cpu, dispatch};
use crate::simd::operations::Simd;

/// How far ahead the text is prefetched. Reading is limited by the speed of memory, and the CPU's
/// own prefetching falls behind.
const PREFETCHED_BYTES: usize = 4096;

/// A board that grows with the data, so that a header alone allocates nothing.
pub(super) struct Rows {
    width: usize,
    height: usize,
    /// The most rows that the board may have.
    most: usize,
    /// The rows that each strip has room for.
    capacity: usize,
    words: Vec<u64>,
}

impl Rows {
    pub fn new(width: usize, most: usize) -> Self {
        Self { width, height: 0, most, capacity: 0, words: Vec::new() }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Adds a row of cells, 1 for a mine.
    pub fn push(&mut self, cells: &[u8]) {
        self.reserve(1);
        for (strip, cells) in cells.chunks(64).enumerate() {
            let word = cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell));
            self.words[strip * self.capacity + self.height] = word;
        }
        self.height += 1;
    }

    /// Adds the clean rows at the start of `text`, until the board has its most rows. Returns how
    /// many bytes and how many rows it read.
    #[inline]
    pub fn push_clean(&mut self, cpu: Cpu, text: &[u8]) -> (usize, usize) {
        let before = self.height;
        let at_most = (text.len() / (self.width + 1)).min(self.most - before);
        self.reserve(at_most);
        let bytes = dispatch!(cpu, |simd| self.pack(simd, text, before + at_most));
        (bytes, self.height - before)
    }

    #[inline]
    pub fn into_board(mut self) -> Board {
        self.set_capacity(self.height);
        Board::from_words(self.height, self.width, self.words)
    }

    /// Adds clean rows until there are `until` in all, and gives the bytes that it took.
    #[inline(always)]
    fn pack(&mut self, simd: impl Simd, text: &[u8], until: usize) -> usize {
        match self.width {
            ..64 => self.pack_narrow(simd, text, until),
            _ => self.pack_wide(simd, text, until),
        }
    }

    /// Reads each row in blocks of 64 cells. The last block ends with the row, and so overlaps the
    /// one before it.
    #[inline(always)]
    fn pack_wide(&mut self, simd: impl Simd, text: &[u8], until: usize) -> usize {
        let width = self.width;
        let capacity = self.capacity;
        let words = &mut self.words[..];
        let overlap = width.next_multiple_of(64) - width;
        let mut rest = text;
        let mut height = self.height;
        while height < until
            && let Some((cells, after)) = split_row(rest, width)
            && let Some(last) = cells.last_chunk()
        {
            let mut any_others = 0;
            let mut at = height;
            // Leaving out the last cell excludes the last block, even if it is a full one.
            for block in cells[..width - 1].as_chunks().0 {
                let (mines, others) = classify(simd, block);
                words[at] = mines;
                any_others |= others;
                at += capacity;
            }
            let (mines, others) = classify(simd, last);
            words[at] = mines >> overlap;
            if any_others | others != 0 {
                break;
            }
            rest = after;
            height += 1;
        }
        self.height = height;
        text.len() - rest.len()
    }

    /// For rows of fewer than 64 cells. It classifies 64 bytes at once, and takes as many rows from
    /// them as they hold.
    #[inline(always)]
    fn pack_narrow(&mut self, simd: impl Simd, text: &[u8], until: usize) -> usize {
        let width = self.width;
        let on_board = bits::lowest(width);
        let mut window = Window { mines: 0, others: 0, bytes: 0 };
        let mut rest = text;
        let mut height = self.height;
        for word in &mut self.words[height..until] {
            if window.bytes < width as isize {
                window = Window::at(simd, text, rest);
            }
            let length = match rest.get(width..) {
                Some([b'\n', ..]) => width + 1,
                Some([b'\r', b'\n', ..]) => width + 2,
                _ => break,
            };
            if window.others & on_board != 0 {
                break;
            }
            *word = window.mines & on_board;
            window.mines = window.mines.wrapping_shr(length as u32);
            window.others = window.others.wrapping_shr(length as u32);
            window.bytes -= length as isize;
            rest = &rest[length..];
            height += 1;
        }
        self.height = height;
        text.len() - rest.len()
    }

    #[inline]
    fn reserve(&mut self, rows: usize) {
        if self.height + rows > self.capacity {
            self.set_capacity((self.height + rows).max(2 * self.capacity).min(self.most));
        }
    }

    /// Changes the room in each strip. The strips lie one after another, so their rows have to
    /// move.
    #[inline]
    fn set_capacity(&mut self, capacity: usize) {
        if capacity == self.capacity {
            return;
        }
        let strips = self.width.div_ceil(64);
        // The buffer is allocated and then zeroed, because a small `vec![0; _]` asks for zeroed
        // memory, which misses the allocator's quickest path.
        if self.height == 0 {
            self.words = Vec::with_capacity(strips * capacity);
            self.words.resize(strips * capacity, 0);
            self.capacity = capacity;
            return;
        }
        let mut words = Vec::with_capacity(strips * capacity);
        for strip in 0..strips {
            words.extend_from_slice(&self.words[strip * self.capacity..][..self.height]);
            words.resize((strip + 1) * capacity, 0);
        }
        self.words = words;
        self.capacity = capacity;
    }
}

/// The first row's cells and the text after its line end, if the line end is where it should be.
#[inline(always)]
fn split_row(text: &[u8], width: usize) -> Option<(&[u8], &[u8])> {
    match text.split_at_checked(width)? {
        (cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) => Some((cells, after)),
        _ => None,
    }
}

/// Returns two masks with a bit for each byte: the mines, and the bytes that are no cell at all.
#[inline(always)]
fn classify(simd: impl Simd, block: &[u8; 64]) -> (u64, u64) {
    simd.prefetch(block, PREFETCHED_BYTES);
    let mines = simd.match_bytes(block, b'*');
    (mines, !(mines | simd.match_bytes(block, b'.')))
}

/// Up to 64 upcoming bytes of the text, as one bit each. The next byte is in the lowest bit.
struct Window {
    mines: u64,
    /// The bytes that are neither `*` nor `.`.
    others: u64,
    /// How many bytes are left in it. It is negative if a line end reached past them.
    bytes: isize,
}

impl Window {
    /// The window at the start of `rest`, which is the unread end of `text`. If fewer than 64 bytes
    /// are left, it loads the last 64 of `text` and shifts out those already read.
    #[inline(always)]
    fn at(simd: impl Simd, text: &[u8], rest: &[u8]) -> Self {
        let padded;
        let (block, skipped) = match (rest.first_chunk(), text.last_chunk()) {
            (Some(block), _) => (block, 0),
            (None, Some(block)) => (block, 64 - rest.len() as u32),
            (None, None) => {
                padded = bits::padded(rest);
                (&padded, 0)
            }
        };
        let (mines, others) = classify(simd, block);
        Self { mines: mines.wrapping_shr(skipped), others: others.wrapping_shr(skipped), bytes: 64 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Were it to decline, the lenient path would hide that behind the right answer.
    #[test]
    fn the_vector_path_takes_clean_text() {
        for (cpu, width) in
            Cpu::all().flat_map(|cpu| [1, 9, 31, 62, 63, 64, 65, 130].map(|width| (cpu, width)))
        {
            let board = Board::from_fn(9, width, |row, column| (row * row + column) % 3 == 0);
            let lines = board.to_rows();
            let unix = lines[..5].join("\n") + "\n";
            let windows = lines[5..].join("\r\n") + "\r\n";
            let mut rows = Rows::new(width, 9);
            assert_eq!(rows.push_clean(cpu, unix.as_bytes()), (unix.len(), 5));
            assert_eq!(rows.push_clean(cpu, windows.repeat(2).as_bytes()), (windows.len(), 4));
            assert_eq!(rows.into_board(), board);
        }
    }

    #[test]
    fn room_doubles_but_never_outgrows_the_data_or_the_limit() {
        let mut rows = Rows::new(3, 13);
        rows.push_clean(Cpu::best(), b"...\n...\n...\n");
        let room = |_| {
            let before = rows.capacity;
            rows.push(&[0; 3]);
            before
        };
        assert_eq!((0..10).map(room).collect::<Vec<_>>(), [3, 6, 6, 6, 12, 12, 12, 12, 12, 12]);
        assert_eq!(rows.capacity, 13);
    }
}
