//! The twelve parameter sets of round 3.

use super::encoding;

/// Which of the two KEMs a set belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Streamlined,
    /// NTRU LPRime, with the constants τ0 to τ3 of Top and Right.
    Lpr {
        tau: [i32; 4],
    },
}

/// A parameter set: the ring is Z\[x\]/(x^p − x − 1), and a short element has weight `w`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters {
    pub name: &'static str,
    pub p: usize,
    pub q: i32,
    pub w: usize,
    pub scheme: Scheme,
}

pub const SNTRUP: [Parameters; 6] = [
    streamlined("sntrup653", 653, 4621, 288),
    streamlined("sntrup761", 761, 4591, 286),
    streamlined("sntrup857", 857, 5167, 322),
    streamlined("sntrup953", 953, 6343, 396),
    streamlined("sntrup1013", 1013, 7177, 448),
    streamlined("sntrup1277", 1277, 7879, 492),
];

pub const NTRULPR: [Parameters; 6] = [
    lpr("ntrulpr653", 653, 4621, 252, [2175, 113, 2031, 290]),
    lpr("ntrulpr761", 761, 4591, 250, [2156, 114, 2007, 287]),
    lpr("ntrulpr857", 857, 5167, 281, [2433, 101, 2265, 324]),
    lpr("ntrulpr953", 953, 6343, 345, [2997, 82, 2798, 400]),
    lpr("ntrulpr1013", 1013, 7177, 392, [3367, 73, 3143, 449]),
    lpr("ntrulpr1277", 1277, 7879, 429, [3724, 66, 3469, 496]),
];

const fn streamlined(name: &'static str, p: usize, q: i32, w: usize) -> Parameters {
    Parameters {
        name,
        p,
        q,
        w,
        scheme: Scheme::Streamlined,
    }
}

const fn lpr(name: &'static str, p: usize, q: i32, w: usize, tau: [i32; 4]) -> Parameters {
    Parameters {
        name,
        p,
        q,
        w,
        scheme: Scheme::Lpr { tau },
    }
}

impl Parameters {
    /// All twelve sets.
    pub fn all() -> impl Iterator<Item = Self> {
        SNTRUP.into_iter().chain(NTRULPR)
    }

    /// The set called `name`, such as `sntrup761`.
    pub fn named(name: &str) -> Self {
        let found = Self::all().find(|set| set.name == name);
        found.unwrap_or_else(|| panic!("there is no set called {name}"))
    }

    /// The length of an encoded small element.
    pub fn small_len(&self) -> usize {
        self.p.div_ceil(4)
    }

    /// The length of an encoded rounded element.
    pub fn rounded_len(&self) -> usize {
        encoding::encode_rounded(&vec![0; self.p], self.q).len()
    }

    /// The length of an encoded input, and so of ρ.
    pub fn input_len(&self) -> usize {
        match self.scheme {
            Scheme::Streamlined => self.small_len(),
            Scheme::Lpr { .. } => 32,
        }
    }

    /// The length of the secret elements, with which a private key begins.
    pub fn secret_len(&self) -> usize {
        match self.scheme {
            Scheme::Streamlined => 2 * self.small_len(),
            Scheme::Lpr { .. } => self.small_len(),
        }
    }

    pub fn public_key_len(&self) -> usize {
        match self.scheme {
            Scheme::Streamlined => encoding::encode_field(&vec![0; self.p], self.q).len(),
            Scheme::Lpr { .. } => 32 + self.rounded_len(),
        }
    }

    pub fn private_key_len(&self) -> usize {
        self.secret_len() + self.public_key_len() + self.input_len() + 32
    }

    pub fn ciphertext_len(&self) -> usize {
        match self.scheme {
            Scheme::Streamlined => self.rounded_len() + 32,
            Scheme::Lpr { .. } => self.rounded_len() + 128 + 32,
        }
    }
}
