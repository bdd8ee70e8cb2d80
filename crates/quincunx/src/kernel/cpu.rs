//! Which back ends this CPU runs, and which one is in use.

#[cfg(all(test, has_neon))]
mod tests;

use crate::Error;

/// The instruction sets that this build has kernels for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Isa {
    Portable,
    #[cfg(has_sse)]
    Avx2,
    #[cfg(has_sse)]
    Avx512,
    #[cfg(has_neon)]
    Neon,
    #[cfg(has_neon)]
    Sve,
}

/// With `std` the CPU is asked. Without it, the build's target features decide.
#[cfg(has_sse)]
macro_rules! has {
    ($($feature:tt),*) => {{
        #[cfg(feature = "std")]
        { $(std::arch::is_x86_feature_detected!($feature))&&* }
        #[cfg(not(feature = "std"))]
        { cfg!(all($(target_feature = $feature),*)) }
    }};
}

#[cfg(has_neon)]
macro_rules! has {
    ($feature:tt) => {{
        #[cfg(feature = "std")]
        {
            std::arch::is_aarch64_feature_detected!($feature)
        }
        #[cfg(not(feature = "std"))]
        {
            cfg!(target_feature = $feature)
        }
    }};
}

/// Whether the CPU has 256-bit registers, whichever back end is in use.
#[cfg(has_sse)]
pub(super) fn has_wide_registers() -> bool {
    has!("avx")
}

/// Whether the CPU has vector registers 16 to 31, whichever back end is in use.
#[cfg(has_sse)]
pub(super) fn has_upper_registers() -> bool {
    has!("avx512vl")
}

/// Whether the CPU has AVX-512 on 256-bit registers, but too little of the rest for `avx512`:
/// Skylake's servers, up to Cooper Lake. Elsewhere, `avx2` on request stays within AVX2.
#[cfg(has_sse)]
#[inline]
pub(super) fn has_early_avx512() -> bool {
    has!("avx512vl", "avx512f") && !has!("avx512vbmi2")
}

/// Whether the CPU has AES instructions, which no back end requires.
#[cfg(has_vectors)]
pub(super) fn has_aes() -> bool {
    has!("aes")
}

/// Whether the CPU has VAES, which no back end requires.
#[cfg(has_sse)]
pub(super) fn has_vector_aes() -> bool {
    has!("vaes")
}

/// Whether the CPU has the SHA instructions, which no back end requires.
#[cfg(has_sse)]
pub(super) fn has_sha() -> bool {
    has!("sha")
}

/// Whether the CPU has the SHA-256 instructions, which no back end requires.
#[cfg(has_neon)]
pub(super) fn has_sha() -> bool {
    has!("sha2")
}

/// Whether the CPU has the SHA3 extension, which no back end requires.
#[cfg(has_neon)]
#[inline]
pub fn has_sha3() -> bool {
    has!("sha3")
}

/// Whether the CPU has `PSTATE.DIT`, which no back end requires.
#[cfg(has_neon)]
#[inline]
pub(super) fn has_dit() -> bool {
    has!("dit")
}

/// The length of the calling thread's scalable vectors, if the CPU has SVE.
#[cfg(any(has_neon, quincunx_internals))]
pub fn sve_bits() -> Option<usize> {
    #[cfg(has_neon)]
    if has!("sve") {
        #[target_feature(enable = "sve")]
        fn vector_bytes() -> usize {
            let bytes;
            // SAFETY: registers only. It is not `pure`, since a thread can change its length.
            unsafe { core::arch::asm!("cntb {}", out(reg) bytes, options(nomem, nostack)) };
            bytes
        }
        // SAFETY: SVE has just been detected.
        return Some(8 * unsafe { vector_bytes() });
    }
    None
}

/// Shorter scalable vectors multiply no more lanes a cycle than the same core's NEON.
#[cfg(has_neon)]
const SVE_PAYS_FROM_BITS: usize = 512;

impl Isa {
    /// Narrowest first.
    const ALL: &[Self] = &[
        Self::Portable,
        #[cfg(has_sse)]
        Self::Avx2,
        #[cfg(has_sse)]
        Self::Avx512,
        #[cfg(has_neon)]
        Self::Neon,
        #[cfg(has_neon)]
        Self::Sve,
    ];

    /// Covers every feature that `compiled_for!` enables.
    #[allow(clippy::nonminimal_bool)] // without `std`, `has!` is a constant
    fn is_detected(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(has_sse)]
            Self::Avx2 => has!("avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"),
            #[cfg(has_sse)]
            Self::Avx512 => {
                Self::Avx2.is_detected()
                    && has!("avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512ifma")
                    && has!(
                        "avx512vbmi",
                        "avx512vbmi2",
                        "avx512vpopcntdq",
                        "avx512bitalg"
                    )
            }
            #[cfg(has_neon)]
            Self::Neon => true,
            #[cfg(has_neon)]
            Self::Sve => has!("sve"),
        }
    }

    /// Whether it beats the one before it, on a CPU that runs both.
    fn pays(self) -> bool {
        #[cfg(has_neon)]
        if self == Self::Sve {
            return sve_bits() >= Some(SVE_PAYS_FROM_BITS);
        }
        true
    }
}

/// A back end that this CPU runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Isa);

impl Backend {
    /// Every back end that this CPU runs, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = Isa::ALL.iter().filter(|isa| isa.is_detected());
        detected.map(|&isa| Self(isa))
    }

    /// The available back ends up to this one, narrowest first.
    pub fn and_narrower(self) -> impl Iterator<Item = Self> {
        Self::available().filter(move |other| other.0 as u8 <= self.0 as u8)
    }

    /// The back end in use: the one that `QUINCUNX_BACKEND` names, or else the fastest.
    #[inline]
    pub fn selected() -> Self {
        Self::requested().unwrap_or_else(|_| Self::fastest())
    }

    /// The back end in use, or the reason why `QUINCUNX_BACKEND` is being ignored.
    #[inline]
    pub fn requested() -> Result<Self, Error> {
        #[cfg(feature = "std")]
        {
            static CHOICE: std::sync::LazyLock<Result<Backend, &str>> =
                std::sync::LazyLock::new(Backend::from_environment);
            CHOICE.map_err(|cause| Error::Backend { cause })
        }
        #[cfg(not(feature = "std"))]
        Ok(Self::fastest())
    }

    /// The name by which `QUINCUNX_BACKEND` selects it.
    pub fn name(self) -> &'static str {
        match self.0 {
            Isa::Portable => "portable",
            #[cfg(has_sse)]
            Isa::Avx2 => "avx2",
            #[cfg(has_sse)]
            Isa::Avx512 => "avx512",
            #[cfg(has_neon)]
            Isa::Neon => "neon",
            #[cfg(has_neon)]
            Isa::Sve => "sve",
        }
    }

    #[inline]
    pub(super) fn isa(self) -> Isa {
        self.0
    }

    fn fastest() -> Self {
        let paying = Self::available().filter(|backend| backend.0.pays());
        paying.last().unwrap_or(Self(Isa::Portable))
    }

    #[cfg(feature = "std")]
    fn from_environment() -> Result<Self, &'static str> {
        let name = std::env::var_os("QUINCUNX_BACKEND").unwrap_or_default();
        if name.is_empty() {
            return Ok(Self::fastest());
        }
        let found = Self::available().find(|backend| name == backend.name());
        found.ok_or(match name.to_str() {
            Some("avx2" | "avx512" | "neon" | "sve") => {
                "names a back end that this CPU or this build cannot run; \
                 unset it to get the fastest, or set it to portable"
            }
            _ => "names no back end; expected portable, avx2, avx512, neon or sve",
        })
    }
}
