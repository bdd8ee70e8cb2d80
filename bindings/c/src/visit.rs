//! Runs generic code on the parameter set that a number names.
//!
//! Each operation is dispatched on its own, and not through one table of all, so that the linker
//! drops those that a static program does not call.

use quincunx::{Algorithm as Set, Kem, SignatureScheme, Visitor};

use crate::algorithms::{cannot_sign, not_a_kem};
use crate::failure::Outcome;

pub trait OnKem {
    fn run<K: Kem>(self) -> Outcome;
}

pub trait OnSignatures {
    fn run<S: SignatureScheme>(self) -> Outcome;
}

pub fn kem(set: Set, operation: impl OnKem) -> Outcome {
    set.visit(OnlyKems(operation))
}

pub fn signatures(set: Set, operation: impl OnSignatures) -> Outcome {
    set.visit(OnlySignatures(operation))
}

/// For `Visitor::ibe`.
pub fn no_number() -> ! {
    unreachable!("identity-based encryption has no number")
}

struct OnlyKems<O>(O);

impl<O: OnKem> Visitor for OnlyKems<O> {
    type Output = Outcome;

    fn kem<K: Kem>(self) -> Outcome {
        self.0.run::<K>()
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Outcome {
        Err(not_a_kem(S::ALGORITHM))
    }

    fn ibe(self) -> Outcome {
        no_number()
    }
}

struct OnlySignatures<O>(O);

impl<O: OnSignatures> Visitor for OnlySignatures<O> {
    type Output = Outcome;

    fn kem<K: Kem>(self) -> Outcome {
        Err(cannot_sign(K::ALGORITHM))
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Outcome {
        self.0.run::<S>()
    }

    fn ibe(self) -> Outcome {
        no_number()
    }
}
