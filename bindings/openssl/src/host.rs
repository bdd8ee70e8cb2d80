//! What OpenSSL lends a provider: its errors, randomness, streams and settings.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{mem, ptr, slice};

use zeroize::Zeroizing;

use crate::abi::{Bio, Dispatch, Handle};
use crate::failure::{Failure, Reason};
use crate::params::Param;
use crate::sets::{FileFormat, Kind, Set};

type Text = *const c_char;
type GetEntropy = unsafe extern "C" fn(Handle, *mut *mut u8, c_int, usize, usize) -> usize;
type WipeEntropy = unsafe extern "C" fn(Handle, *mut u8, usize);

/// The upcalls have the types of provider-base(7).
pub struct Host {
    handle: Handle,
    new_error: unsafe extern "C" fn(Handle),
    set_error_place: unsafe extern "C" fn(Handle, Text, c_int, Text),
    set_error: unsafe extern "C" fn(Handle, u32, Text, *mut c_void),
    add_signature: unsafe extern "C" fn(Handle, Text, Text, Text) -> c_int,
    add_object: unsafe extern "C" fn(Handle, Text, Text, Text) -> c_int,
    read: unsafe extern "C" fn(Bio, *mut u8, usize, *mut usize) -> c_int,
    write: unsafe extern "C" fn(Bio, *const u8, usize, *mut usize) -> c_int,
    entropy: Option<(GetEntropy, WipeEntropy)>,
    /// Its major and minor numbers.
    pub version: [u32; 2],
    trace: Option<File>,
}

/// # Safety
///
/// `table` ends in a zero, and its function of this `number` has the type `F`.
unsafe fn find<F>(table: *const Dispatch, number: c_int) -> Option<F> {
    // SAFETY: the caller's promise.
    unsafe {
        let entries = (0..).map(|i| &*table.add(i));
        let entry = entries
            .take_while(|entry| entry.number != 0)
            .find(|entry| entry.number == number)?;
        (!entry.function.is_null()).then(|| mem::transmute_copy(&entry.function))
    }
}

impl Host {
    /// # Safety
    ///
    /// The arguments are those that OpenSSL gave to the entry point.
    pub unsafe fn new(handle: Handle, upcalls: *const Dispatch) -> Option<Self> {
        let (mut version, mut trace): (Text, Text) = (ptr::null(), ptr::null());
        // SAFETY: each number has the type of its field. A setting is a string, or stays null.
        let (mut host, [version, trace]) = unsafe {
            let get_params: unsafe extern "C" fn(Handle, *mut Param) -> c_int = find(upcalls, 2)?;
            let mut settings = [
                Param::text_request(c"openssl-version", &mut version),
                Param::text_request(c"trace", &mut trace),
                Param::END,
            ];
            get_params(handle, settings.as_mut_ptr());
            // The first pair uses the seed source that the application has chosen, from 3.0.12.
            let entropy = |get, wipe| find(upcalls, get).zip(find(upcalls, wipe));
            let host = Self {
                handle,
                new_error: find(upcalls, 5)?,
                set_error_place: find(upcalls, 6)?,
                set_error: find(upcalls, 7)?,
                add_signature: find(upcalls, 11)?,
                add_object: find(upcalls, 12)?,
                read: find(upcalls, 42)?,
                write: find(upcalls, 43)?,
                entropy: entropy(98, 96).or_else(|| entropy(101, 102)),
                version: [0; 2],
                trace: None,
            };
            let read =
                |text: Text| (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy());
            (host, [version, trace].map(read))
        };
        let numbers = Vec::from_iter(
            version?
                .split('.')
                .map_while(|part| part.parse::<u32>().ok()),
        );
        host.version = *numbers.first_chunk()?;
        if let Some(path) = trace {
            let file = File::options().append(true).create(true).open(&*path);
            // To fail here would leave TLS classical, and OpenSSL would not say so.
            host.trace = file
                .inspect_err(|error| {
                    let _ = writeln!(
                        std::io::stderr(),
                        "quincunx: cannot open the trace {path}: {error}"
                    );
                })
                .ok();
        }
        Some(host)
    }

    /// Runs the body of a function that OpenSSL calls. An error or a panic goes to OpenSSL's queue.
    pub fn guard<T>(&self, body: impl FnOnce() -> Result<T, Failure>) -> Option<T> {
        // An object that a panic leaves half changed is still valid.
        let outcome = catch_unwind(AssertUnwindSafe(body));
        let outcome = outcome
            .unwrap_or_else(|_| Err(Reason::Internal.with("quincunx has a bug: it panicked")));
        outcome.map_err(|failure| self.report(&failure)).ok()
    }

    /// [`guard`](Self::guard), for a function that returns 1 or 0.
    pub fn status(&self, body: impl FnOnce() -> Result<(), Failure>) -> c_int {
        self.guard(body).is_some().into()
    }

    fn report(&self, failure: &Failure) {
        let format = CString::new(failure.cause.replace('%', "%%")).unwrap_or_default();
        // A `va_list` is passed as a pointer, to at most this much. The format reads none of it.
        let mut no_arguments = [0usize; 8];
        // SAFETY: the strings and the list outlive the calls, which copy what they keep.
        unsafe {
            (self.new_error)(self.handle);
            (self.set_error_place)(self.handle, c"quincunx".as_ptr(), 0, c"provider".as_ptr());
            (self.set_error)(
                self.handle,
                failure.reason as u32,
                format.as_ptr(),
                no_arguments.as_mut_ptr().cast(),
            );
        }
    }

    /// Lends `len` fresh bytes to `work`. Nothing is kept between calls, so a fork shares no state.
    pub fn with_randomness<T>(
        &self,
        len: usize,
        work: impl FnOnce(&[u8]) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Some((get, wipe)) = self.entropy else {
            let mut bytes = Zeroizing::new(vec![0; len]);
            getrandom::fill(&mut bytes)
                .map_err(|error| Reason::Randomness.with(error.to_string()))?;
            return work(&bytes);
        };
        let mut bytes = ptr::null_mut();
        // SAFETY: OpenSSL gives as many bytes as it returns, and they are ours until it wipes them.
        unsafe {
            let given = get(self.handle, &raw mut bytes, 8 * len as c_int, len, len);
            let result = match given == len {
                true => work(slice::from_raw_parts(bytes, len)),
                false => Err(Reason::Randomness.with(format!(
                    "OpenSSL's seed source gave {given} bytes; expected {len}"
                ))),
            };
            if given != 0 {
                wipe(self.handle, bytes, given);
            }
            result
        }
    }

    /// Adds a line to the file that the setting `trace` names.
    pub fn trace(&self, set: &Set, operation: &str) {
        if let Some(mut file) = self.trace.as_ref() {
            // A full disk must not stop a server.
            let _ =
                file.write_all(format!("{} {operation}\n", set.name.to_string_lossy()).as_bytes());
        }
    }

    /// Teaches an older OpenSSL the set's OID. Without it, only certificates and key files fail.
    pub fn name_object(&self, set: &Set, file: &FileFormat) {
        let oid = file.oid.as_ptr();
        // SAFETY: these are strings.
        unsafe {
            (self.add_object)(
                self.handle,
                oid,
                file.short_name.as_ptr(),
                set.name.as_ptr(),
            );
            if set.kind == Kind::Signature {
                (self.add_signature)(self.handle, oid, c"".as_ptr(), oid);
            }
        }
    }

    pub fn stream(&self, bio: Bio) -> Stream<'_> {
        Stream(self, bio)
    }
}

/// A stream that OpenSSL has given to the current call.
pub struct Stream<'a>(&'a Host, Bio);

impl io::Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        // SAFETY: the stream is open, and the buffer has that length.
        let is_read =
            unsafe { (self.0.read)(self.1, buffer.as_mut_ptr(), buffer.len(), &raw mut len) };
        Ok(if is_read == 1 { len } else { 0 })
    }
}

impl io::Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut len = 0;
        // SAFETY: the stream is open, and the bytes have that length.
        let is_written =
            unsafe { (self.0.write)(self.1, bytes.as_ptr(), bytes.len(), &raw mut len) };
        Ok(if is_written == 1 { len } else { 0 })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_panic_or_an_error_becomes_one_entry_of_the_queue() {
    thread_local!(static QUEUE: std::cell::RefCell<Vec<(u32, CString)>> = Default::default());
    extern "C" fn ignore() {}
    unsafe extern "C" fn get_params(_: Handle, settings: crate::params::Requests) -> c_int {
        settings
            .static_text(c"openssl-version", c"3.10.0")
            .is_ok()
            .into()
    }
    unsafe extern "C" fn set_error(_: Handle, reason: u32, format: Text, _: *mut c_void) {
        // SAFETY: `report` gives a string.
        let format = unsafe { CStr::from_ptr(format) };
        QUEUE.with_borrow_mut(|queue| queue.push((reason, format.into())));
    }
    extern "C" fn new_error(_: Handle) {}
    extern "C" fn place(_: Handle, _: Text, _: c_int, _: Text) {}
    let upcalls = dispatch! {
        2 => get_params, 5 => new_error, 6 => place, 7 => set_error,
        11 => ignore, 12 => ignore, 42 => ignore, 43 => ignore,
    };
    // SAFETY: the functions that are called have their types, and none reads the handle.
    let host = unsafe { Host::new(mem::zeroed(), upcalls.as_ptr()) }.unwrap();
    assert_eq!(host.version, [3, 10]);
    assert_eq!(host.status(|| panic!("on purpose")), 0);
    assert_eq!(host.status(|| Err(Reason::Key.with("100%s"))), 0);
    let expected = [
        (6, c"quincunx has a bug: it panicked".into()),
        (2, c"100%%s".into()),
    ];
    assert_eq!(QUEUE.take(), expected);

    // This host supplies no randomness, so it is the system's.
    let draw = || {
        host.guard(|| host.with_randomness(32, |bytes| Ok(bytes.to_vec())))
            .unwrap()
    };
    assert_ne!(draw(), draw());
}
