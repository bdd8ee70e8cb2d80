//! The part of provider-keymgmt(7) that makes new keys.

use std::ffi::{c_int, c_void};

use quincunx::SecretBytes;

use crate::Provider;
use crate::abi::Selection;
use crate::key_management::Object;
use crate::params::{Param, Params};
use crate::sets::{Kind, SETS};

pub struct Generation<'a> {
    empty: Object<'a>,
    /// A TLS server asks for no key, and fills the empty object with its peer's share.
    wants_key: bool,
    /// It serves one key.
    seed: Option<SecretBytes>,
}

pub extern "C" fn start<'a, const SET: usize>(
    provider: &'a Provider,
    selection: Selection,
    params: Params,
) -> Option<Box<Generation<'a>>> {
    let mut generation = Box::new(Generation {
        empty: Object::empty::<SET>(provider),
        wants_key: selection.has_either(),
        seed: None,
    });
    (set_params(&mut generation, params) == 1).then_some(generation)
}

pub extern "C" fn free(_: Option<Box<Generation>>) {}

pub extern "C" fn settable_params<const SET: usize>(
    _: *const c_void,
    _: *const c_void,
) -> *const Param {
    match SETS[SET].kind {
        Kind::Hybrid => described![text c"properties"],
        _ => described![octets c"seed", text c"properties"],
    }
}

pub extern "C" fn set_params(generation: &mut Generation, params: Params) -> c_int {
    let Object { host, set, .. } = generation.empty;
    host.status(|| {
        if set.kind != Kind::Hybrid
            && let Some(seed) = params.octets_of(c"seed", set.seed_len)?
        {
            generation.seed = Some(seed.into());
        }
        Ok(())
    })
}

pub extern "C" fn generate<'a>(
    generation: &mut Generation<'a>,
    _progress: *const c_void,
    _: *mut c_void,
) -> Option<Box<Object<'a>>> {
    let Object { host, set, .. } = generation.empty;
    host.guard(|| {
        if !generation.wants_key {
            return Ok(Box::new(generation.empty.clone()));
        }
        let key = Some(match generation.seed.take() {
            Some(seed) => (set.make.from_seed)(&seed)?,
            None => host.with_randomness(set.seed_len, set.make.from_seed)?,
        });
        host.trace(set, "generate");
        Ok(Box::new(Object { host, set, key }))
    })
}
