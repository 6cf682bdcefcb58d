//! Constant-time ECDH and ECDSA on elliptic curves over binary fields.
//!
//! ```
//! use binary_curves::{Curve, Hash, PointFormat, PublicKey, SecretKey};
//!
//! let curve = Curve::by_name("sect283k1")?;
//! // Real keys come from `SecretKey::random(curve, &mut rng)`.
//! let alice = SecretKey::from_bytes(curve, &[0x17; 35])?;
//! let bob = SecretKey::from_bytes(curve, &[0x2a; 35])?;
//!
//! let sent = bob.public_key().to_bytes(PointFormat::Compressed);
//! let secret = alice.diffie_hellman(&PublicKey::from_bytes(curve, &sent)?)?;
//! assert_eq!(secret.as_bytes(), bob.diffie_hellman(&alice.public_key())?.as_bytes());
//!
//! let signature = alice.sign(Hash::Sha256, b"message");
//! alice.public_key().verify(Hash::Sha256, b"message", &signature)?;
//! # Ok::<(), binary_curves::Error>(())
//! ```
//!
//! The crate is `no_std`, and needs an allocator for its tables. It finds PCLMULQDQ, VPCLMULQDQ or PMULL
//! at run time, with no compiler flags. Finding PMULL on Windows or a BSD takes the `std` feature.
#![no_std]
#![deny(unsafe_code)]
// Without the feature, the parts that only the bindings and benchmarks reach are unused.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

/// A method that is public only with the `internals` feature.
macro_rules! internal {
    ($(#[$attribute:meta])* fn $($method:tt)*) => {
        #[cfg(feature = "internals")]
        #[doc(hidden)]
        $(#[$attribute])* pub fn $($method)*
        #[cfg(not(feature = "internals"))]
        $(#[$attribute])* pub(crate) fn $($method)*
    };
}

#[macro_use]
mod unroll;
include!("field/tuned_polynomials.rs");

mod api;
mod backend;
mod bytes;
mod curve;
mod ecdh;
mod ecdsa;
mod engine;
mod error;
mod field;
#[cfg(feature = "std")]
mod helper_thread;
#[cfg(feature = "key-files")]
mod keyfile;
#[cfg(feature = "lab")]
mod lab;
mod lazy;
mod multiply;
mod scalar;
mod secret;
mod split;
mod words;

pub use api::{Curve, CurveDefinition, Point, PublicKey, Scalar, SecretKey};
pub use bytes::Bytes;
pub use curve::PointFormat;
pub use ecdh::{SharedSecret, diffie_hellman_batch};
pub use ecdsa::{Hash, Hasher, Signature};
pub use error::Error;
#[cfg(feature = "std")]
pub use helper_thread::HelperThread;
#[cfg(feature = "key-files")]
pub use keyfile::KeyFile;
pub use rand_core;

/// The layers below the typed keys, for this repository's bindings, benchmarks and tests. Any release may change them.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident)*) => {$(pub mod $module { pub use crate::$module::*; })*};
    }
    expose!(backend curve engine field multiply scalar split);
    #[cfg(feature = "key-files")]
    expose!(keyfile);
    #[cfg(feature = "lab")]
    expose!(lab);

    pub use crate::curve::{Parameters, check_parameters};
    pub use crate::engine::{engines, tuned_module_of};
    pub use crate::secret::wiping_small_stack;
    pub use crate::words::Words;
}
