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
//! On a target with no vector registers, such as `x86_64-unknown-none`, it runs on integers, and the hash crates
//! need `--cfg sha1_backend="soft" --cfg sha2_backend="soft"`.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `key-files`, a default | SEC 1, PKCS#8, SPKI and X.509 files, as PEM or DER |
//! | `rust-crypto`, a default | `Signer`, `Verifier`, `Keypair`, `EncodePrivateKey` and `EncodePublicKey` on the keys |
//! | `encrypted-keys` | Key files under a passphrase, PKCS#12, JKS and Ukraine's containers |
//! | `dstu4145` | Ukraine's signatures, with their hashes and key files |
//! | `std` | `HelperThread` |
//!
//! # Secrets
//!
//! Secret types wipe themselves when dropped, and each function overwrites the stack that it used, on every
//! target. Moving a key leaves its bytes where it was: the crate wipes its own frames, not yours.
//!
//! # WebAssembly
//!
//! Build with `-C target-feature=+simd128` for the fast kernels.
#![no_std]
#![deny(unsafe_code)]
// Points and parameters are `Copy`, but hundreds of bytes long.
#![allow(clippy::wrong_self_convention)]
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
#![cfg_attr(docsrs, feature(doc_cfg))]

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

// What every layer shares.
mod error;
mod measured;
mod secret;

// The layers, from the bottom. Each imports only from those before it: tests/suite/layers.rs checks that.
#[macro_use]
mod low;

mod backend;

mod field;

mod params;

mod scalar;

mod curve;

mod multiply;

mod group;

mod engine;

mod api;

#[cfg(feature = "std")]
pub use api::HelperThread;
#[cfg(feature = "dstu4145")]
pub use api::dstu4145;
#[cfg(feature = "encrypted-keys")]
pub use api::keyfile::encrypted::decrypt_entries;
#[cfg(feature = "key-files")]
pub use api::keyfile::typed::{KeyFile, read_entries};
pub use api::{
    Curve, Hash, Hasher, Point, PreparedPublicKey, PublicKey, Scalar, SecretKey, SharedSecret,
    Signature, diffie_hellman_batch, split,
};
pub use curve::PointFormat;
pub use error::Error;
#[cfg(feature = "key-files")]
pub use formats::entry::{Entry, EntryType};
pub use low::Bytes;
pub use params::CurveDefinition;
pub use rand_core;
#[cfg(feature = "rust-crypto")]
pub use {pkcs8, signature, spki};

/// The layers below the typed keys, for this repository's bindings, benchmarks and tests. Any release may change them.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident)*) => {$(pub mod $module { pub use crate::$module::*; })*};
    }
    expose!(low backend field params scalar curve multiply group engine);

    pub use crate::group::check_parameters;
    pub use crate::low::{Coordinate, Integer, Words};
    pub use crate::params::Parameters;
    pub use crate::secret::{wiping_large_stack, wiping_small_stack};
    pub use crate::split;
    #[cfg(feature = "key-files")]
    pub use {crate::api::keyfile, formats};
}
