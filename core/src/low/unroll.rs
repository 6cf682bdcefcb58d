/// `for i in 0..count`, always unrolled, so that indices and shifts become constants in the kernels.
#[cfg_attr(feature = "internals", macro_export, doc(hidden))]
macro_rules! unroll {
    ($i:ident < $count:expr => $body:expr) => { unroll!(@ $i, $count, $body, 0 1 2 3 4 5 6 7 8 9) };
    (@ $i:ident, $count:expr, $body:expr, $($index:literal)*) => {{
        const { assert!($count <= 10) };
        $(if const { $index < $count } {
            // The call hides the index from lints, which would flag the steps that are never taken.
            let $i: usize = core::convert::identity($index);
            $body;
        })*
    }};
}
