use super::*;
use crate::kernel::cpu::Backend;
use testdata::Random;

#[test]
fn every_count_of_blocks_matches_the_crate() {
    let bytes = Random::new(512).bytes(19 * BLOCK_LEN);
    for count in 0..=19 {
        let (blocks, mut expected) = (&bytes.as_chunks().0[..count], INITIAL);
        sha2::block_api::compress512(&mut expected, blocks);
        for backend in Backend::available() {
            let mut state = INITIAL;
            Kernels::of(backend).compress(&mut state, blocks);
            assert_eq!(state, expected, "{count} blocks on {backend:?}");

            let (others, mut states) = (&bytes.as_chunks().0[19 - count..], [INITIAL, state]);
            Kernels::of(backend).compress_both(&mut states, [blocks, others]);
            sha2::block_api::compress512(&mut state, others);
            assert_eq!(
                states,
                [expected, state],
                "twice {count} blocks on {backend:?}"
            );
        }
    }
}
