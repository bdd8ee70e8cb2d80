//! Finds threads that exist in this process. The child of a fork has rayon's global pool but none of
//! its threads, and would wait on them for ever.

use crate::kernel::fork;
use crate::support::once::Once;
use alloc::boxed::Box;
use core::error::Error;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub enum Threads {
    /// Those of the pool that the caller runs in, or else of the global one.
    Current,
    Own(ThreadPool),
    /// The system gave none.
    None,
}

/// The threads of one process. Those of its ancestors come first in the list.
struct Link {
    generation: usize,
    threads: Threads,
    next: Box<Once<Link>>,
}

pub fn threads() -> &'static Threads {
    static FIRST: Once<Link> = Once::new();
    if rayon::current_thread_index().is_some() {
        return &Threads::Current;
    }
    let (generation, mut place) = (fork::generation(), &FIRST);
    loop {
        let link = place.get_or_init(|| Link {
            generation,
            threads: start(),
            next: Box::new(Once::new()),
        });
        // Generations grow, so this ends at the latest with the link that it has added.
        if link.generation >= generation {
            return &link.threads;
        }
        place = &link.next;
    }
}

fn start() -> Threads {
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
    /// Then rayon has no global pool, and asking for its size would panic.
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);

    match ThreadPoolBuilder::new().build_global() {
        Ok(()) => return Threads::Current,
        Err(error) if error.source().is_some() => HAS_FAILED.store(true, Relaxed),
        // It was started earlier, and nothing tells whether that was in this process.
        Err(_) => {}
    }
    if HAS_FAILED.load(Relaxed) {
        return Threads::None;
    }
    let builder = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    builder.build().map_or(Threads::None, Threads::Own)
}
