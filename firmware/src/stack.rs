//! Measuring the stack by painting it.

use core::arch::asm;

const PAINT: u32 = 0xc5a3_96e1;

/// Runs `work`, and prints `name` with the bytes of stack that it wrote to.
#[inline(always)]
pub fn measured<R>(name: &str, work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    let top = paint();
    let result = in_own_frame(work);
    report(name, top - lowest_written());
    result
}

/// Paints all the free stack, and returns the stack pointer.
#[inline(always)]
fn paint() -> usize {
    let top;
    // SAFETY: there is no heap and no interrupt, so nothing lives between the statics and `sp`.
    unsafe {
        asm!(
            "mov {top}, sp",
            "2: str {paint}, [{word}], #4",
            "cmp {word}, {top}",
            "blo 2b",
            top = out(reg) top,
            word = inout(reg) cortex_m_rt::heap_start() => _,
            paint = in(reg) PAINT,
        );
    }
    top
}

#[inline(always)]
fn lowest_written() -> usize {
    let bottom = cortex_m_rt::heap_start();
    let mut word = bottom;
    // SAFETY: these words are in RAM, and the frames in use end the search.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    assert!(word != bottom, "the stack overflowed");
    word.addr()
}

#[inline(never)]
fn report(name: &str, bytes: usize) {
    semihosting::println!("{name}: {bytes}");
}
