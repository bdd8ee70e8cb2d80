//! Random bytes that are made in bulk, and used where they lie.

use super::PADDING;

/// Reads are multiples of this, so that AES writes straight into the buffer.
const READ: usize = 512;

/// Hands out a stream in order. What is left of its last read is dropped with it.
pub struct Supply<'a> {
    read: &'a mut dyn FnMut(&mut [u8]),
    buffer: &'a mut [u8],
    /// Where reads land. What is left of the read before goes just below.
    landing: usize,
    start: usize,
    end: usize,
}

impl<'a> Supply<'a> {
    /// The buffer for requests of up to `longest` bytes.
    pub const fn buffer_len(longest: usize) -> usize {
        Self::landing(longest) + longest.next_multiple_of(READ) + PADDING
    }

    /// A leftover is shorter than both a request and a read.
    const fn landing(longest: usize) -> usize {
        if longest < READ {
            longest.next_multiple_of(PADDING)
        } else {
            READ
        }
    }

    #[inline]
    pub fn new(read: &'a mut dyn FnMut(&mut [u8]), buffer: &'a mut [u8], longest: usize) -> Self {
        Self {
            read,
            buffer,
            landing: Self::landing(longest),
            start: 0,
            end: 0,
        }
    }

    /// The next `len` bytes, and then at least [`PADDING`] more that are not for use.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> &[u8] {
        if self.start + len > self.end {
            self.refill(len);
        }
        self.start += len;
        &self.buffer[self.start - len..]
    }

    /// Fills `out` from the stream, past whatever has been read from it.
    #[inline]
    pub fn read_past(&mut self, out: &mut [u8]) {
        (self.read)(out);
    }

    #[inline(never)]
    fn refill(&mut self, len: usize) {
        let left = self.end - self.start;
        if left > 0 {
            self.buffer
                .copy_within(self.start..self.end, self.landing - left);
        }
        self.start = self.landing - left;
        self.end = self.landing + (len - left).next_multiple_of(READ);
        (self.read)(&mut self.buffer[self.landing..self.end]);
    }
}
