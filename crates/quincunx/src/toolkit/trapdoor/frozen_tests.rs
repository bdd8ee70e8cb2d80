//! Every bit of the doubles behind version 1 of the IBE sampler.
//!
//! A change in one last bit moves only one user key in thousands, so digests of keys miss it.
//! **Never update these digests.** They are those of release 0.1.0.

use super::integers::Wide;
use super::{Options, Trapdoor, Workers, call::Call};
use crate::hash::{Function, Sponge};
use crate::ibe_2048::SET;
use crate::kernel::reals::functions::two_to;
use crate::kernel::reals::{Kernels, LANES};
use core::cell::RefCell;
use std::string::String;
use std::vec::Vec;

const TABLES: &str = "f22a730b8762976ec2725926c416e4ea";
const CENTRES: &str = "2f87a224e48cd35538a05ab668f3d6a7";
const THRESHOLDS: &str = "b5e2a1134bd088c5f11f5ab0fe8e52c2";

std::thread_local! {
    static RECORDED: RefCell<Option<Vec<f64>>> = const { RefCell::new(None) };
}

/// The sampler shows each real number here, just before it is rounded.
pub(super) fn record(centres: &[f64]) {
    RECORDED.with_borrow_mut(|recorded| recorded.as_mut().map(|all| all.extend(centres)));
}

fn digest(words: impl IntoIterator<Item = u64>) -> String {
    let bytes = Vec::from_iter(words.into_iter().flat_map(u64::to_le_bytes));
    hex::encode(Sponge::digest::<16>(Function::SHAKE256, &[&bytes]))
}

fn master() -> Trapdoor {
    SET.derive_keys(1, &[3; 32]).0
}

/// Each kind of table in a key, but for the integers of `Tails`.
fn tables(key: &mut Trapdoor) -> [(&'static str, Vec<&mut f64>); 8] {
    let (covariance, gadget) = (&mut key.covariance, &mut key.public.gadget);
    let Wide::Plain(deviation) = &mut covariance.low else {
        panic!("version 1 rounds plain normals");
    };
    let (fft, proposal) = (&mut key.secret.slots.fft, &mut gadget.last.proposal);
    let digits = gadget.digits.iter_mut();
    let digits = digits.flat_map(|digit| [&mut digit.l, &mut digit.h, &mut digit.d, &mut digit.q]);
    let columns = key.secret.columns.iter_mut();
    [
        ("twiddles", fft.by_group[1..].iter_mut().flatten().collect()),
        ("narrow twiddles", fft.by_butterfly.iter_mut().collect()),
        ("T", columns.flat_map(|pair| pair.iter_mut()).collect()),
        ("root", covariance.root.entries.iter_mut().collect()),
        ("deviation", Vec::from([deviation])),
        ("pull", Vec::from([&mut covariance.pull])),
        ("digits", digits.collect()),
        ("trial", [&mut proposal.decay, &mut proposal.ripple].into()),
    ]
}

fn digest_of_tables(mut key: Trapdoor) -> String {
    // Each back end keeps a transform's slots in an order of its own.
    for transforms in key
        .secret
        .columns
        .iter_mut()
        .chain([&mut key.covariance.root.entries])
    {
        for transform in transforms.chunks_mut(SET.n) {
            Kernels::selected().reorder(transform, true);
        }
    }
    let proposal = &key.public.gadget.last.proposal;
    let mut words = Vec::from([proposal.stride, proposal.half.near as u64]);
    words.extend(&proposal.half.entries);
    for (_, table) in tables(&mut key) {
        words.extend(table.iter().map(|entry| entry.to_bits()));
    }
    digest(words)
}

/// The digests of all that one preimage rounds, and of the preimage.
fn digests_of_centres_and_preimage(key: &Trapdoor) -> [String; 2] {
    let (u, stream_key) = (SET.expand_a(b"a target"), &[4; 32]);
    RECORDED.set(Some(Vec::new()));
    let (call, mut x) = (
        Call::new(key, &Options::new(), 1).unwrap(),
        std::vec![0; (SET.k + 2) * SET.n],
    );
    call.sample(key, &u.0, stream_key, Workers::One, &mut x[..])
        .unwrap();
    let centres = RECORDED.take().unwrap();
    // p, the k digits of each value, and x.
    assert_eq!(centres.len(), (3 * SET.k + 4) * SET.n);
    let centres = centres.into_iter().map(f64::to_bits);
    [
        digest(centres),
        digest(x.into_iter().map(i64::cast_unsigned)),
    ]
}

/// For each lane, the least number of `bits` bits at which `has_flipped` holds.
fn bisect(bits: u32, has_flipped: impl Fn([u64; LANES]) -> [bool; LANES]) -> [u64; LANES] {
    (0..bits).rev().fold([0; LANES], |least, bit| {
        let flipped = has_flipped(least.map(|least| least + (1 << bit) - 1));
        core::array::from_fn(|i| least[i] + (u64::from(!flipped[i]) << bit))
    })
}

/// The kernels that round keep their last sums to themselves. These show in where an outcome flips.
fn digest_of_thresholds(key: &Trapdoor) -> String {
    let (kernels, proposal) = (Kernels::selected(), &key.public.gadget.last.proposal);
    let mut thresholds = Vec::new();
    for batch in 0..32 {
        // From -9.5 to 9.5, the range of a normal.
        let normals: [f64; LANES] =
            core::array::from_fn(|i| (LANES * batch + i) as f64 * (19.0 / 511.0) - 9.5);
        let rounded = |steps: [u64; LANES]| {
            let mut centres = steps.map(|step| step as f64 * two_to(-60) - 0.5);
            kernels.round_at_eta(&mut centres, &normals);
            centres
        };
        let lowest = rounded([0; LANES]);
        thresholds.extend(lowest.map(f64::to_bits));
        thresholds.extend(bisect(60, |steps| {
            let integers = rounded(steps);
            core::array::from_fn(|i| integers[i] != lowest[i])
        }));

        let signs: [u64; LANES] = core::array::from_fn(|i| (i as u64) << 63);
        thresholds.extend(bisect(52, |uniform| {
            let mut verdicts: [u64; LANES] = core::array::from_fn(|i| i as u64);
            let words = [&uniform[..], &signs, &[0; LANES]];
            kernels.trial(&mut [0.0; LANES], &mut verdicts, proposal, &normals, words);
            verdicts.map(|rejected| rejected == 1)
        }));
    }
    digest(thresholds)
}

#[test]
fn tables_centres_and_thresholds_are_pinned() {
    let key = master();
    let [centres, _] = digests_of_centres_and_preimage(&key);
    let thresholds = digest_of_thresholds(&key);
    assert_eq!(
        [digest_of_tables(key), centres, thresholds],
        [TABLES, CENTRES, THRESHOLDS]
    );
}

#[cfg(has_vectors)]
#[test]
fn a_caller_who_rounds_upward_gets_the_pinned_tables_and_centres() {
    let (key, [centres, _]) = crate::kernel::mode::rounding_upward(|| {
        let key = master();
        let digests = digests_of_centres_and_preimage(&key);
        (key, digests)
    });
    assert_eq!([digest_of_tables(key), centres], [TABLES, CENTRES]);
}

#[test]
fn a_planted_last_bit_fails_although_the_preimage_stays() {
    let [_, preimage] = digests_of_centres_and_preimage(&master());
    for kind in 0..tables(&mut master()).len() {
        let mut key = master();
        let (name, table) = &mut tables(&mut key)[kind];
        *table[0] = f64::from_bits(table[0].to_bits() ^ 1);
        let name = *name;

        let [centres, planted_preimage] = digests_of_centres_and_preimage(&key);
        assert_eq!(planted_preimage, preimage, "{name}");
        match name {
            "trial" => assert_ne!(digest_of_thresholds(&key), THRESHOLDS),
            // A sum can absorb one slot's last bit, and `portable` has no use for these twiddles.
            "T" | "root" | "narrow twiddles" => {}
            _ => assert_ne!(centres, CENTRES, "{name}"),
        }
        assert_ne!(digest_of_tables(key), TABLES, "{name}");
    }
}
