//! NewHope against X25519, and the steps of Gueron and Schlieker's Table 1.

use super::grid::{Grid, Row, US};
use super::peers::AWS_LC;
use super::scheme::{Peer, Program, Rival, Scheme};
use super::times::Times;

pub const SCHEME: Scheme = Scheme {
    title: "NewHope",
    names: &["newhope", "newhope-sha256", "newhope-aes"],
    program: Program::Speed,
    rivals: &[Rival {
        peer: AWS_LC,
        differences: "is one X25519 agreement on a loaded key, with no key generation and no \
            randomness. It is a yardstick, and stands against each side.",
    }],
};

pub const STEPS: Scheme = Scheme {
    title: "NewHope, one improvement of `parse` at a time",
    names: &[
        "parse-14-bit",
        "parse-16-bit",
        "parse-vectorised",
        "parse-sha256",
        "parse-aes",
    ],
    program: Program::Kernels { scheme: "newhope" },
    rivals: &[],
};

pub fn table(times: &Times) -> Option<String> {
    let names = SCHEME.names.iter();
    let rows = names
        .zip(["SHAKE-128", "SHA-256", "AES-256"])
        .flat_map(|(name, title)| {
            ["server", "client"].map(|side| Row::new(&[title, side], name, side))
        });
    let x25519 = &[Peer {
        title: "X25519",
        ..AWS_LC
    }];
    Grid::new(times, rows)
        .best(US)
        .over(x25519)
        .also("avx2", US)
        .over(x25519)
        .finish(&["Generator", "Side"])
}

pub fn steps(times: &Times) -> Option<String> {
    let titles = [
        "14-bit scalar rejection",
        "16-bit rejection",
        "Vectorised",
        "SHA-256",
        "AES-256",
    ];
    let rows = STEPS.names.iter().zip(titles);
    let backend = times.best_backend();
    Grid::new(
        times,
        rows.map(|(name, title)| Row::new(&[title], name, "parse")),
    )
    .titled("`parse`", US)
    .of_op("server")
    .titled("Server", US)
    .of_op("client")
    .titled("Client", US)
    .ratios("Server's gain", |name, _| {
        times.ratio(
            (backend, STEPS.names[0], "server"),
            (backend, name, "server"),
        )
    })
    .beside("The paper's", [1.0, 1.13, 1.27, 1.36, 1.59])
    .finish(&["Step"])
}
