//! Giving the sides of a comparison their turns.

use std::time::Duration;

use anyhow::Result;

/// In a lap, each side has one turn.
const LAPS: usize = 30;
/// Slow operations get fewer laps. The first lap holds the warm-ups, and does not count toward this.
const TIME_LIMIT: Duration = Duration::from_millis(1500);

/// The times of each of `sides` sides, one for each lap. `turn(side)` runs a turn and gives its time.
pub fn take(
    sides: usize,
    mut turn: impl FnMut(usize) -> Result<f64>,
    now: impl Fn() -> Duration,
) -> Result<Vec<Vec<f64>>> {
    let mut times = vec![Vec::new(); sides];
    let mut order = Vec::from_iter(0..sides);
    let mut deadline = None;
    for _ in 0..LAPS {
        for &side in &order {
            times[side].push(turn(side)?);
        }
        if now() > *deadline.get_or_insert_with(|| now() + TIME_LIMIT) {
            break;
        }
        // Laps alternate in direction, so that drift favours no one.
        order.reverse();
    }
    Ok(times)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::bench::ratio::Ratio;

    /// Sides whose turns cost `costs` milliseconds, times the host's `slowness` at that moment.
    fn simulate(costs: &[f64], slowness: impl Fn(f64) -> f64) -> Vec<Vec<f64>> {
        let clock = Cell::new(0.0);
        let turn = |side: usize| {
            let time = costs[side] * slowness(clock.get());
            clock.set(clock.get() + time);
            Ok(time)
        };
        let now = || Duration::from_secs_f64(clock.get() / 1e3);
        take(costs.len(), turn, now).unwrap()
    }

    fn ratio(times: &[Vec<f64>]) -> f64 {
        let pairs = times[1].iter().copied().zip(times[0].iter().copied());
        Ratio::of(pairs).unwrap().median
    }

    #[test]
    fn slow_phases_of_the_host_cancel() {
        let times = simulate(&[1.0, 1.25], |ms| if ms % 40.0 < 15.0 { 1.0 } else { 2.0 });
        assert_eq!(times[0].len(), LAPS);
        assert!(times[0].contains(&1.0) && times[0].contains(&2.0));
        assert_eq!(ratio(&times), 1.25);
    }

    #[test]
    fn a_steady_drift_favours_no_side() {
        // Each turn is 5% slower than the last, and so would be the side that always came second.
        let times = simulate(&[1.0, 1.0], |ms| 1.0 + 0.05 * ms);
        assert!((ratio(&times) - 1.0).abs() < 0.005, "{}", ratio(&times));
    }

    #[test]
    fn slow_sides_get_a_lap_in_each_direction_and_no_more() {
        assert_eq!(simulate(&[1.0, 9e3], |_| 1.0), [[1.0; 2], [9e3; 2]]);
    }
}
