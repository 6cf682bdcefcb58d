//! Ukraine's signatures, DSTU 4145-2002, in a polynomial basis.
//!
//! ```
//! use binary_curves::dstu4145::{self, Hash, PublicKey, SecretKey};
//!
//! let curve = dstu4145::curve_by_name("dstu257")?;
//! let key = SecretKey::from_bytes(curve, &[0x17; 32])?;
//! let signature = key.sign(Hash::Gost34311, b"message");
//!
//! let sent = key.public_key().to_compressed()?;
//! PublicKey::from_compressed(curve, &sent)?.verify(Hash::Gost34311, b"message", &signature)?;
//! # Ok::<(), binary_curves::Error>(())
//! ```
//!
//! The keys are types of their own, as the public key of d is −d·G here, and +d·G in ECDSA.

mod compression;
mod domain;
mod file;
mod hash;
mod keys;
mod signature;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use super::compression::with_compressed_generator;
    pub use super::domain::*;
}

pub use file::KeyFile;
pub use hash::{Hash, Hasher};
pub use keys::{PublicKey, SecretKey};
pub use signature::Signature;

use crate::api::Curve;
use crate::engine::Engine;
use crate::error::Error;
use crate::low::{Bytes, Integer, Kind, Words};
use crate::params::dstu4145::DSTU_CURVES;

static CURVES: [Curve; DSTU_CURVES.len()] = Curve::all_of(&DSTU_CURVES, Engine::fastest);

/// The standard's ten curves, from `dstu163` to `dstu431`.
pub fn curves() -> &'static [Curve] {
    &CURVES
}

/// Finds `dstu257`, in any letter case, or `1.2.804.2.1.1.1.1.3.1.1.2.6`.
pub fn curve_by_name(name: &str) -> Result<&'static Curve, Error> {
    let is_named = |it: &&Curve| it.name().eq_ignore_ascii_case(name) || it.aliases() == [name];
    CURVES.iter().find(is_named).ok_or(Error::UnknownCurve)
}

/// The dotted OID of one of [`curves`]. [`Curve::oid`] gives only those that an ECDSA key file can state.
pub fn oid_of(curve: &Curve) -> Option<&'static str> {
    CURVES.iter().find(|&known| known == curve).map(|known| known.aliases()[0])
}

/// Bytes that do not fit are dropped.
fn from_le_bytes<K: Kind>(bytes: &[u8]) -> Words<K> {
    let mut reversed = [0; Integer::BYTES];
    reversed.iter_mut().rev().zip(bytes).for_each(|(to, from)| *to = *from);
    Words::from_be_bytes(&reversed)
}

fn push_le_bytes<K: Kind>(bytes: &mut Bytes, value: &Words<K>, width: usize) {
    let reversed: Words<K> = from_le_bytes(&value.to_be_bytes()[Integer::BYTES - width..]);
    bytes.push_number(&reversed, width);
}
