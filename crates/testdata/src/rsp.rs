//! The `.rsp` files of NIST's post-quantum competition.

use std::collections::BTreeMap;
use std::fmt;

/// One block of `name = value` lines. A field that is missing or of another type panics.
#[derive(Clone)]
pub struct RspCase {
    file: String,
    fields: BTreeMap<String, String>,
}

/// Every case of an `.rsp` file, plain or compressed, in order.
pub fn rsp(relative: &str) -> Option<Vec<RspCase>> {
    let text = String::from_utf8(crate::read(relative)?);
    let text = text.unwrap_or_else(|error| panic!("{relative} is not text: {error}"));
    let mut cases: Vec<RspCase> = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let Some((name, value)) = line.split_once('=') else {
            panic!("{relative} has a line without '=': {line}");
        };
        let name = name.trim_end();
        if name == "count" {
            cases.push(RspCase {
                file: relative.to_owned(),
                fields: BTreeMap::new(),
            });
        }
        let Some(case) = cases.last_mut() else {
            panic!("{relative} has {name} before its first count");
        };
        let value = value.trim_start().to_owned();
        let earlier = case.fields.insert(name.to_owned(), value);
        assert!(earlier.is_none(), "{case} has {name} twice");
    }
    Some(cases)
}

impl RspCase {
    /// A hex field's bytes.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        let bytes = hex::decode(self.field(name));
        bytes.unwrap_or_else(|_| panic!("{self}: {name} is not hex"))
    }

    /// A hex field of exactly `N` bytes.
    pub fn array<const N: usize>(&self, name: &str) -> [u8; N] {
        let bytes = self.bytes(name).try_into();
        bytes.unwrap_or_else(|_| panic!("{self}: {name} is not {N} bytes long"))
    }

    /// A count or a length.
    pub fn number(&self, name: &str) -> usize {
        let number = self.field(name).parse();
        number.unwrap_or_else(|_| panic!("{self}: {name} is not a number"))
    }

    fn field(&self, name: &str) -> &str {
        let value = self.fields.get(name);
        value.unwrap_or_else(|| panic!("{self} has no field {name}"))
    }
}

impl fmt::Display for RspCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "case {} of {}", self.fields["count"], self.file)
    }
}
