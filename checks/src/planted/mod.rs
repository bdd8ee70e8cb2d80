//! Code that leaks on purpose, and code that only seems to: a check must tell them apart.

#[cfg(target_arch = "aarch64")]
mod aarch64_leaks;
mod leaks;
mod look_alikes;
#[cfg(target_arch = "x86_64")]
mod x86_64_leaks;

#[cfg(target_arch = "aarch64")]
use std::arch::is_aarch64_feature_detected as cpu_has;
#[cfg(target_arch = "x86_64")]
use std::arch::is_x86_feature_detected as cpu_has;

use crate::check::Method::{self, Divisions, Memcheck, Residue, Trace};
use crate::residue::copies;
use crate::subjects::{Secrets, Subject};

pub use look_alikes::all as look_alikes;

pub struct PlantedLeak {
    /// Named after the function that leaks.
    pub subject: Subject,
    pub caught_by: &'static [Method],
    /// What a report must mention, if it is to have caught this leak and not another.
    pub place: &'static str,
    pub runs_here: bool,
}

macro_rules! plant {
    ($function:ident, $($method:ident)and+ $(, in $place:literal)? $(, needs $feature:tt)?) => {
        PlantedLeak {
            subject: Subject::new(stringify!($function), |probe| {
                let secret = probe.secret();
                // SAFETY: a leak is run only if `runs_here` says that the CPU has what it needs.
                #[allow(unused_unsafe)]
                probe.observe(|| unsafe { leaks::$function(&secret) });
            }),
            caught_by: &[$($method),+],
            place: [$($place,)? concat!("leaks::", stringify!($function))][0],
            runs_here: true $(&& cpu_has!($feature))?,
        }
    };
}

/// The same for the search for named secrets.
macro_rules! plant_copy {
    ($function:ident, in $place:literal) => {
        PlantedLeak {
            subject: Subject::new(concat!("named_", stringify!($function)), |probe| {
                let secret = probe.secret();
                copies::name(&secret, &[]);
                // SAFETY: these leaks need no feature of the CPU.
                #[allow(unused_unsafe)]
                probe.observe(|| unsafe { leaks::$function(&secret) });
            })
            .with(Secrets::Named),
            caught_by: &[Residue],
            place: $place,
            runs_here: true,
        }
    };
}

pub fn leaks() -> Vec<PlantedLeak> {
    let mut leaks = vec![
        plant!(branch, Memcheck and Trace),
        plant!(early_exit_comparison, Memcheck and Trace),
        plant!(table_load, Memcheck and Trace),
        plant!(table_store, Memcheck and Trace),
        plant!(prefetch, Trace),
        plant!(dividend, Trace and Divisions),
        plant!(wide_remainder, Divisions),
        plant!(division_in_table, Divisions),
        plant!(bytes_on_stack, Residue, in "stack"),
        plant!(noise_below_wipe, Residue, in "stack"),
        plant!(freed_block, Residue, in "heap"),
        plant!(freed_copy_of_result, Residue, in "heap"),
        plant!(stack_copy_of_boxed_result, Residue, in "stack"),
        plant!(bytes_in_register, Residue, in "registers"),
        plant!(subnormal_product, Residue, in "subnormal"),
        plant_copy!(bytes_on_stack, in "stack"),
        plant_copy!(freed_block, in "heap"),
        plant_copy!(bytes_in_register, in "registers"),
    ];
    leaks.extend(leaks_of_this_architecture());
    leaks
}

#[cfg(target_arch = "x86_64")]
fn leaks_of_this_architecture() -> Vec<PlantedLeak> {
    vec![
        plant!(copy_length, Memcheck and Trace),
        plant!(gather, Memcheck and Trace, needs "avx2"),
        plant!(masked_load, Trace, needs "avx2"),
        plant!(wide_gather, Trace, needs "avx512f"),
        plant!(wide_scatter, Trace, needs "avx512f"),
        plant!(opmask_store, Trace, needs "avx512f"),
        plant!(divisor_in_memory, Trace and Divisions),
        plant!(bytes_in_upper_register, Residue, in "registers", needs "avx512f"),
    ]
}

#[cfg(target_arch = "aarch64")]
fn leaks_of_this_architecture() -> Vec<PlantedLeak> {
    vec![
        plant!(indexed_prefetch, Trace),
        plant!(zeroed_line, Trace),
        plant!(vector_load, Memcheck and Trace),
        plant!(divisor, Trace and Divisions),
        plant!(gather, Trace, needs "sve"),
        plant!(scatter, Trace, needs "sve"),
        plant!(predicated_load, Trace, needs "sve"),
        plant!(predicated_store, Trace, needs "sve"),
        plant!(interleaved_load, Trace, needs "sve"),
        plant!(interleaved_store, Trace, needs "sve"),
        plant!(replicated_load, Trace, needs "sve"),
        plant!(whole_vector_load, Trace, needs "sve"),
        plant!(vector_division, Divisions, needs "sve"),
        plant!(bytes_in_upper_register, Residue, in "registers", needs "sve"),
    ]
}
