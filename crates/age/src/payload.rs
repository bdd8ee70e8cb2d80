//! The payload: chunks of 64 KiB under ChaCha20-Poly1305, each with its number in its nonce.
//!
//! One thread reads batches of chunks, workers take them in turn, and the caller writes them in order.

use std::io::{BufRead, ErrorKind, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};
use quincunx::hpke::TAG_LEN;
use zeroize::Zeroizing;

use crate::Error;

const CHUNK_LEN: usize = 64 << 10;
const SLOT_LEN: usize = CHUNK_LEN + TAG_LEN;
/// The chunks in a batch.
const BATCH: usize = 8;
/// More would only wait for the reader and the writer.
const MAX_WORKERS: usize = 4;
const THREAD_STACK: usize = 256 << 10;

pub const DAMAGED: Error = Error::Refused("it was altered or cut short");

pub type Input = Box<dyn BufRead + Send>;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Seal,
    Open,
}

struct Batch {
    /// A slot for each chunk, with room for its tag.
    slots: Zeroizing<Vec<u8>>,
    /// The bytes in each slot.
    lens: Vec<usize>,
    first: u64,
    is_last: bool,
}

impl Batch {
    fn new() -> Self {
        Self {
            slots: vec![0; BATCH * SLOT_LEN].into(),
            lens: Vec::with_capacity(BATCH),
            first: 0,
            is_last: false,
        }
    }

    fn read(mut self, direction: Direction, input: &mut Input, first: u64) -> Result<Self, Error> {
        let full = if direction == Direction::Seal {
            CHUNK_LEN
        } else {
            SLOT_LEN
        };
        self.first = first;
        self.lens.clear();
        for slot in self.slots.chunks_mut(SLOT_LEN) {
            let len = fill(input, &mut slot[..full])?;
            self.lens.push(len);
            // A terminal can give more after its end.
            self.is_last = len < full || input.fill_buf().map_err(Error::of_reading)?.is_empty();
            if self.is_last {
                break;
            }
        }
        Ok(self)
    }

    fn transform(mut self, direction: Direction, cipher: &ChaCha20Poly1305) -> Result<Self, Error> {
        let end = self.first + self.lens.len() as u64;
        for ((number, slot), len) in (self.first..)
            .zip(self.slots.chunks_mut(SLOT_LEN))
            .zip(&mut self.lens)
        {
            let mut nonce = [0; 12];
            nonce[3..11].copy_from_slice(&number.to_be_bytes());
            nonce[11] = u8::from(self.is_last && number + 1 == end);
            if direction == Direction::Seal {
                let tag =
                    cipher.encrypt_inout_detached(&nonce.into(), b"", (&mut slot[..*len]).into());
                slot[*len..][..TAG_LEN].copy_from_slice(&tag.expect("a chunk is short"));
                *len += TAG_LEN;
                continue;
            }
            // Only an empty file may end in an empty chunk.
            let parts = slot[..*len].split_last_chunk_mut::<TAG_LEN>();
            let (body, tag) = parts
                .filter(|(body, _)| !body.is_empty() || number == 0)
                .ok_or(DAMAGED)?;
            cipher
                .decrypt_inout_detached(&nonce.into(), b"", body.into(), &(*tag).into())
                .map_err(|_| DAMAGED)?;
            *len -= TAG_LEN;
        }
        Ok(self)
    }

    fn write(&self, output: &mut dyn Write) -> Result<(), Error> {
        let mut chunks = self.slots.chunks(SLOT_LEN).zip(&self.lens);
        chunks
            .try_for_each(|(slot, &len)| output.write_all(&slot[..len]))
            .map_err(Error::Write)
    }
}

/// Reads until `out` is full, or the input ends.
pub fn fill(input: &mut Input, out: &mut [u8]) -> Result<usize, Error> {
    let mut len = 0;
    while len < out.len() {
        match input.read(&mut out[len..]) {
            Ok(0) => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            count => len += count.map_err(Error::of_reading)?,
        }
    }
    Ok(len)
}

type Passed = Result<Batch, Error>;

/// After an error it does not wait for the reader, which may be stuck on a pipe.
pub fn run(
    direction: Direction,
    key: &[u8; 32],
    mut input: Input,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let cipher = ChaCha20Poly1305::new(key.into());
    let first = Batch::new()
        .read(direction, &mut input, 0)?
        .transform(direction, &cipher)?;
    first.write(output)?;
    if first.is_last {
        return Ok(());
    }

    let count = thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MAX_WORKERS);
    let workers = (0..count).map(|_| start_worker(direction, cipher.clone()));
    let (to_workers, from_workers): (Vec<_>, Vec<_>) = workers.collect::<Result<_, _>>()?;
    // These few batches go round, which bounds the memory.
    let (recycle, empty) = mpsc::channel();
    for _ in 0..2 * count + 2 {
        let _ = recycle.send(Batch::new());
    }
    spawn(move || {
        for ((batch, worker), number) in empty.iter().zip(to_workers.iter().cycle()).zip(1..) {
            let batch = Batch::read(batch, direction, &mut input, number * BATCH as u64);
            let has_more = batch.as_ref().is_ok_and(|batch| !batch.is_last);
            if worker.send(batch).is_err() || !has_more {
                break;
            }
        }
    })?;
    for worker in from_workers.iter().cycle() {
        let batch = worker.recv().expect("each batch comes back")?;
        batch.write(output)?;
        if batch.is_last {
            break;
        }
        let _ = recycle.send(batch);
    }
    Ok(())
}

fn start_worker(
    direction: Direction,
    cipher: ChaCha20Poly1305,
) -> Result<(Sender<Passed>, Receiver<Passed>), Error> {
    let ((give, given), (finish, finished)) = (mpsc::channel::<Passed>(), mpsc::channel());
    spawn(move || {
        for batch in given {
            let _ = finish.send(batch.and_then(|batch| batch.transform(direction, &cipher)));
        }
    })?;
    Ok((give, finished))
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(work)
        .map(drop)
        .map_err(Error::System)
}
