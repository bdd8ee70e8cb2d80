//! A scatter plot against W/L, as SVG.

use anyhow::{Result, ensure};

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 360.0;
const MARGIN: f64 = 52.0;

pub struct Plot {
    pub title: &'static str,
    /// The marked heights, rising from zero. The last is the top.
    pub ticks: &'static [f64],
    /// Takes a height to its distance from the axis, in any unit.
    pub scale: fn(f64) -> f64,
    pub points: Vec<(f64, f64)>,
}

impl Plot {
    pub fn draw(&self) -> Result<String> {
        let top = self.ticks[self.ticks.len() - 1];
        let x = |value: f64| MARGIN + value * (WIDTH - 1.5 * MARGIN);
        let rise = (HEIGHT - 2.0 * MARGIN) / (self.scale)(top);
        let y = |value: f64| HEIGHT - MARGIN - (self.scale)(value) * rise;

        let (mut grid, mut dots) = (String::new(), String::new());
        let mut labels = text(x(0.5), MARGIN / 2.0, "middle", self.title);
        labels += &text(x(0.5), HEIGHT - 12.0, "middle", "Weight over length, W/L");
        for &tick in self.ticks {
            grid += &format!("M{:.1} {:.1}H{:.1}", x(0.0), y(tick), x(1.0));
            labels += &text(x(0.0) - 8.0, y(tick) + 4.0, "end", &tick.to_string());
        }
        for tick in (0..=10).map(|tenths| f64::from(tenths) / 10.0) {
            grid += &format!("M{:.1} {:.1}V{:.1}", x(tick), y(0.0), y(top));
            labels += &text(x(tick), y(0.0) + 20.0, "middle", &tick.to_string());
        }
        for &(density, height) in &self.points {
            ensure!(height <= top, "{height} is above the plot's top, {top}");
            let (x, y) = (x(density), y(height));
            dots += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='2.5'/>\n");
        }
        Ok(format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{HEIGHT}'>\n\
             <rect width='{WIDTH}' height='{HEIGHT}' fill='white'/>\n\
             <path stroke='#ddd' d='{grid}'/>\n\
             <g font-family='sans-serif' font-size='13' fill='#222'>\n{labels}</g>\n\
             <g fill='#1f66b0' fill-opacity='0.6'>\n{dots}</g>\n</svg>\n"
        ))
    }
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{words}</text>\n")
}
