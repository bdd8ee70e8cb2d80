//! The module that `known_answers.mjs` drives. It pushes byte strings, calls a function with the
//! number in a parameter set's name, and reads the result. A refusal traps.

#![cfg(target_family = "wasm")]
// `no_mangle` counts as unsafe. No other symbol in the module has one of these names.
#![allow(unsafe_code)]

use std::cell::RefCell;

use quincunx::{ml_dsa_44, ml_dsa_65, ml_dsa_87, ml_kem_512, ml_kem_768, ml_kem_1024};

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static RESULT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Adds an argument, and returns where to write it.
#[unsafe(no_mangle)]
extern "C" fn push_argument(len: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| {
        arguments.push(vec![0; len]);
        arguments.last_mut().unwrap().as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn result_address() -> *const u8 {
    RESULT.with_borrow(|result| result.as_ptr())
}

/// Exports functions that join their outputs in `RESULT`, and return its length.
macro_rules! export {
    ($sets:tt as $scheme:ident; $(fn $name:ident($($argument:ident),*) $body:block)*) => {
        $(export!(@one $sets $scheme $name [$($argument),*] $body);)*
    };
    (@one [$($number:literal => $module:ident),*] $scheme:ident $name:ident $arguments:tt $body:block) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name(set: u32) -> usize {
            let $arguments: [Vec<u8>; _] = ARGUMENTS.take().try_into().unwrap();
            RESULT.set(match set {
                $($number => {
                    use $module as $scheme;
                    $body
                })*
                _ => panic!("unknown parameter set"),
            });
            RESULT.with_borrow(Vec::len)
        }
    };
}

export! {
    [512 => ml_kem_512, 768 => ml_kem_768, 1024 => ml_kem_1024] as kem;

    fn kem_generate(d, z) {
        let pair = kem::generate_from_seed(&[d, z].concat().try_into().unwrap());
        [&pair.encapsulation_key[..], pair.decapsulation_key.as_bytes()].concat()
    }
    fn encapsulate(key, m) {
        let sent = kem::hazmat::encapsulate(&key, &m.try_into().unwrap()).unwrap();
        [&sent.ciphertext[..], sent.shared_secret.as_bytes()].concat()
    }
    fn decapsulate(key, ciphertext) {
        kem::decapsulate(&key, &ciphertext).unwrap().as_bytes().to_vec()
    }
}

export! {
    [44 => ml_dsa_44, 65 => ml_dsa_65, 87 => ml_dsa_87] as dsa;

    fn dsa_generate(seed) {
        let pair = dsa::generate_from_seed(&seed.try_into().unwrap());
        [&pair.verifying_key[..], pair.signing_key.as_bytes()].concat()
    }
    fn sign(key, message, context, rnd) {
        dsa::hazmat::sign(&key, &message, &context, &rnd.try_into().unwrap()).unwrap().to_vec()
    }
    fn verify(key, message, context, signature) {
        vec![dsa::verify(&key, &message, &context, &signature).is_ok().into()]
    }
}
