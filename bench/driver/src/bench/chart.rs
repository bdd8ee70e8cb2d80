//! The README's chart: our speed-up over the fastest peer at each headline figure, as SVG.

use super::peers::PYTHON;
use super::ratio::Ratio;
use super::scheme::Peer;
use super::times::Times;
use super::{SCHEMES, python};
use crate::markdown::{figure, table};

const KEM: &[&str] = &["keygen", "encap", "decap"];
const SIGNER: &[&str] = &["keygen", "sign", "verify"];

/// A title, a name and its operations.
const HEADLINES: [(&str, &str, &[&str]); 8] = [
    (
        "Hybrid TLS in rustls",
        "tls-x25519mlkem768",
        &["exchange", "handshake-p256", "handshake-ml-dsa-65"],
    ),
    (
        "Hybrid TLS in OpenSSL",
        "openssl-x25519mlkem768",
        &["operations", "handshake-p256", "handshake-ml-dsa-65"],
    ),
    (
        "Ring (8192, 4x55)",
        "ring-8192-4x55",
        &["product", "matrix-vector"],
    ),
    ("Trapdoor (1024, 27)", "trapdoor-1024-27", &["preimage"]),
    ("ML-KEM-768", "ml-kem-768", KEM),
    ("ML-DSA-65", "ml-dsa-65", SIGNER),
    ("Falcon-512", "falcon-512", SIGNER),
    ("sntrup761", "sntrup761", KEM),
];
/// This many of all the other figures are drawn too: the worst.
const WORST: usize = 3;

const WIDTH: f64 = 900.0;
const ROW: f64 = 20.0;
const TOP: f64 = 84.0;
/// The ends of the axis.
const LEFT: f64 = 340.0;
const RIGHT: f64 = 690.0;

/// The chart has a background of its own, so it stays legible on a page of the other colour.
const STYLE: &str = "\
text{font:13px system-ui,sans-serif;fill:#1f2328}.b{font-weight:600}.e{text-anchor:end}\
.m{text-anchor:middle}.dim{fill:#59636e}.page{fill:#fff}line{stroke:#d1d9e0}.one{stroke:#59636e}\
.win{fill:#0969da}.loss{fill:#bc4c00}\
@media(prefers-color-scheme:dark){text{fill:#f0f6fc}.dim{fill:#9198a1}.page{fill:#0d1117}\
line{stroke:#3d444d}.one{stroke:#9198a1}.win{fill:#4493f8}.loss{fill:#f0883e}}";

struct Bar<'a> {
    title: &'a str,
    op: &'a str,
    peer: &'a str,
    ns: f64,
    ratio: Ratio,
}

impl<'a> Bar<'a> {
    fn new(times: &Times, title: &'a str, name: &str, op: &'a str) -> Option<Self> {
        let (peer, ratio) = against_the_fastest(times, name, op)?;
        Some(Self {
            title,
            op,
            peer: peer.title,
            ns: times.ns(times.best_backend(), name, op)?,
            ratio,
        })
    }
}

/// The fastest peer at a figure, and the speed-up of our fastest back end over it.
fn against_the_fastest(times: &Times, name: &str, op: &str) -> Option<(Peer, Ratio)> {
    let scheme = SCHEMES.iter().find(|scheme| scheme.has(name))?;
    // Our own Python package is timed as a rival, but is no peer.
    let rivals = scheme
        .rivals
        .iter()
        .filter(|rival| rival.peer.title != PYTHON.title);
    let ratios = rivals.filter_map(|rival| {
        let ratio = times.speed_up(times.best_backend(), rival.peer, name, op)?;
        Some((rival.peer, ratio))
    });
    ratios.min_by(|a, b| a.1.median.total_cmp(&b.1.median))
}

/// The headline figures as text.
pub fn headline_table(times: &Times) -> String {
    let row = |bar: Bar| {
        let labels = [bar.title, bar.op, bar.peer].map(String::from);
        [&labels[..], &[figure(bar.ns / 1e3), bar.ratio.judged()]].concat()
    };
    let rows = Vec::from_iter(headline_bars(times).into_iter().map(row));
    let labels = ["Job", "Operation", "Fastest peer"];
    table(&labels, &["Our time, µs", "Speed-up"], &rows)
}

/// The headline names that lack our time or a peer's.
pub fn lacking(times: &Times) -> Vec<&'static str> {
    let lacks =
        |&(_, name, ops): &(_, _, &[&str])| against_the_fastest(times, name, ops[0]).is_none();
    HEADLINES
        .into_iter()
        .filter(lacks)
        .map(|row| row.1)
        .collect()
}

fn headline_bars(times: &Times) -> Vec<Bar<'static>> {
    let bars = |(title, name, ops): (_, &'static str, &'static [&str])| {
        (ops.iter()).filter_map(move |op| Bar::new(times, title, name, op))
    };
    HEADLINES.into_iter().flat_map(bars).collect()
}

fn worst_bars(times: &Times) -> Vec<Bar<'_>> {
    let mut bars = Vec::new();
    // These are the Rust side of the figures from Python.
    for name in times
        .names()
        .into_iter()
        .filter(|name| !python::SCHEME.has(name))
    {
        let mut ops = times.ops(times.best_backend(), name);
        ops.retain(|op| !HEADLINES.iter().any(|x| x.1 == name && x.2.contains(op)));
        bars.extend(ops.iter().filter_map(|op| Bar::new(times, name, name, op)));
    }
    bars.sort_by(|a, b| a.ratio.median.total_cmp(&b.ratio.median));
    bars.truncate(WORST);
    bars
}

/// A logarithmic axis, between two powers of two.
struct Axis(i32, i32);

impl Axis {
    fn x(&self, log: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * (log - f64::from(self.0)) / f64::from(self.1 - self.0)
    }
}

pub fn draw(times: &Times, cpu: &str) -> String {
    let (headlines, worst) = (headline_bars(times), worst_bars(times));
    let logs = || {
        headlines
            .iter()
            .chain(&worst)
            .map(|bar| bar.ratio.median.log2())
    };
    let axis = Axis(
        logs().fold(-1.0, f64::min).floor() as i32,
        logs().fold(1.0, f64::max).ceil() as i32,
    );
    let mut y = TOP;
    let mut bars = rows(&headlines, &axis, &mut y);
    if !worst.is_empty() {
        y += 1.5 * ROW;
        bars += &text(
            16.0,
            y,
            "dim",
            "The worst of the other figures of these runs",
        );
        bars += &rows(&worst, &axis, &mut y);
    }

    let mut frame = text(
        16.0,
        26.0,
        "b",
        "Speed-up over the fastest peer at each operation",
    );
    let conditions = format!(
        "{cpu}, one thread, back end {}. Schemes start from key bytes. Left of 1\u{d7} is a loss.",
        times.best_backend()
    );
    frame += &text(16.0, 46.0, "dim", &conditions);
    for log in axis.0..=axis.1 {
        let (x, class) = (axis.x(log.into()), if log == 0 { "one" } else { "" });
        frame += &text(x, TOP - 8.0, "m dim", &format!("{}\u{d7}", 2f64.powi(log)));
        let end = y + 8.0;
        frame +=
            &format!("<line class='{class}' x1='{x:.1}' x2='{x:.1}' y1='{TOP}' y2='{end}'/>\n");
    }
    frame += &text(RIGHT + 85.0, TOP - 8.0, "e dim", "Our time");
    frame += &text(RIGHT + 105.0, TOP - 8.0, "dim", "Fastest peer");
    let height = y + ROW;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' viewBox='0 0 {WIDTH} {height}'>\n\
         <style>{STYLE}</style>\n<rect class='page' width='100%' height='100%' rx='6'/>\n\
         {frame}{bars}</svg>\n"
    )
}

/// Draws the `bars` below `y`, and moves it to the last one.
fn rows(bars: &[Bar], axis: &Axis, y: &mut f64) -> String {
    let mut svg = String::new();
    for group in bars.chunk_by(|a, b| a.title == b.title) {
        *y += ROW / 4.0;
        svg += &text(16.0, *y + ROW, "b", group[0].title);
        for bar in group {
            *y += ROW;
            let (one, end) = (axis.x(0.0), axis.x(bar.ratio.median.log2()));
            let class = if bar.ratio.median < 1.0 {
                "loss"
            } else {
                "win"
            };
            svg += &format!(
                "<rect class='{class}' x='{:.1}' y='{}' width='{:.1}' height='14'/>\n",
                one.min(end),
                *y - 12.0,
                (end - one).abs()
            );
            let ratio = format!("{}\u{d7}", figure(bar.ratio.median));
            // A bar near the axis's end has its label on the far side of 1.
            svg += &match end > RIGHT - 30.0 {
                true => text(one - 5.0, *y, "e", &ratio),
                false => text(one.max(end) + 5.0, *y, "", &ratio),
            };
            svg += &text(LEFT - 14.0, *y, "e", bar.op);
            svg += &text(
                RIGHT + 85.0,
                *y,
                "e",
                &format!("{} µs", figure(bar.ns / 1e3)),
            );
            svg += &text(RIGHT + 105.0, *y, "dim", bar.peer);
        }
    }
    svg
}

fn text(x: f64, y: f64, class: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text class='{class}' x='{x:.1}' y='{y}'>{content}</text>\n")
}

#[test]
fn a_loss_outside_the_headlines_is_drawn_too() {
    let times = Times::of(&[
        ("avx2", "ml-kem-768", "encap", 1000.0),
        ("wolfssl", "ml-kem-768", "encap", 3000.0),
        ("graviola", "ml-kem-768", "encap", 2000.0),
        ("avx2", "ml-kem-512", "keygen", 1000.0),
        ("aws-lc-rs", "ml-kem-512", "keygen", 500.0),
    ]);
    let svg = draw(&times, "a CPU");
    // The axis runs from 1/2 to 2, so each bar fills one half of it.
    for part in [
        "'win' x='515.0'",
        "'loss' x='340.0'",
        ">graviola<",
        ">0.50\u{d7}<",
    ] {
        assert!(svg.contains(part), "{part} in {svg}");
    }
    assert_eq!(svg.matches("width='175.0'").count(), 2);
}
