//! The clock. A lap gives the mean time of its calls. Alone, a figure is the median of many laps;
//! beside other programs, each turn is one lap.

use std::hint::black_box;
use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rayon::ThreadPool;

use super::turns;

const LAPS: usize = 21;
/// The laps of an operation of which one item fills a lap.
const SLOW_LAPS: usize = 7;
/// Long enough to hide the clock's cost, and short enough for most laps to run undisturbed.
const LAP_TIME: Duration = Duration::from_millis(3);
/// Short enough that the sides of a comparison meet the host in the same state.
const TURN_TIME: Duration = Duration::from_millis(1);
/// A call this long loses a negligible share of its time to cold caches.
const LONG_CALL: Duration = Duration::from_millis(50);
/// The warm-up ends after this many items, or after this long.
const WARM_UP_ITEMS: usize = 128;
const WARM_UP_TIME: Duration = Duration::from_millis(200);

/// Stands in for randomness; a scheme takes as much of it as it needs.
pub type Coins = [u8; 64];

/// Coins that differ for each `number`. They are no secret.
pub fn coins(number: usize) -> Coins {
    let mut coins = [0; 64];
    coins[..8].copy_from_slice(&(number as u64).to_le_bytes());
    coins
}

/// The first 32 bytes of `coins`.
pub fn first_half(coins: &Coins) -> &[u8; 32] {
    &coins.as_chunks().0[0]
}

/// Takes an operation's name and its nanoseconds per item.
type Report<'a> = &'a (dyn Fn(&str, f64) -> Result<()> + Sync);

/// Who decides when a lap runs.
enum Pace<'a> {
    /// The laps run in a row, and each figure is reported as it is found.
    Alone(Report<'a>),
    /// The program at the other end of standard input, to which this name's figures are offered.
    InTurns(&'a str),
}

/// Times operations on a fixed number of threads.
pub struct Timer<'a> {
    pool: ThreadPool,
    pace: Pace<'a>,
}

impl<'a> Timer<'a> {
    pub fn new(threads: usize, report: Report<'a>) -> Result<Self> {
        Self::at(Pace::Alone(report), threads)
    }

    pub(crate) fn in_turns(threads: usize, name: &'a str) -> Result<Self> {
        Self::at(Pace::InTurns(name), threads)
    }

    fn at(pace: Pace<'a>, threads: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        // Its message already holds that of its source.
        let pool = pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?;
        Ok(Self { pool, pace })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Times `call`, which handles `items` items, and reports the elapsed time per item.
    ///
    /// Each call gets a new number, from which it picks its inputs. Off the clock, `check` gets the
    /// number and the result of every call of the warm-up and of the last call of every lap.
    pub fn time<T>(
        &self,
        op: &str,
        items: usize,
        call: impl Fn(usize) -> T + Sync,
        check: impl Fn(usize, T) -> Result<()> + Sync,
    ) -> Result<()> {
        self.time_in_laps_of(1, op, items, call, check)
    }

    /// [`time`](Self::time) with `least` items or more in each lap, for calls whose time varies.
    pub fn time_in_laps_of<T>(
        &self,
        least: usize,
        op: &str,
        items: usize,
        call: impl Fn(usize) -> T + Sync,
        check: impl Fn(usize, T) -> Result<()> + Sync,
    ) -> Result<()> {
        let run = |numbers: Range<usize>| run_calls(op, numbers, &call, &check);
        let lap = |first: usize, calls: usize| self.on_each_thread(first, calls, &run);
        self.measure(op, (items, least), self.threads(), &run, &lap)
    }

    /// [`time`](Self::time) for calls that use the whole pool, and so run one at a time.
    pub fn time_on_pool<T>(
        &self,
        op: &str,
        items: usize,
        call: impl Fn(usize) -> T + Sync,
        check: impl Fn(usize, T) -> Result<()> + Sync,
    ) -> Result<()> {
        let run = |numbers: Range<usize>| run_calls(op, numbers, &call, &check);
        let lap = |first: usize, calls: usize| {
            run(first..first + calls).map(|span| span.end - span.start)
        };
        self.measure(op, (items, 1), 1, &run, &lap)
    }

    /// `lap(first, calls)` makes `callers` times `calls` calls, numbered from `first`.
    fn measure(
        &self,
        op: &str,
        (items, least): (usize, usize),
        callers: usize,
        run: Run,
        lap: &(dyn Fn(usize, usize) -> Result<Duration> + Sync),
    ) -> Result<()> {
        let filling = |time: Duration, typical: Duration| {
            (time.as_nanos().div_ceil(typical.as_nanos()) as usize).max(least.div_ceil(items))
        };
        // An idle thread of the pool spins for a while, which would disturb the next side's turn.
        self.pool.install(|| {
            let mut first = WARM_UP_ITEMS;
            let mut ns_per_item = |calls: usize| {
                let elapsed = lap(first, calls)?;
                first += calls * callers;
                Ok(elapsed.as_secs_f64() * 1e9 / (items * calls * callers) as f64)
            };
            match self.pace {
                Pace::Alone(report) => {
                    let typical = warm_up(items, run)?;
                    let is_slow = typical > LAP_TIME * items as u32;
                    let laps = 0..if is_slow { SLOW_LAPS } else { LAPS };
                    let times = laps.map(|_| ns_per_item(filling(LAP_TIME, typical)));
                    let mut times: Vec<f64> = times.collect::<Result<_>>()?;
                    times.sort_by(f64::total_cmp);
                    report(op, times[times.len() / 2])
                }
                Pace::InTurns(name) => {
                    let mut found = None;
                    turns::serve(name, op, io::stdin().lock(), io::stdout(), || {
                        let typical = match found {
                            Some(typical) => typical,
                            None => *found.insert(warm_up(items, run)?),
                        };
                        let calls = filling(TURN_TIME, typical);
                        // The other sides have emptied the caches.
                        if typical < LONG_CALL {
                            ns_per_item(calls.div_ceil(8))?;
                        }
                        ns_per_item(calls)
                    })
                }
            }
        })
    }

    /// Makes `calls` calls on each thread; returns the time from the first start to the last end.
    fn on_each_thread(&self, first: usize, calls: usize, run: Run) -> Result<Duration> {
        let spans = self.pool.broadcast(|thread| {
            let first = first + thread.index() * calls;
            run(first..first + calls)
        });
        let spans: Vec<Range<Instant>> = spans.into_iter().collect::<Result<_>>()?;
        let whole = spans
            .into_iter()
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let whole = whole.context("no thread ran")?;
        Ok(whole.end - whole.start)
    }
}

/// Makes the calls with the given numbers, of which there is at least one, and says when they ran.
type Run<'a> = &'a (dyn Fn(Range<usize>) -> Result<Range<Instant>> + Sync);

/// A [`Run`] that checks the last result, off the clock.
fn run_calls<T>(
    op: &str,
    numbers: Range<usize>,
    call: impl Fn(usize) -> T,
    check: impl Fn(usize, T) -> Result<()>,
) -> Result<Range<Instant>> {
    let last = numbers.end - 1;
    let start = Instant::now();
    for number in numbers.start..last {
        black_box(&call(black_box(number)));
    }
    let output = black_box(call(black_box(last)));
    let end = Instant::now();
    check(last, output).with_context(|| format!("{op} gave a wrong result"))?;
    Ok(start..end)
}

/// Makes calls one at a time, and returns the time of a typical one.
fn warm_up(items: usize, run: Run) -> Result<Duration> {
    let deadline = Instant::now() + WARM_UP_TIME;
    let mut times = Vec::new();
    for number in 0..WARM_UP_ITEMS.div_ceil(items) {
        let span = run(number..number + 1)?;
        times.push(span.end - span.start);
        if span.end > deadline {
            break;
        }
    }
    times.sort();
    // A coarse clock may read zero for a short call.
    Ok(times[times.len() / 2].max(Duration::from_nanos(20)))
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn laps_are_full_and_no_call_repeats_a_number() {
        let numbers = Mutex::new(Vec::new());
        let timer = Timer::new(3, &|_, _| Ok(())).unwrap();
        let call = |number| {
            std::thread::sleep(LAP_TIME / 4);
            numbers.lock().unwrap().push(number);
        };
        timer
            .time_in_laps_of(5 * 64, "op", 64, call, |_, ()| Ok(()))
            .unwrap();
        let mut numbers = numbers.into_inner().unwrap();
        assert!(numbers.len() > 5 * 3 * LAPS);
        numbers.sort();
        assert!(numbers.windows(2).all(|pair| pair[0] < pair[1]));
    }

    #[test]
    fn a_wrong_result_in_a_lap_gives_an_error_and_no_figure() {
        let timer = Timer::new(2, &|_, _| panic!("a figure was reported")).unwrap();
        let check = |number, ()| (number < WARM_UP_ITEMS).then_some(()).context("late");
        let error = timer.time("op", 1, |_| (), check).unwrap_err();
        assert_eq!(format!("{error:#}"), "op gave a wrong result: late");
    }
}
