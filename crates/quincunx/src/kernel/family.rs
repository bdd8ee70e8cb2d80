//! The table through which a scheme reaches one family of kernels.

/// Compiles a function for one back end's instruction set. `cpu.rs` detects the same features.
#[cfg(has_vectors)]
macro_rules! compiled_for {
    // The whole build has NEON.
    (neon, $function:item) => {
        $function
    };
    (avx2, $function:item) => {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        $function
    };
    (avx512, $function:item) => {
        #[target_feature(
            enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl"
        )]
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512ifma,avx512vpopcntdq,avx512bitalg")]
        $function
    };
}

/// Declares a family's `Kernels`, with one method per signature.
///
/// A method `f` runs `portable::f`, or `vector::f::<V>` inlined into an entry point that is
/// compiled for `V`'s instruction set. Two endings name one body for every back end instead:
///
/// - `= module`: `module::f` is plain loops, which the compiler vectorises for each.
/// - `= module<T>`: `module::f` is generic, and takes `T` on `portable` and `V` elsewhere.
///
/// The `sve` table is NEON's. An optional first item, `sve { f, g }`, replaces those entries by
/// `sve::f` and `sve::g`.
///
/// A kernel that takes an `f64` must be called in the standard [mode](super::mode), and so must all of
/// a family that starts with `#![doubles]`.
macro_rules! family {
    ($(#![$doubles:ident])? $(sve { $($scalable:ident),* $(,)? })?
     $($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),* $(,)?) $(-> $result:ty)?
       $(= $shared:ident $(<$scalar:ty>)?)?;)*) => {
        /// One back end's kernels. Holding a table proves that the CPU runs it.
        pub struct Kernels {
            $($name: unsafe fn($($type),*) $(-> $result)?,)*
        }

        impl Kernels {
            #[cfg(has_neon)]
            const NEON: Self = Self { $($name: on_neon::$name,)* };

            const HAS_DOUBLES: bool = false $(|| family!(@$doubles))?;

            /// The table of the back end in use.
            #[inline]
            pub fn selected() -> &'static Self {
                Self::of($crate::kernel::cpu::Backend::selected())
            }

            /// The table of `backend`.
            #[inline]
            pub fn of(backend: $crate::kernel::cpu::Backend) -> &'static Self {
                use $crate::kernel::cpu::Isa;
                match backend.isa() {
                    Isa::Portable => &Self { $($name: family!(@portable $name $($shared $($scalar)?)?),)* },
                    #[cfg(has_sse)]
                    Isa::Avx2 => &Self { $($name: on_avx2::$name,)* },
                    #[cfg(has_sse)]
                    Isa::Avx512 => &Self { $($name: on_avx512::$name,)* },
                    #[cfg(has_neon)]
                    Isa::Neon => &Self::NEON,
                    #[cfg(has_neon)]
                    #[allow(clippy::needless_update)]
                    Isa::Sve => &Self { $($($scalable: sve::$scalable,)*)? ..Self::NEON },
                }
            }

            $(
                $(#[$doc])*
                #[inline]
                pub fn $name(&self, $($arg: $type),*) $(-> $result)? {
                    if const { Self::HAS_DOUBLES || $crate::kernel::family::names_f64(stringify!($($type)*)) } {
                        $crate::kernel::mode::check();
                    }
                    // SAFETY: an entry point needs only its CPU features, and tables are handed
                    // out against a `Backend`, which exists only once they have been detected.
                    unsafe { (self.$name)($($arg),*) }
                }
            )*
        }

        #[cfg(has_sse)]
        family!(@entries on_avx2, avx2, Avx2, $([$($shared $($scalar)?)?] fn $name($($arg: $type),*) $(-> $result)?;)*);
        #[cfg(has_sse)]
        family!(@entries on_avx512, avx512, Avx512, $([$($shared $($scalar)?)?] fn $name($($arg: $type),*) $(-> $result)?;)*);
        #[cfg(has_neon)]
        family!(@entries on_neon, neon, Neon, $([$($shared $($scalar)?)?] fn $name($($arg: $type),*) $(-> $result)?;)*);
    };
    (@doubles) => { true };
    (@portable $name:ident) => { portable::$name };
    (@portable $name:ident $shared:ident $($scalar:ty)?) => { $shared::$name $(::<$scalar>)? };
    (@vector $name:ident $vector:ident []) => { vector::$name::<$crate::kernel::simd::$vector> };
    (@vector $name:ident $vector:ident [$shared:ident]) => { $shared::$name };
    (@vector $name:ident $vector:ident [$shared:ident $scalar:ty]) => {
        $shared::$name::<$crate::kernel::simd::$vector>
    };
    (@entries $module:ident, $isa:ident, $vector:ident,
     $($body:tt fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        mod $module {
            use super::*;
            $(compiled_for!($isa, pub fn $name($($arg: $type),*) $(-> $result)? {
                family!(@vector $name $vector $body)($($arg),*)
            });)*
        }
    };
}

/// `for $index in 0..$count`, unrolled for certain, so that arrays of vectors stay in registers.
///
/// Debug builds keep the loop: there every inlined copy would get stack slots of its own.
macro_rules! unroll {
    ($index:ident in 2 $body:block) => { unroll!(@ $index, 2, [0 1] $body) };
    ($index:ident in 3 $body:block) => { unroll!(@ $index, 3, [0 1 2] $body) };
    ($index:ident in 4 $body:block) => { unroll!(@ $index, 4, [0 1 2 3] $body) };
    ($index:ident in 5 $body:block) => { unroll!(@ $index, 5, [0 1 2 3 4] $body) };
    ($index:ident in 6 $body:block) => { unroll!(@ $index, 6, [0 1 2 3 4 5] $body) };
    ($index:ident in 8 $body:block) => { unroll!(@ $index, 8, [0 1 2 3 4 5 6 7] $body) };
    ($index:ident in 10 $body:block) => { unroll!(@ $index, 10, [0 1 2 3 4 5 6 7 8 9] $body) };
    (@ $index:ident, $count:literal, [$($value:literal)*] $body:block) => {{
        #[cfg(debug_assertions)]
        #[allow(clippy::needless_range_loop)]
        for $index in 0..$count as usize $body
        #[cfg(not(debug_assertions))]
        { $({ let $index: usize = $value; $body })* }
    }};
}

/// `for $index in 0..$count`, unrolled, for a constant `$count` of at most 32.
#[cfg(has_vectors)]
macro_rules! each_index {
    ($index:ident in $count:expr => $body:block) => {
        unroll!(high in 4 {
            unroll!(low in 8 {
                let $index = 8 * high + low;
                if $index < $count $body
            });
        })
    };
}

/// An array whose element `$index` is `$value`, for constants: `array::from_fn` is not `const`.
macro_rules! table {
    ($index:ident => $value:expr) => {{
        let mut table = [{
            let $index: usize = 0;
            $value
        }; _];
        let mut $index = 1;
        while $index < $crate::kernel::family::length(&table) {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

/// `array.len()`, for an array whose length is still being inferred.
pub const fn length<T, const N: usize>(_: &[T; N]) -> usize {
    N
}

pub const fn names_f64(types: &str) -> bool {
    let mut rest = types.as_bytes();
    while let [_, later @ ..] = rest {
        if let [b'f', b'6', b'4', ..] = rest {
            return true;
        }
        rest = later;
    }
    false
}
