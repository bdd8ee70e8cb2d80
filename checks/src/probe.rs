//! The link between a subject and a check: it hands out secrets and marks the operation to watch.

use std::hint::black_box;
use std::mem::MaybeUninit;

use crate::{declassified, heap, memcheck, replay};

/// How many different sets of secrets a subject can be run with, as runs `0..RUNS`.
pub const RUNS: usize = 5;

/// An operation with its types erased: `entry(context)` runs it, once.
pub struct Operation {
    pub entry: unsafe extern "C" fn(*mut u8),
    pub context: *mut u8,
    /// Where the returned value lands.
    pub result: *const [u8],
}

impl Operation {
    pub fn call(self) {
        // SAFETY: `Probe::observe` paired the entry with its context, and `self` is consumed.
        unsafe { (self.entry)(self.context) }
    }
}

/// One run of one subject.
pub struct Probe<'a> {
    run: usize,
    secrets: fastrand::Rng,
    fixed: fastrand::Rng,
    watch: Option<&'a mut dyn FnMut(Operation)>,
}

impl Probe<'_> {
    /// Runs `body`, whose one observed operation goes to `watch` to be called.
    // Never inlined, so that all runs from one caller have the same stack addresses.
    #[inline(never)]
    pub fn drive(body: &dyn Fn(&mut Probe), run: usize, watch: &mut dyn FnMut(Operation)) {
        let mut probe = Probe {
            run,
            secrets: fastrand::Rng::with_seed(1 + run as u64 / 2),
            fixed: fastrand::Rng::with_seed(0),
            watch: Some(watch),
        };
        body(&mut probe);
        // Scratch space would outlive the arena that it came from.
        quincunx::ring::free_scratch();
        assert!(probe.watch.is_none(), "a subject must observe an operation");
    }

    /// Which of the `RUNS` runs this is.
    pub fn run(&self) -> usize {
        self.run
    }

    /// Secret bytes: pseudorandom, their complement, zeros, ones, then pseudorandom again.
    pub fn fill_secret(&mut self, bytes: &mut [u8]) {
        bytes.fill_with(|| match self.run {
            1 => !self.secrets.u8(..),
            2 => 0x00,
            3 => 0xff,
            _ => self.secrets.u8(..),
        });
        self.classify(bytes);
    }

    /// [`fill_secret`](Self::fill_secret), as an array.
    pub fn secret<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.fill_secret(&mut bytes);
        bytes
    }

    /// Public bytes, the same in every run.
    pub fn fixed<const N: usize>(&mut self) -> [u8; N] {
        black_box(std::array::from_fn(|_| self.fixed.u8(..)))
    }

    /// Makes `bytes` secret from here on.
    pub fn classify(&self, bytes: &mut [u8]) {
        memcheck::mark_secret(bytes);
    }

    /// Fails if valgrind has lost track of the secret in an output, as it would if the library
    /// declassified too much.
    pub fn expect_secret(&self, output: &[u8]) {
        assert!(
            !memcheck::has_public_byte(output),
            "a secret output is marked as public"
        );
    }

    /// Runs set-up whose declassified values, such as a public key, must be the same in every run.
    pub fn with_same_public_values<R>(&self, set_up: impl FnOnce() -> R) -> R {
        replay::during(set_up)
    }

    /// Runs `operation` under the check. Everything else that a subject does is set-up.
    pub fn observe<F: FnOnce() -> R, R>(&mut self, operation: F) -> R {
        let watch = self.watch.take().expect("a subject observes one operation");
        let mut call = Call {
            operation: Some(operation),
            result: MaybeUninit::uninit(),
            in_arena: heap::in_arena(),
        };
        let context = &raw mut call;
        // SAFETY: `context` points to `call`, which is live.
        let result = unsafe { &raw const (*context).result };
        let erased = Operation {
            entry: enter::<F, R>,
            context: context.cast(),
            result: std::ptr::slice_from_raw_parts(result.cast(), size_of::<R>()),
        };
        replay::during(|| heap::with_arena(false, || watch(erased)));
        assert!(call.operation.is_none(), "a check must call the operation");
        // SAFETY: `enter` took the operation, so it wrote the result or aborted.
        unsafe { call.result.assume_init() }
    }

    /// [`observe`](Self::observe) for an operation that must declassify nothing. Its runs then
    /// agree with no value replayed.
    pub fn observe_undeclassified<F: FnOnce() -> R, R>(&mut self, operation: F) -> R {
        let (result, count) = declassified::count_during(|| self.observe(operation));
        assert!(
            count == 0,
            "{count} values were declassified; expected none"
        );
        result
    }
}

struct Call<F, R> {
    operation: Option<F>,
    result: MaybeUninit<R>,
    in_arena: bool,
}

/// # Safety
/// `context` must point to a `Call<F, R>` that nothing else is using.
unsafe extern "C" fn enter<F: FnOnce() -> R, R>(context: *mut u8) {
    // SAFETY: the caller's promise.
    let call = unsafe { &mut *context.cast::<Call<F, R>>() };
    let operation = call.operation.take().expect("an operation runs once");
    heap::with_arena(call.in_arena, || {
        call.result.write(operation());
    });
}
