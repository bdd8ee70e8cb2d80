//! The capabilities TLS-GROUP and TLS-SIGALG of provider-base(7).

use std::ffi::{CStr, c_int, c_uint};

use crate::failure::Failure;
use crate::params::Value::{self, Integer, Text, Unsigned};
use crate::sets::{Kind, SETS};

const TLS_1_3: c_int = 0x0304;
const NO_LIMIT: c_int = 0;
const NEVER: c_int = -1;

/// Has `send` take each group or each signature scheme. Any other capability has no entries.
pub fn describe(
    capability: &CStr,
    send: impl Fn(&[(&'static CStr, Value)]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let is = |name: &str| capability.to_bytes().eq_ignore_ascii_case(name.as_bytes());
    for set in &SETS {
        let bits = set.security_bits() as c_uint;
        let mut values = match (set.kind, &set.file) {
            (Kind::MlKem | Kind::Hybrid, _) if is("TLS-GROUP") => vec![
                (c"tls-group-name", Text(set.tls_name)),
                (c"tls-group-name-internal", Text(c"")),
                (c"tls-group-alg", Text(set.name)),
                (c"tls-group-id", Unsigned(&set.tls_code)),
                (c"tls-group-sec-bits", Unsigned(&bits)),
                (c"tls-group-is-kem", Unsigned(&1)),
            ],
            (Kind::Signature, Some(file)) if is("TLS-SIGALG") => vec![
                (c"tls-sigalg-iana-name", Text(set.tls_name)),
                (c"tls-sigalg-name", Text(set.name)),
                (c"tls-sigalg-oid", Text(file.oid)),
                (c"tls-sigalg-code-point", Unsigned(&set.tls_code)),
                (c"tls-sigalg-sec-bits", Unsigned(&bits)),
            ],
            _ => continue,
        };
        values.extend([
            (c"tls-min-tls", Integer(&TLS_1_3)),
            (c"tls-max-tls", Integer(&NO_LIMIT)),
            (c"tls-min-dtls", Integer(&NEVER)),
            (c"tls-max-dtls", Integer(&NEVER)),
        ]);
        send(&values)?;
    }
    Ok(())
}
