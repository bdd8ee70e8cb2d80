//! Tests for both degrees.

/// Compiles the items once for each size, with its module as `falcon` and its parameters as `P`.
macro_rules! for_each_size {
    ($($item:item)*) => {
        mod falcon_512 {
            use {super::*, quincunx::falcon_512 as falcon, reference::falcon::FALCON_512 as P};
            $($item)*
        }
        mod falcon_1024 {
            use {super::*, quincunx::falcon_1024 as falcon, reference::falcon::FALCON_1024 as P};
            $($item)*
        }
    };
}
