//! Many operations at once, with every Keccak lane full.

use super::encoding::array;
use super::message;
use super::parameters::{MAX_W1_LEN, Set};
use super::sign::{self, Attempt, MAX_WIDTH, Secrets, Seeds};
use super::streams::{H, Matrix, ball_stream};
use super::verify::{self, KeyRows, Response};
use crate::Error;
use crate::hash::{Job, Schedule};
use crate::kernel::heap::Heap;
use crate::kernel::keccak::MAX_LANES;
use crate::signature::{ToVerify, internal::Output};
use alloc::{vec, vec::Vec};
use arrayvec::ArrayVec;

type Group<T> = ArrayVec<T, MAX_LANES>;

/// One signature in progress.
struct Station<Key, const K: usize, const L: usize> {
    attempt: Heap<Attempt<K, L>>,
    key: Key,
    item: Option<usize>,
}

/// Signs `count` items. Attempts of different items run side by side, so none is wasted. The caller
/// provides the `wipe::scope`.
///
/// Each station has a key from `new_key`. `load` is Algorithm 7's lines 1-7 for one item.
pub fn sign<Key, O: Output, const K: usize, const L: usize>(
    count: usize,
    new_key: impl Fn() -> Key,
    load: impl Fn(&mut Key, usize) -> Result<Seeds, Error>,
    parts: impl Fn(&Key) -> (&Matrix<K, L>, &Secrets<K, L>),
) -> Vec<Result<O, Error>> {
    let mut results = vec![Err(Error::Fault); count];
    let new_station = |_| Station {
        attempt: Heap::new(|| Attempt::BLANK),
        key: new_key(),
        item: None,
    };
    let mut stations: ArrayVec<_, MAX_WIDTH> = (0..sign::width()).map(new_station).collect();
    let (mut waiting, mut signature) = (0..count, vec![0; Set::<K, L>::SIGNATURE_LEN]);
    loop {
        let mut group = sign::Group::new();
        for station in &mut stations {
            while station.item.is_none()
                && let Some(index) = waiting.next()
            {
                match load(&mut station.key, index) {
                    Ok(seeds) => {
                        station.attempt.start(&seeds, 0, 1);
                        station.item = Some(index);
                    }
                    Err(error) => results[index] = Err(error),
                }
            }
            if station.item.is_some() {
                group.push((&mut station.attempt, parts(&station.key).0));
            }
        }
        if group.is_empty() {
            crate::kernel::wipe::wipe(&mut signature);
            return results;
        }
        sign::commit_and_challenge(&mut group);
        drop(group);

        for station in &mut stations {
            let Some(index) = station.item else { continue };
            results[index] = match station
                .attempt
                .respond(&mut signature, parts(&station.key).1)
            {
                Ok(false) => continue,
                Ok(true) => copy(&signature),
                Err(error) => Err(error),
            };
            station.item = None;
        }
    }
}

/// Never inlined, or a signature would lie on the stack above the attempts.
#[inline(never)]
fn copy<O: Output>(signature: &[u8]) -> Result<O, Error> {
    O::write(signature.len(), |out| {
        out.copy_from_slice(signature);
        Ok(out.len())
    })
}

/// Verifies each item. A group's chains, tr then μ then c̃′, each run side by side.
pub fn verify<const K: usize, const L: usize>(items: &[ToVerify]) -> Vec<Result<(), Error>> {
    let check_lengths = |&(pk, _, context, signature): &ToVerify| {
        Error::check_length(Set::<K, L>::PK_NAME, pk, Set::<K, L>::PK_LEN)?;
        message::check_context(context)?;
        verify::c_tilde::<K, L>(signature).map(drop)
    };
    let mut results: Vec<_> = items.iter().map(check_lengths).collect();
    let mut pending = items
        .iter()
        .zip(&mut results)
        .filter(|(_, result)| result.is_ok());
    let (mut rows, mut response) = (KeyRows::<K, L>::BLANK, Response::ZERO);
    let mut commitments = [[0; MAX_W1_LEN]; MAX_LANES];
    let (c_tilde_len, w1_len) = (Set::<K, L>::C_TILDE_LEN, K * Set::<K, L>::W1_LEN);

    while let mut group = pending.by_ref().take(MAX_LANES).collect::<Group<_>>()
        && !group.is_empty()
    {
        let mut trs: Group<Job> = group
            .iter()
            .map(|(item, _)| Job::new(H, &[], item.0))
            .collect();
        let mut balls: Group<_> = group
            .iter()
            .map(|(item, _)| ball_stream(&item.3[..c_tilde_len]))
            .collect();
        Schedule::new().finish(&mut balls).ride(&mut trs).run();

        for (((item, result), ball), w1) in group.iter_mut().zip(&balls).zip(&mut commitments) {
            let &(pk, _, _, signature) = *item;
            **result = response.load(signature, ball);
            if result.is_ok() {
                rows.streams.start(array(pk));
                for i in 0..K {
                    // Only the last row has no next one to fill its lanes.
                    let riders = if i == K - 1 { &mut trs[..] } else { &mut [] };
                    rows.streams.add_to(&mut Schedule::new()).ride(riders).run();
                    rows.apply(&mut response, w1, pk, i);
                }
            }
        }
        Schedule::new().finish(&mut trs).run();

        let mut mus = Group::<Job>::new();
        for ((item, _), tr) in group.iter().zip(&trs) {
            let &(_, message, context, _) = *item;
            let prefix = message::start(tr.output(), context).expect("the context was checked");
            mus.push(Job::resume(&prefix, message));
        }
        Schedule::new().finish(&mut mus).run();
        let commit = |(mu, w1): (&Job, _)| Job::new(H, &[mu.output::<64>()], w1);
        let mut hashes: Group<Job> = mus
            .iter()
            .zip(commitments.iter().map(|w1| &w1[..w1_len]))
            .map(commit)
            .collect();
        Schedule::new().finish(&mut hashes).run();

        for ((item, result), hash) in group.iter_mut().zip(&hashes) {
            if result.is_ok() {
                **result = verify::compare(&item.3[..c_tilde_len], hash.blocks());
            }
        }
    }
    results
}
