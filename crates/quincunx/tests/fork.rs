//! Randomness and threads across real forks. It is one test in a process of its own, so that no other thread
//! holds a lock when it forks.
#![cfg(all(unix, feature = "ring", feature = "getrandom"))]
#![allow(unsafe_code)]

use quincunx::{Ring, Rng};
use std::collections::HashSet;
use std::io::{Read, Write};

type Fork = fn() -> libc::pid_t;

const FORKS: &[Fork] = &[
    // SAFETY: the other threads are idle.
    || unsafe { libc::fork() },
    // SAFETY: likewise. The bare system call runs no `pthread_atfork` handler.
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    || unsafe { libc::syscall(libc::SYS_fork) as libc::pid_t },
];

/// What `work` returns in a forked process.
fn in_child(fork: Fork, work: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let (mut reader, mut writer) = std::io::pipe().unwrap();
    let pid = fork();
    assert!(pid >= 0);
    if pid == 0 {
        let sent = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            writer.write_all(&work()).unwrap()
        }));
        // SAFETY: the child ends here, and never returns to the test harness.
        unsafe { libc::_exit(sent.is_err().into()) };
    }
    drop(writer);
    let (mut bytes, mut status) = (Vec::new(), -1);
    reader.read_to_end(&mut bytes).unwrap();
    // SAFETY: `pid` is our child, and `status` is writable.
    unsafe { libc::waitpid(pid, &mut status, 0) };
    assert_eq!(status, 0);
    bytes
}

fn block(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; 16];
    rng.fill_bytes(&mut bytes);
    bytes
}

/// Each way to be the first to read a generator; each gives 16 bytes.
const READS: [fn(&mut Rng) -> Vec<u8>; 4] = [
    block,
    |rng| block(&mut rng.child(7)),
    |rng| {
        rng.binomial(16, 32)
            .unwrap()
            .iter()
            .map(|&value| value as u8)
            .collect()
    },
    |rng| {
        Ring::new(16, 256)
            .unwrap()
            .uniform(rng)
            .coefficients()
            .iter()
            .map(|&value| value as u8)
            .collect()
    },
];

#[test]
fn forks_share_neither_randomness_nor_threads() {
    only_a_seeded_generator_repeats_across_a_fork();
    #[cfg(all(feature = "trapdoor", feature = "std"))]
    a_child_cannot_use_its_parents_perturbation();
    #[cfg(all(feature = "trapdoor", feature = "rayon"))]
    {
        // A child that has yet to start rayon, and then this process, which keeps the threads.
        in_child(FORKS[0], || children_get_threads_of_their_own(|| ()));
        children_get_threads_of_their_own(|| drop(rayon::join(Vec::<u8>::new, || ())));
    }
}

/// The parent's first use of rayon is `before`, or else the library's own.
#[cfg(all(feature = "trapdoor", feature = "rayon"))]
fn children_get_threads_of_their_own(before: fn()) -> Vec<u8> {
    use quincunx::{Trapdoor, trapdoor::Parameters};
    let work = || {
        // SAFETY: it only sets a timer, which ends a process that hangs.
        unsafe { libc::alarm(60) };
        let (ring, rng) = (Ring::new(16, 65537).unwrap(), &mut Rng::from_seed(&[7; 32]));
        let trapdoor = Trapdoor::generate_parallel(&ring, &Parameters::new(2), rng).unwrap();
        let targets = [(); 4].map(|()| ring.uniform(rng));
        let mut x = trapdoor.preimage_batch(&targets, rng).unwrap().concat();
        x.extend(trapdoor.preimage_parallel(&targets[0], rng).unwrap());
        Vec::from_iter(x.iter().flat_map(|x| x.to_bytes()))
    };
    before();
    let (early, own) = (in_child(FORKS[0], work), work());
    let late = in_child(FORKS[0], || [work(), in_child(FORKS[0], work)].concat());
    assert!(early == own && late == own.repeat(2));
    own
}

#[cfg(all(feature = "trapdoor", feature = "std"))]
fn a_child_cannot_use_its_parents_perturbation() {
    let (ring, rng) = (Ring::new(16, 65537).unwrap(), &mut Rng::from_seed(&[7; 32]));
    let trapdoor =
        quincunx::Trapdoor::generate(&ring, &quincunx::trapdoor::Parameters::new(2), rng).unwrap();
    let u = ring.uniform(rng);
    let solve = |perturbation| {
        trapdoor
            .preimage_with(perturbation, &u)
            .and_then(|x| trapdoor.public_row().apply(&x))
    };
    for &fork in FORKS {
        let mut inherited = trapdoor.perturbation().ok();
        let message = in_child(fork, || {
            // Making one of its own must not revive the parent's.
            assert_eq!(solve(trapdoor.perturbation().unwrap()).unwrap(), u);
            solve(inherited.take().unwrap())
                .unwrap_err()
                .to_string()
                .into_bytes()
        });
        assert!(
            String::from_utf8(message)
                .unwrap()
                .contains("made before a fork")
        );
        assert_eq!(solve(inherited.unwrap()).unwrap(), u);
    }
}

fn only_a_seeded_generator_repeats_across_a_fork() {
    for (&fork, read) in FORKS.iter().flat_map(|fork| READS.map(|read| (fork, read))) {
        let system = Rng::from_system().unwrap();
        for mut rng in [system.child(0), system] {
            // This leaves bytes in the buffer.
            let mut blocks = block(&mut rng);
            for _sibling in 0..2 {
                blocks.extend(in_child(fork, || {
                    let (early, own) = (in_child(fork, || read(&mut rng)), read(&mut rng));
                    let late = in_child(fork, || block(&mut rng));
                    [early, own, late, block(&mut rng)].concat()
                }));
            }
            blocks.extend(read(&mut rng));
            assert_eq!(blocks.chunks(16).collect::<HashSet<_>>().len(), 10);
        }

        let mut seeded = Rng::from_seed(&[7; 32]);
        assert_eq!(in_child(fork, || read(&mut seeded)), read(&mut seeded));
    }
}
