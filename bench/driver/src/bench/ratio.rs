//! The median of paired ratios, and its spread.

use std::fmt;

use crate::markdown::figure;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub median: f64,
    /// Half the distance between the quartiles, as a fraction of the median. One pair has none.
    pub spread: Option<f64>,
}

impl Ratio {
    /// Of each pair's first time over its second.
    pub fn of(pairs: impl Iterator<Item = (f64, f64)>) -> Option<Self> {
        let mut ratios = Vec::from_iter(pairs.map(|(over, under)| over / under));
        let median = quantile(&mut ratios, 0.5)?;
        let width = quantile(&mut ratios, 0.75)? - quantile(&mut ratios, 0.25)?;
        let spread = (ratios.len() > 1).then_some(width / 2.0 / median);
        Some(Self { median, spread })
    }

    /// As a speed-up, in bold if it is a loss.
    pub fn judged(self) -> String {
        self.bold_if(self.median < 1.0)
    }

    pub fn bold_if(self, is_bold: bool) -> String {
        match is_bold {
            true => format!("**{self}**"),
            false => self.to_string(),
        }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&figure(self.median))?;
        (self.spread).map_or(Ok(()), |spread| {
            write!(f, " ±{:.0}%", (1e2 * spread).ceil())
        })
    }
}

/// It interpolates between neighbours.
pub fn quantile(values: &mut [f64], fraction: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let place = values.len().checked_sub(1)? as f64 * fraction;
    let [below, above] = [place.floor(), place.ceil()].map(|i| values[i as usize]);
    Some(below + (above - below) * place.fract())
}

#[test]
fn the_median_is_that_of_the_ratios_and_an_outlier_moves_nothing() {
    // The ratio of the two medians would be 3.
    let pairs = [
        (9.0, 3.0),
        (1.0, 2.0),
        (900.0, 1.0),
        (40.0, 20.0),
        (6.0, 4.0),
    ];
    let ratio = Ratio::of(pairs.into_iter()).unwrap();
    assert_eq!((ratio.median, ratio.spread), (2.0, Some(0.375)));
    assert_eq!(ratio.judged(), "2.00 ±38%");
    let one = Ratio::of([(1.0, 2.0)].into_iter());
    assert_eq!(one.unwrap().judged(), "**0.50**");
    assert_eq!(Ratio::of([].into_iter()), None);
}
