//! No result depends on the caller's floating-point mode. It is one test in a process of its own, so
//! that the tables are first built in a hostile mode.
#![cfg(all(feature = "all-schemes", feature = "getrandom", feature = "rayon"))]
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#![allow(unsafe_code)]

use quincunx::ring::{Natural, Polynomial, ntt_primes};
use quincunx::sample::Gaussian;
use quincunx::trapdoor::{Noise, Parameters, PublicRow};
use quincunx::{Gadget, Poly, Ring, Rng, Trapdoor, falcon_512, gpv_1024, ibe_2048};
use sha2::{Digest, Sha256};
use std::arch::asm;
use testdata::effort;

#[cfg(target_arch = "x86_64")]
mod cpu {
    use super::asm;

    /// The first rounds up, flushes subnormals and traps on every exception. So one inexact operation
    /// outside the library's own mode ends the process. Then: up, down, to zero, flushing, the default.
    pub const MODES: [u64; 6] = [0xc040, 0x5f80, 0x3f80, 0x7f80, 0x9fc0, 0x1f80];

    pub fn set(mode: u64) {
        // SAFETY: this test itself computes on no double.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &mode) };
    }

    pub fn get() -> u64 {
        let mut mode = 0;
        // SAFETY: it writes four bytes of `mode`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &mut mode) };
        mode & !0x3f
    }
}

#[cfg(target_arch = "aarch64")]
mod cpu {
    use super::asm;

    /// Up with flushing; then up, down, to zero, flushing, and the default.
    pub const MODES: [u64; 6] = [5 << 22, 1 << 22, 2 << 22, 3 << 22, 4 << 22, 0];

    pub fn set(mode: u64) {
        // SAFETY: this test itself computes on no double.
        unsafe { asm!("msr fpcr, {}", in(reg) mode) };
    }

    pub fn get() -> u64 {
        let mode;
        // SAFETY: registers only.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode) };
        mode
    }
}

struct Results(Sha256);

impl Results {
    fn integers(&mut self, values: &[i64]) {
        values.iter().for_each(|x| self.0.update(x.to_le_bytes()));
    }

    fn doubles(&mut self, values: &[f64]) {
        values.iter().for_each(|x| self.0.update(x.to_le_bytes()));
    }

    fn elements(&mut self, elements: &[Poly]) {
        elements.iter().for_each(|x| self.0.update(x.to_bytes()));
    }

    fn samplers(&mut self, rng: &mut Rng) {
        for sigma in [1.1, 3.2, 1e6 / 3.0] {
            let (gaussian, mut out) = (Gaussian::new(sigma).unwrap(), [0; 3]);
            self.integers(&gaussian.sample(50, rng).unwrap());
            gaussian.fill_at(&mut out, 0.3, rng).unwrap();
            self.integers(&out);
            let centres = [-0.7, 5e-324, 1e9 + 0.1];
            gaussian.fill_around(&mut out, &centres, rng).unwrap();
            self.integers(&out);
            self.elements(&[Ring::new(16, 257).unwrap().gaussian(&gaussian, rng)]);
        }
        assert!(Gaussian::new(f64::NAN).is_err());
        let mut normals = [0.0; 9];
        rng.fill_normal(&mut normals);
        self.doubles(&normals);
        let gadget = Gadget::new(1000, 10).unwrap();
        self.integers(&gadget.sample(&[42, 999], rng).unwrap());
        self.doubles(&[gadget.sigma(), Natural::from(u64::MAX - 5000).to_f64()]);
    }

    fn rings(&mut self, rng: &mut Rng) {
        let primes = ntt_primes(256, 50, 2).unwrap();
        let rings = [
            Ring::new(256, primes[0]),
            Ring::from_primes(256, &primes),
            Ring::new(256, 1 << 40),
        ];
        for ring in rings.map(Result::unwrap) {
            // The pin is of whole coefficients, which a ring of auxiliary primes draws.
            let whole = Ring::with_polynomial(256, ring.modulus(), Polynomial::MinusOne).unwrap();
            let [a, b] = [(); 2].map(|()| ring.lift(&whole.uniform(rng)).unwrap());
            let transformed = (a.ntt() * &b.ntt()).unwrap().inverse_ntt();
            let inverse = (ring.one() * 3).inverse().unwrap();
            self.elements(&[(&a * &b).unwrap(), transformed, &a * 12345, inverse]);
        }
    }

    fn trapdoors(&mut self, mode: u64, rng: &mut Rng) {
        let ring = Ring::new(16, ntt_primes(16, 50, 1).unwrap()[0]).unwrap();
        let workers = rayon::ThreadPoolBuilder::new().num_threads(2);
        let workers = workers.start_handler(move |_| cpu::set(mode)).build();
        let workers = workers.unwrap();
        let wide = Noise::Gaussian { sigma: 20.0 };
        for parameters in [Parameters::new(16), Parameters::new(1000).with_noise(wide)] {
            let made = Trapdoor::generate(&ring, &parameters, rng).unwrap();
            let trapdoor = Trapdoor::from_bytes(&made.to_bytes()).unwrap();
            let row = PublicRow::from_bytes(&made.public_row().to_bytes()).unwrap();
            assert!(&row == trapdoor.public_row());
            self.0.update(&made.to_bytes()[..]);
            self.elements(&trapdoor.secret().concat());

            let [u, b] = [(); 2].map(|()| [ring.uniform(rng)]);
            self.elements(&trapdoor.preimage(&u[0], rng).unwrap());
            self.elements(&trapdoor.preimage_extended(&b, &u[0], rng).unwrap());
            let x = trapdoor.preimage_with(trapdoor.perturbation().unwrap(), &u[0]);
            assert!(row.apply(&x.unwrap()).unwrap() == u[0]);
            workers.install(|| {
                let twin = Trapdoor::generate_parallel(&ring, &parameters, rng).unwrap();
                self.elements(&twin.preimage_parallel(&u[0], rng).unwrap());
                self.elements(&twin.preimage_batch(&u, rng).unwrap().concat());
                assert_eq!(cpu::get(), mode);
            });
        }
    }

    fn schemes(&mut self) {
        let (seed, coins) = (&[1; 32], &[2; 32]);
        let pair = falcon_512::generate_from_seed(seed);
        let signature = falcon_512::hazmat::sign(&pair.signing_key, b"m", b"", coins).unwrap();
        falcon_512::verify(&pair.verifying_key, b"m", b"", &signature).unwrap();
        self.0.update(signature);

        let pair = gpv_1024::generate_from_seed(seed);
        let signature = gpv_1024::hazmat::sign(&pair.signing_key, b"m", b"", coins).unwrap();
        gpv_1024::verify(&pair.verifying_key, b"m", b"", &signature).unwrap();
        self.0.update(signature);

        let pair = ibe_2048::generate_from_seed(seed);
        let user = ibe_2048::extract(&pair.master_key, b"id").unwrap();
        let sent = ibe_2048::hazmat::encapsulate(&pair.public_key, b"id", coins).unwrap();
        assert!(ibe_2048::decapsulate(&user, &sent.ciphertext).unwrap() == sent.shared_secret);
        self.0.update(&user[..]);
    }
}

#[test]
fn every_mode_gives_the_pinned_results_and_is_kept() {
    for &mode in &cpu::MODES[..effort().pick(1, 6, 6)] {
        let tour = move || {
            cpu::set(mode);
            let (mut results, rng) = (Results(Sha256::new()), &mut Rng::from_seed(&[7; 32]));
            results.samplers(rng);
            results.rings(rng);
            results.trapdoors(mode, rng);
            results.schemes();
            (hex::encode(&results.0.finalize()[..16]), cpu::get())
        };
        let (digest, mode_afterwards) = std::thread::spawn(tour).join().unwrap();
        assert_eq!(mode_afterwards, mode);
        assert_eq!(digest, "15ffc003957bc0057ff3496eadc6a846", "{mode:#x}");
    }
}
