//! What the npm package's WebAssembly modules share. Each file in `modules/` links one of them.
//!
//! There is no mathematics here: an operation reads its fields, calls core and writes the result.
//! Start at `call.rs` for the calling convention.
#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

mod call;
mod curves;
mod runtime;

pub mod agreement;
pub mod definition;
pub mod points;
pub mod scalars;
pub mod signatures;

pub use call::{Call, Failure, Result, choose, serve};
pub use curves::{Curves, serve_on_curve};
pub use runtime::Global;

/// Makes the module of a field: every operation of a curve, on the code of that engine alone.
#[macro_export]
macro_rules! export_field {
    ($engine:ident) => {
        use $crate::{agreement, points, scalars, signatures};

        $crate::export! {
            signatures::digest(hash, is_first, is_last);
        }
        $crate::export! {
            on ::binary_curves::internals::engines::$engine;

            agreement::prepare_curve();
            agreement::public_key(format);
            agreement::convert_public_key(format);
            agreement::compute_secret(cofactor);
            agreement::compute_secrets(cofactor);
            agreement::split_prepare(cofactor);
            agreement::split_run();
            agreement::split_combine();

            signatures::sign(hash, format, low_s);
            signatures::verify(format, low_s);
            signatures::convert_signature(from, to);

            points::point_base();
            points::point_from_bytes();
            points::point_to_bytes(format);
            points::point_add();
            points::point_negate();
            points::point_multiply();
            points::point_multiply_base();
            points::point_equals();

            scalars::scalar_reduce();
            scalars::scalar_add();
            scalars::scalar_multiply();
            scalars::scalar_negate();
            scalars::scalar_invert();
        }
    };
}
