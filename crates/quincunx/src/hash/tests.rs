use super::{Function, Job, Schedule, Sponge};
use crate::kernel::cpu::Backend;
use crate::kernel::keccak::Kernels;
use std::{format, vec, vec::Vec};
use testdata::Random;

#[test]
fn every_lane_count_matches_the_reference_permutation() {
    let mut random = Random::new(1);
    for keccak in Backend::available().map(Kernels::of) {
        for count in 1..=keccak.lanes() {
            let mut states: Vec<[u8; 200]> = (0..count).map(|_| random.array()).collect();
            states[0] = [[0, 0xff][count % 2]; 200];
            let expected = states.iter().map(|state| {
                let mut words =
                    core::array::from_fn(|i| u64::from_le_bytes(state.as_chunks().0[i]));
                reference::sha3::keccak_f(&mut words);
                words.map(u64::to_le_bytes).concat()
            });
            let expected: Vec<_> = expected.collect();
            keccak.permute(&mut states.iter_mut().map(|s| &mut s[..]).collect::<Vec<_>>());
            assert_eq!(states.concat(), expected.concat(), "{count} lanes");
        }
    }
}

#[test]
fn acvp_vectors_pass_alone_and_side_by_side() {
    let files = [
        ("SHA3-224.json.gz", Function::sha3(224)),
        ("SHA3-256.json", Function::SHA3_256),
        ("SHA3-384.json", Function::sha3(384)),
        ("SHA3-512.json", Function::SHA3_512),
        ("SHAKE-128.json.gz", Function::SHAKE128),
        ("SHAKE-256.json", Function::SHAKE256),
    ];
    let mut cases = Vec::new();
    for (file, function) in files {
        let Some(found) = testdata::acvp_at_effort(&format!("sha3/acvp-{file}")) else {
            return;
        };
        for case in found {
            let message = case.bytes("msg")[..case.number("len") / 8].to_vec();
            cases.push((function, message, case.bytes("md")));
        }
    }
    assert_eq!(cases.len(), testdata::effort().pick(55, 828, 828));

    for (function, message, digest) in &cases {
        let (mut sponge, mut output) = (Sponge::new(*function), vec![0; digest.len()]);
        sponge.absorb(message);
        sponge.squeeze(&mut output);
        assert_eq!(&output, digest);
    }
    for keccak in Backend::available().map(Kernels::of) {
        // Striding mixes functions and lengths within each schedule.
        let stride = testdata::effort().pick(3, 37, 37);
        for first in 0..stride {
            let mixed = || cases.iter().skip(first).step_by(stride);
            let jobs = mixed().map(|(function, message, digest)| {
                let mut job = Job::<8400>::new(*function, &[], message);
                job.cursor.wanted = digest.len().div_ceil(function.rate()) as u8;
                job
            });
            let mut jobs: Vec<_> = jobs.collect();
            Schedule::new().finish(&mut jobs).run_on(keccak);
            for (job, (.., digest)) in jobs.iter().zip(mixed()) {
                assert_eq!(&job.blocks()[..digest.len()], digest);
            }
        }
    }
}

#[test]
fn splitting_reads_and_writes_changes_nothing() {
    let message = Random::new(2).bytes(300);
    for length in [0, 1, 135, 136, 137, 271, 272, 273] {
        let expected = reference::sha3::shake256(&message[..length], 300);
        for cut in [0, 1, 135, 136, 137, 272] {
            let (mut sponge, mut output) = (Sponge::new(Function::SHAKE256), [0; 300]);
            let (first, second) = message[..length].split_at(cut.min(length));
            Schedule::new().absorb(&mut sponge, first).run();
            sponge.absorb(second);
            sponge.squeeze(&mut output[..cut]);
            sponge.squeeze(&mut output[cut..]);
            assert_eq!(output[..], expected);
        }
    }
}

#[test]
fn a_schedule_takes_the_fewest_steps_and_riders_add_none() {
    let mut random = Random::new(3);
    let message = random.bytes(136 * 12);
    for keccak in Backend::available().map(Kernels::of) {
        for _ in 0..testdata::effort().pick(5, 50, 500) {
            let blocks: Vec<usize> = (0..1 + random.below(40))
                .map(|_| 1 + random.below(12))
                .collect();
            let job =
                |blocks: &usize| <Job>::new(Function::SHA3_256, &[], &message[..136 * blocks - 1]);
            let mut due: Vec<_> = blocks.iter().map(job).collect();
            let mut riders = [job(&12), job(&3)];

            let steps = Schedule::new()
                .finish(&mut due)
                .ride(&mut riders)
                .run_on(keccak);
            let even_share = blocks.iter().sum::<usize>().div_ceil(keccak.lanes());
            assert_eq!(steps, even_share.max(*blocks.iter().max().unwrap()));

            Schedule::new().finish(&mut riders).run_on(keccak);
            for job in riders.iter().chain(&due[..1]) {
                assert_eq!(*job.output(), reference::sha3::sha3_256(job.input.unwrap()));
            }
        }
    }
}
