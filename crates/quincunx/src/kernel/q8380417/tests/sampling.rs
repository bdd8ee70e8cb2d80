//! The samplers, on streams that reject from nothing to everything.

use super::*;

/// The chance of each candidate's rejection, in sixteenths.
fn rejection_rates() -> impl Iterator<Item = u32> {
    let rates = [0, 1, 4, 8, 12, 15, 16].into_iter();
    rates.cycle().take(7 * effort().pick(1, 40, 2000))
}

#[test]
fn sample_uniform() {
    let mut random = Random::new(30);
    for rate in rejection_rates() {
        let mut candidate = |rate| {
            let (first, count) = if random.below(16) < rate {
                (Q, (1 << 23) - Q)
            } else {
                (0, Q)
            };
            let value = first + [0, count - 1, random.below(count)][random.below(3usize)];
            let [b0, b1, b2, _] = (value | random.below(2) << 23).to_le_bytes();
            [b0, b1, b2]
        };
        let rates = [rate; 256].into_iter().chain([4; 512]);
        let stream: Vec<u8> = rates.flat_map(&mut candidate).collect();
        let (start, rest) = stream.split_first_chunk().unwrap();
        for kernels in tables() {
            let mut out = NttPoly(STALE);
            let mut found = kernels.sample_uniform(&mut out, start);
            assert_eq!(out.0[..found], spec::rej_ntt_coefficients(start));
            for block in rest.chunks(168) {
                found = out.continue_uniform(found, block);
            }
            assert_eq!(found, 256);
            assert_eq!(out.0[..], spec::rej_ntt_coefficients(&stream));
        }
    }
}

#[test]
fn sample_bounded() {
    let mut random = Random::new(31);
    for (eta, limit) in [(2, 15u8), (4, 9)] {
        for rate in rejection_rates() {
            let mut candidate = || {
                if random.below(16) < rate {
                    limit + random.below(16 - limit)
                } else {
                    random.below(limit)
                }
            };
            let stream = from_fn(|_| candidate() | candidate() << 4);
            let accepted = spec::rej_bounded_coefficients(&stream, eta);
            for found in [0, 1, 255, random.below(256)] {
                let count = (found + accepted.len()).min(256);
                for kernels in tables() {
                    let mut out = Poly(STALE);
                    assert_eq!(kernels.sample_bounded(&mut out, found, eta, &stream), count);
                    assert_eq!(
                        out.0[..count],
                        [&STALE[..found], &accepted].concat()[..count]
                    );
                }
            }
        }
    }
}

#[test]
fn place_ball() {
    let mut random = Random::new(29);
    // Choices of j for each i: any, one that moves nothing, and three kinds that collide.
    let strategies: [fn(usize, &mut Random) -> usize; 5] = [
        |i, random| random.below(i + 1),
        |i, _| i,
        |_, _| 0,
        |i, _| i - 1,
        |i, random| i - random.below(8usize),
    ];
    for choose in strategies
        .iter()
        .cycle()
        .take(effort().pick(5, 200, 10_000))
    {
        for (tau, unit) in [39, 49, 60]
            .into_iter()
            .flat_map(|tau| [(tau, 1), (tau, -(1 << D))])
        {
            let choices: Vec<u8> = (256 - tau..256)
                .map(|i| choose(i, &mut random) as u8)
                .collect();
            let signs = random.word();
            let c = spec::sample_in_ball_from(&[&signs.to_le_bytes()[..], &choices].concat(), tau);
            for kernels in tables() {
                let mut out = Poly(STALE);
                kernels.place_ball(&mut out, &choices, signs);
                assert_eq!(out.0, c);
            }
            let mut out = Poly::ZERO;
            out.place_public_ball(&choices, signs, unit);
            assert_eq!(out.0, c.map(|x| x * unit));
        }
    }
}
