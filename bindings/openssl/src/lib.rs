//! An OpenSSL provider, written against provider(7) and the pages that it names.
//!
//! # Safety
//!
//! Only OpenSSL calls these functions, under the contract of those pages: an object is one that this
//! provider made and has not freed, and a pointer is null or valid for its length. A reference in a
//! signature stands for such a pointer that is never null, and an `Option` for one that may be.

#![allow(unsafe_code)]

#[macro_use]
mod abi;
mod decoder;
mod encoder;
mod failure;
mod host;
mod kem;
mod key_generation;
mod key_management;
mod keys;
mod params;
mod sets;
mod signature;
mod tls;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use abi::{Algorithm, Callback, Dispatch, Handle, operation};
use host::Host;
use params::{Param, Params, Requests};
use sets::{Kind, SETS};

/// The provider's context. The tables live as long as it does.
pub struct Provider {
    host: Host,
    /// For each operation, a list that ends in [`Algorithm::END`].
    algorithms: Vec<(c_int, Vec<Algorithm>)>,
    functions: Vec<Vec<Dispatch>>,
}

impl Provider {
    fn new(host: Host) -> Self {
        let (algorithms, functions) = (Vec::new(), Vec::new());
        let mut provider = Self {
            host,
            algorithms,
            functions,
        };
        let each = [
            Self::add_set::<0>,
            Self::add_set::<1>,
            Self::add_set::<2>,
            Self::add_set::<3>,
            Self::add_set::<4>,
            Self::add_set::<5>,
            Self::add_set::<6>,
        ];
        let each: [_; SETS.len()] = each;
        each.into_iter().for_each(|add_set| add_set(&mut provider));
        provider
    }

    /// OpenSSL does not tell a function which algorithm it serves, so those that make an object are
    /// compiled for each.
    fn add_set<const SET: usize>(&mut self) {
        const OURS: &CStr = c"provider=quincunx";
        let set = &SETS[SET];
        self.add(
            operation::KEY_MANAGEMENT,
            set.names,
            OURS,
            key_management::functions::<SET>(),
        );
        match set.kind {
            Kind::Signature => self.add(
                operation::SIGNATURE,
                set.names,
                OURS,
                signature::functions::<SET>(&self.host),
            ),
            _ => self.add(operation::KEM, set.names, OURS, kem::functions::<SET>()),
        }
        // From 3.5, OpenSSL has its own encoders and decoders for these algorithms.
        if let (Some(file), true) = (&set.file, self.host.version < [3, 5]) {
            self.host.name_object(set, file);
            for (properties, functions) in decoder::all::<SET>() {
                self.add(operation::DECODER, set.names, properties, functions);
            }
            for (properties, functions) in encoder::all() {
                self.add(operation::ENCODER, set.names, properties, functions);
            }
        }
    }

    fn add(
        &mut self,
        operation: c_int,
        names: &'static CStr,
        properties: &'static CStr,
        functions: Vec<Dispatch>,
    ) {
        let algorithm = Algorithm::new(names, properties, functions.as_ptr());
        self.functions.push(functions);
        match self
            .algorithms
            .iter_mut()
            .find(|(known, _)| *known == operation)
        {
            Some((_, list)) => list.insert(list.len() - 1, algorithm),
            None => self
                .algorithms
                .push((operation, vec![algorithm, Algorithm::END])),
        }
    }
}

/// The entry point.
///
/// # Safety
///
/// That of provider-base(7).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn OSSL_provider_init(
    handle: Handle,
    upcalls: *const Dispatch,
    functions: &mut *const Dispatch,
    context: &mut *mut Provider,
) -> c_int {
    let start = || {
        // SAFETY: OpenSSL's table ends in a zero, and has the functions that its numbers name.
        let mut provider = Box::new(Provider::new(unsafe { Host::new(handle, upcalls) }?));
        let own = dispatch! {
            1024 => teardown,
            1025 => gettable_params,
            1026 => get_params,
            1027 => query_operation,
            1029 => failure::reasons,
            1030 => get_capabilities,
        };
        *functions = own.as_ptr();
        provider.functions.push(own);
        *context = Box::into_raw(provider);
        Some(())
    };
    matches!(catch_unwind(AssertUnwindSafe(start)), Ok(Some(()))).into()
}

extern "C" fn teardown(_: Option<Box<Provider>>) {}

extern "C" fn gettable_params(_: &Provider) -> *const Param {
    described![pointer c"name", pointer c"version", pointer c"buildinfo", integer c"status"]
}

extern "C" fn get_params(provider: &Provider, requests: Requests) -> c_int {
    const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");
    provider.host.status(|| {
        let version = CStr::from_bytes_with_nul(VERSION.as_bytes()).expect("it has one zero");
        requests.static_text(c"name", c"quincunx")?;
        requests.static_text(c"version", version)?;
        requests.static_text(c"buildinfo", version)?;
        requests.integer(c"status", 1)
    })
}

extern "C" fn query_operation(
    provider: &Provider,
    operation: c_int,
    no_store: Option<&mut c_int>,
) -> *const Algorithm {
    if let Some(no_store) = no_store {
        *no_store = 0;
    }
    let found = provider
        .algorithms
        .iter()
        .find(|(known, _)| *known == operation);
    found.map_or(ptr::null(), |(_, list)| list.as_ptr())
}

unsafe extern "C" fn get_capabilities(
    provider: &Provider,
    name: *const c_char,
    callback: Callback,
    argument: *mut c_void,
) -> c_int {
    // SAFETY: OpenSSL gives a string.
    let name = unsafe { CStr::from_ptr(name) };
    provider
        .host
        .status(|| tls::describe(name, |params| Params::send(params, callback, argument)))
}
