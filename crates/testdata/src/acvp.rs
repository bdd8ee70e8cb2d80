//! NIST's ACVP files, as flat lists of cases.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::{Effort, effort, sample};

/// One test of an ACVP file. A field is looked up in the test, then in its group; a field that is
/// missing or of another type panics.
#[derive(Clone)]
pub struct Case {
    test: Value,
    group: Arc<Value>,
}

/// Every case of an ACVP file, in order.
pub fn acvp(relative: &str) -> Option<Vec<Case>> {
    crate::json(relative).map(cases)
}

/// As [`acvp`], but at [`Effort::Sample`] only a case or two of each verdict in each group.
pub fn acvp_at_effort(relative: &str) -> Option<Vec<Case>> {
    let mut file = crate::json(relative)?;
    if effort() == Effort::Sample {
        sample::thin(&mut file);
    }
    Some(cases(file))
}

fn cases(mut file: Value) -> Vec<Case> {
    let mut cases = Vec::new();
    for mut group in take_list(&mut file, "testGroups") {
        let tests = take_list(&mut group, "tests");
        let group = Arc::new(group);
        cases.extend(tests.into_iter().map(|test| Case {
            test,
            group: Arc::clone(&group),
        }));
    }
    cases
}

fn take_list(object: &mut Value, name: &str) -> Vec<Value> {
    match object[name].take() {
        Value::Array(items) => items,
        _ => panic!("an ACVP file needs a list called {name}"),
    }
}

impl Case {
    /// Whether the test or its group has this field.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A hex field's bytes.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        self.field(name, "hex", |value| hex::decode(value.as_str()?).ok())
    }

    /// A hex field of exactly `N` bytes.
    pub fn array<const N: usize>(&self, name: &str) -> [u8; N] {
        let bytes = self.bytes(name).try_into();
        bytes.unwrap_or_else(|_| panic!("{self}: {name} is not {N} bytes long"))
    }

    /// A string field.
    pub fn text(&self, name: &str) -> &str {
        self.field(name, "text", Value::as_str)
    }

    /// A count or a length.
    pub fn number(&self, name: &str) -> usize {
        self.field(name, "number", |value| value.as_u64()?.try_into().ok())
    }

    /// A Boolean field.
    pub fn flag(&self, name: &str) -> bool {
        self.field(name, "Boolean", Value::as_bool)
    }

    fn find(&self, name: &str) -> Option<&Value> {
        self.test.get(name).or_else(|| self.group.get(name))
    }

    fn field<'a, T>(&'a self, name: &str, kind: &str, convert: fn(&'a Value) -> Option<T>) -> T {
        let value = self.find(name).and_then(convert);
        value.unwrap_or_else(|| panic!("{self} has no {kind} field {name}"))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "case {} of group {}",
            self.test["tcId"], self.group["tgId"]
        )
    }
}
