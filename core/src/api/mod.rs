//! What users hold and call: curves, keys, points and scalars; ECDH, ECDSA, key files and the split.

mod curve;
#[cfg(feature = "dstu4145")]
pub mod dstu4145;
mod ecdh;
mod ecdsa;
#[cfg(feature = "std")]
mod helper_thread;
#[cfg(feature = "key-files")]
pub mod keyfile;
mod keys;
mod operators;
mod point;
mod prepared;
#[cfg(feature = "rust-crypto")]
mod rust_crypto;
mod scalar;
pub mod split;

pub use curve::Curve;
pub use ecdh::{SharedSecret, diffie_hellman_batch};
pub use ecdsa::{Hash, Hasher, Signature};
#[cfg(feature = "std")]
pub use helper_thread::HelperThread;
pub use keys::{PublicKey, SecretKey};
pub use point::Point;
pub use prepared::PreparedPublicKey;
pub use scalar::Scalar;
