//! The one byte interface of every JavaScript host: WebAssembly modules, their workers, and native add-ons.
//!
//! There is no mathematics here: an operation reads its fields, calls core and writes the result. It keeps
//! no state of its own. Start at `call.rs` for the calling convention.
#![no_std]

extern crate alloc;

mod call;
mod recent;

pub mod agreement;
pub mod definition;
pub mod digests;
pub mod dstu4145;
#[cfg(feature = "encrypted-keys")]
pub mod key_encryption;
pub mod key_files;
pub mod points;
pub mod prepared;
pub mod scalars;
pub mod signatures;

pub use call::{BUFFER_BYTES, Call, Failure, Result, choose, serve};
pub use recent::{Curves, OnCurve, Recent};

/// Calls a macro with any leading tokens, and then every operation on a curve, as `module::name(options);`.
///
/// Each is a `fn(&mut Call, &Curve, options: u32…) -> Result`. The host finds the curve from the call's first
/// field, by [`Curves::find`].
#[macro_export]
macro_rules! curve_operations {
    ($($callback:ident)::+ ! { $($leading:tt)* }) => {
        $($callback)::+! {
            $($leading)*
            agreement::prepare_curve();
            agreement::generate_key(format);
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

            prepared::prepare_public_key();
            prepared::compute_secret_prepared(cofactor);
            prepared::verify_prepared(format, low_s);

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

/// The same for the operations that DSTU 4145 adds.
#[macro_export]
macro_rules! dstu4145_operations {
    ($($callback:ident)::+ ! { $($leading:tt)* }) => {
        $($callback)::+! {
            $($leading)*
            dstu4145::dstu_generate_key();
            dstu4145::dstu_public_key();
            dstu4145::dstu_compress();
            dstu4145::dstu_decompress();
            dstu4145::dstu_sign(hash);
            dstu4145::dstu_verify(hash);
            dstu4145::dstu_verify_certificate();
        }
    };
}
