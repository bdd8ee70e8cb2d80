//! Streamlined NTRU Prime and NTRU LPRime (round 3). Names are the spec's.
//!
//! `streamlined` and `lprime` are the two cores, `kem` is the layer that makes either a KEM, and
//! `api` wraps them in the types of each parameter set.

#[macro_use]
mod api;
mod coins;
mod kem;
mod lprime;
mod parameters;
mod streamlined;

/// Each with its `p`, `q`, `w`, and LPRime's τ₀ to τ₃.
pub mod sets {
    use super::{lprime::LPRime, streamlined::Streamlined};

    parameter_set!(sntrup653, Streamlined, (653, 4621, 288));
    parameter_set!(sntrup761, Streamlined, (761, 4591, 286));
    parameter_set!(sntrup857, Streamlined, (857, 5167, 322));
    parameter_set!(sntrup953, Streamlined, (953, 6343, 396));
    parameter_set!(sntrup1013, Streamlined, (1013, 7177, 448));
    parameter_set!(sntrup1277, Streamlined, (1277, 7879, 492));
    parameter_set!(ntrulpr653, LPRime, (653, 4621, 252), [2175, 113, 2031, 290]);
    parameter_set!(ntrulpr761, LPRime, (761, 4591, 250), [2156, 114, 2007, 287]);
    parameter_set!(ntrulpr857, LPRime, (857, 5167, 281), [2433, 101, 2265, 324]);
    parameter_set!(ntrulpr953, LPRime, (953, 6343, 345), [2997, 82, 2798, 400]);
    parameter_set!(
        ntrulpr1013,
        LPRime,
        (1013, 7177, 392),
        [3367, 73, 3143, 449]
    );
    parameter_set!(
        ntrulpr1277,
        LPRime,
        (1277, 7879, 429),
        [3724, 66, 3469, 496]
    );
}
