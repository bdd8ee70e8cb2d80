//! Verifies the ML-DSA signatures of handshakes, certificates and revocation lists.

use std::slice;

use rustls::SignatureScheme;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::{AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm};

use crate::extensions::Extensions;
use crate::ml_dsa::{CONTEXT, SETS, Set};

type Algorithm = &'static dyn SignatureVerificationAlgorithm;

static ALGORITHMS: [Algorithm; SETS.len()] = [&SETS[0], &SETS[1], &SETS[2]];

/// Puts ML-DSA first, in place of the provider's own.
pub fn extend(theirs: WebPkiSupportedAlgorithms) -> WebPkiSupportedAlgorithms {
    static ALL: Extensions<[Algorithm]> = Extensions::new();
    static MAPPINGS: Extensions<[(SignatureScheme, &[Algorithm])]> = Extensions::new();

    let all = ALL.of(theirs.all, || {
        let others = theirs.all.iter().filter(|algorithm| {
            let identifier = algorithm.signature_alg_id();
            SETS.iter().all(|set| set.identifier != identifier)
        });
        ALGORITHMS.iter().chain(others).copied().collect()
    });
    let mapping = MAPPINGS.of(theirs.mapping, || {
        let schemes = SETS.iter().map(|set| set.scheme);
        let ours = schemes.zip(ALGORITHMS.iter().map(slice::from_ref));
        let others = theirs.mapping.iter().copied();
        let others = others.filter(|(scheme, _)| SETS.iter().all(|set| set.scheme != *scheme));
        ours.chain(others).collect()
    });
    WebPkiSupportedAlgorithms { all, mapping }
}

impl SignatureVerificationAlgorithm for Set {
    fn verify_signature(
        &self,
        public_key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        (self.verify)(public_key, message, CONTEXT, signature).map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.identifier
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.identifier
    }
}
