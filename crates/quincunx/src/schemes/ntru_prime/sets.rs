//! The tables of the sets. `Core` names the scheme, and how many times 256 coefficients a
//! polynomial has room for.

use super::Set;
use super::lprime::LPRime;
use super::parameters::Table;
use super::streamlined::Streamlined;

impl Set for crate::sntrup653::Sntrup653 {
    type Core = Streamlined<3>;
    const TABLE: Table = Table { p: 653, q: 4621, w: 288, tau: None };
}

impl Set for crate::sntrup761::Sntrup761 {
    type Core = Streamlined<3>;
    const TABLE: Table = Table { p: 761, q: 4591, w: 286, tau: None };
}

impl Set for crate::sntrup857::Sntrup857 {
    type Core = Streamlined<4>;
    const TABLE: Table = Table { p: 857, q: 5167, w: 322, tau: None };
}

impl Set for crate::sntrup953::Sntrup953 {
    type Core = Streamlined<4>;
    const TABLE: Table = Table { p: 953, q: 6343, w: 396, tau: None };
}

impl Set for crate::sntrup1013::Sntrup1013 {
    type Core = Streamlined<4>;
    const TABLE: Table = Table { p: 1013, q: 7177, w: 448, tau: None };
}

impl Set for crate::sntrup1277::Sntrup1277 {
    type Core = Streamlined<5>;
    const TABLE: Table = Table { p: 1277, q: 7879, w: 492, tau: None };
}

impl Set for crate::ntrulpr653::Ntrulpr653 {
    type Core = LPRime<3>;
    const TABLE: Table = Table { p: 653, q: 4621, w: 252, tau: Some([2175, 113, 2031, 290]) };
}

impl Set for crate::ntrulpr761::Ntrulpr761 {
    type Core = LPRime<3>;
    const TABLE: Table = Table { p: 761, q: 4591, w: 250, tau: Some([2156, 114, 2007, 287]) };
}

impl Set for crate::ntrulpr857::Ntrulpr857 {
    type Core = LPRime<4>;
    const TABLE: Table = Table { p: 857, q: 5167, w: 281, tau: Some([2433, 101, 2265, 324]) };
}

impl Set for crate::ntrulpr953::Ntrulpr953 {
    type Core = LPRime<4>;
    const TABLE: Table = Table { p: 953, q: 6343, w: 345, tau: Some([2997, 82, 2798, 400]) };
}

impl Set for crate::ntrulpr1013::Ntrulpr1013 {
    type Core = LPRime<4>;
    const TABLE: Table = Table { p: 1013, q: 7177, w: 392, tau: Some([3367, 73, 3143, 449]) };
}

impl Set for crate::ntrulpr1277::Ntrulpr1277 {
    type Core = LPRime<5>;
    const TABLE: Table = Table { p: 1277, q: 7879, w: 429, tau: Some([3724, 66, 3469, 496]) };
}
