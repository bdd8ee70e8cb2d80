//! provider-keymgmt(7): key objects, and their passage between providers.

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::Arc;

use quincunx::SecretBytes;

use crate::abi::{Callback, Dispatch, Selection};
use crate::failure::{Failure, Reason};
use crate::host::Host;
use crate::keys::Key;
use crate::params::{Param, Params, Requests, Value};
use crate::sets::{Kind, SETS, Set};
use crate::{Provider, key_generation};

/// What an `EVP_PKEY` holds. It gets its key at most once.
#[derive(Clone)]
pub struct Object<'a> {
    pub host: &'a Host,
    pub set: &'static Set,
    pub key: Option<Arc<dyn Key>>,
}

impl<'a> Object<'a> {
    pub fn empty<const SET: usize>(provider: &'a Provider) -> Self {
        Self {
            host: &provider.host,
            set: &SETS[SET],
            key: None,
        }
    }

    pub fn key(&self) -> Result<&Arc<dyn Key>, Failure> {
        let missing =
            || Reason::Key.with("the key is empty; expected one that was generated or imported");
        self.key.as_ref().ok_or_else(missing)
    }

    /// Takes the key of `other` for an operation, if there is one.
    pub fn adopt(&mut self, other: Option<&Object>, needs_private: bool) -> Result<(), Failure> {
        if let Some(other) = other {
            if !ptr::eq(self.set, other.set) {
                let (found, expected) = (other.set.name, self.set.name);
                return Err(
                    Reason::Key.with(format!("the key is of {found:?}; expected {expected:?}"))
                );
            }
            self.key.clone_from(&other.key);
        }
        match needs_private && !self.key()?.is_private() {
            true => Err(Reason::Key.with("the key is public; expected a private key")),
            false => self.key().map(drop),
        }
    }

    /// Makes the key from the most private of these parts, and checks the others against it.
    pub fn fill(
        &mut self,
        seed: Option<&[u8]>,
        private: Option<&[u8]>,
        public: Option<&[u8]>,
    ) -> Result<(), Failure> {
        if self.key.is_some() {
            return Err(Reason::Key.with("the key is already set; expected an empty one"));
        }
        let key = match (seed, private, public) {
            (Some(seed), ..) => (self.set.make.from_seed)(seed)?,
            (_, Some(private), _) => (self.set.make.from_private)(private)?,
            (.., Some(public)) => (self.set.make.from_public)(public)?,
            _ => {
                return Err(
                    Reason::Key.with("no key is given; expected the parameter seed, priv or pub")
                );
            }
        };
        if seed
            .and(private)
            .is_some_and(|private| key.private() != Some(SecretBytes::from(private)))
        {
            return Err(Reason::Key.with("the private key is not that of the seed"));
        }
        if key.is_private() && public.is_some_and(|public| key.public() != public) {
            return Err(Reason::Key.with("the public key is not that of the private key"));
        }
        self.host.trace(self.set, "load");
        self.key = Some(key);
        Ok(())
    }
}

pub fn functions<const SET: usize>() -> Vec<Dispatch> {
    dispatch! {
        1 => new::<SET>,
        2 => key_generation::start::<SET>,
        4 => key_generation::set_params,
        5 => key_generation::settable_params::<SET>,
        6 => key_generation::generate,
        7 => key_generation::free,
        8 => load,
        10 => free,
        11 => get_params,
        12 => gettable_params::<SET>,
        13 => set_params,
        14 => settable_params::<SET>,
        21 => has,
        22 => validate,
        23 => matches,
        40 => import,
        41 => parts::<SET>,
        42 => export,
        43 => parts::<SET>,
        44 => duplicate,
    }
}

pub extern "C" fn new<const SET: usize>(provider: &Provider) -> Box<Object<'_>> {
    Box::new(Object::empty::<SET>(provider))
}

pub extern "C" fn free(_: Option<Box<Object>>) {}

/// The reference is our decoder's, which holds a pointer to its object.
unsafe extern "C" fn load<'a>(
    reference: *const &Object<'a>,
    size: usize,
) -> Option<Box<Object<'a>>> {
    // SAFETY: the decoder's object lives until its callback returns, and this is called from there.
    (size == size_of::<&Object>()).then(|| Box::new(unsafe { reference.read_unaligned() }.clone()))
}

extern "C" fn duplicate<'a>(object: &Object<'a>, selection: Selection) -> Option<Box<Object<'a>>> {
    object.host.guard(|| {
        let key = match &object.key {
            Some(key) if selection.has_private() => Some(key.clone()),
            Some(key) if selection.has_public() => {
                Some((object.set.make.from_public)(&key.public())?)
            }
            _ => None,
        };
        Ok(Box::new(Object { key, ..*object }))
    })
}

extern "C" fn has(object: Option<&Object>, selection: Selection) -> c_int {
    let holds = |object: &Object| match &object.key {
        Some(key) => key.is_private() || !selection.has_private(),
        None => !selection.has_either(),
    };
    object.is_some_and(holds).into()
}

/// Every check ran when the key was made.
extern "C" fn validate(
    object: Option<&Object>,
    selection: Selection,
    _thoroughness: c_int,
) -> c_int {
    has(object, selection)
}

/// A private key has been checked against its public key, so that one decides.
extern "C" fn matches(a: &Object, b: &Object, selection: Selection) -> c_int {
    let are_equal = || {
        let keys = a.key.as_ref().zip(b.key.as_ref());
        Ok(!selection.has_either() || keys.is_some_and(|(a, b)| a.public() == b.public()))
    };
    (ptr::eq(a.set, b.set) && a.host.guard(are_equal) == Some(true)).into()
}

extern "C" fn parts<const SET: usize>(selection: Selection) -> *const Param {
    match SETS[SET].kind {
        _ if !selection.has_either() => ptr::null(),
        Kind::Hybrid => described![octets c"priv", octets c"pub"],
        _ => described![octets c"seed", octets c"priv", octets c"pub"],
    }
}

extern "C" fn import(object: &mut Object, selection: Selection, params: Params) -> c_int {
    object.host.status(|| {
        let (mut seed, mut private, mut public) = (None, None, None);
        if selection.has_private() {
            private = params.octets(c"priv")?;
            if object.set.kind != Kind::Hybrid {
                seed = params.octets_of(c"seed", object.set.seed_len)?;
            }
        }
        if selection.has_either() {
            public = params.octets(c"pub")?;
        }
        object.fill(seed, private, public)
    })
}

extern "C" fn export(
    object: &Object,
    selection: Selection,
    callback: Callback,
    argument: *mut c_void,
) -> c_int {
    // OpenSSL tries exports that it can do without, so these two leave no error.
    let (Some(key), true) = (&object.key, selection.has_either()) else {
        return 0;
    };
    object.host.status(|| {
        let seed = key.seed().filter(|_| selection.has_private());
        let private = selection.has_private().then(|| key.private()).flatten();
        let public = selection.has_public().then(|| key.public());
        let parts = [
            (c"seed", seed),
            (c"priv", private.as_deref()),
            (c"pub", public.as_deref()),
        ];
        let given = parts
            .into_iter()
            .filter_map(|(name, bytes)| Some((name, Value::Octets(bytes?))));
        Params::send(&Vec::from_iter(given), callback, argument)
    })
}

extern "C" fn gettable_params<const SET: usize>(_: &Provider) -> *const Param {
    match SETS[SET].kind {
        Kind::MlKem => described![
            integer c"bits", integer c"security-bits", integer c"max-size", integer c"security-category",
            octets c"seed", octets c"priv", octets c"pub", octets c"encoded-pub-key",
            integer c"ri-type", octets c"kemri-kdf-alg",
        ],
        Kind::Hybrid => described![
            integer c"bits", integer c"security-bits", integer c"max-size", integer c"security-category",
            octets c"encoded-pub-key", octets c"priv",
        ],
        Kind::Signature => described![
            integer c"bits", integer c"security-bits", integer c"max-size", integer c"security-category",
            text c"mandatory-digest", octets c"seed", octets c"pub", octets c"priv",
        ],
    }
}

extern "C" fn get_params(object: &Object, requests: Requests) -> c_int {
    /// CMS's KEMRecipientInfo, with HKDF-SHA256 (1.2.840.113549.1.9.16.3.28).
    const KEM_RECIPIENT: (usize, &[u8]) = (
        5,
        b"\x30\x0d\x06\x0b\x2a\x86\x48\x86\xf7\x0d\x01\x09\x10\x03\x1c",
    );
    let set = object.set;
    object.host.status(|| {
        requests.integer(c"bits", set.bits)?;
        requests.integer(c"security-bits", set.security_bits())?;
        requests.integer(c"max-size", set.output_len)?;
        requests.integer(c"security-category", set.category)?;
        let public_names: &[_] = match set.kind {
            Kind::MlKem => {
                requests.integer(c"ri-type", KEM_RECIPIENT.0)?;
                requests.octets(c"kemri-kdf-alg", KEM_RECIPIENT.1)?;
                &[c"pub", c"encoded-pub-key"]
            }
            Kind::Hybrid => &[c"encoded-pub-key"],
            Kind::Signature => {
                requests.text(c"mandatory-digest", c"")?;
                &[c"pub"]
            }
        };
        let Some(key) = &object.key else {
            return Ok(());
        };
        for name in public_names.iter().filter(|name| requests.has(name)) {
            requests.octets(name, &key.public())?;
        }
        if let Some(private) = requests.has(c"priv").then(|| key.private()).flatten() {
            requests.octets(c"priv", &private)?;
        }
        key.seed()
            .map_or(Ok(()), |seed| requests.octets(c"seed", seed))
    })
}

extern "C" fn settable_params<const SET: usize>(_: &Provider) -> *const Param {
    match SETS[SET].kind {
        Kind::Signature => described![],
        _ => described![octets c"encoded-pub-key"],
    }
}

/// TLS gives a peer's share this way, and answers a failure with `illegal_parameter`.
extern "C" fn set_params(object: &mut Object, params: Params) -> c_int {
    object
        .host
        .status(|| match params.octets(c"encoded-pub-key")? {
            Some(share) => object.fill(None, None, Some(share)),
            None => Ok(()),
        })
}
