//! Key files: SEC 1, PKCS#8, SPKI, X.509 and PKCS#7, as PEM, DER or BER.
//!
//! Reading goes from `text` (to bytes) through `structures` and `certificate` (to keys of any algorithm) to `contents`
//! and `domain` (to the file's one key, and its curve). Those, `write` and `encryption` use no back end, so that one
//! small WebAssembly module serves every field; `typed` adds the arithmetic.
//!
//! The padding inside a parsed structure copies whatever was on the stack to the heap. So each step that computes on
//! secrets (base64, a cipher, a MAC) wipes its stack before the parsing goes on.

pub(super) mod asn1;
pub(super) mod ber;
mod certificate;
mod characters;
mod contents;
mod diagnosis;
pub(super) mod domain;
#[cfg(feature = "encrypted-keys")]
pub mod encryption;
pub(super) mod structures;
pub(super) mod text;
mod typed;
mod write;

pub use certificate::Certificate;
pub use contents::Contents;
pub use domain::StatedCurve;
pub use typed::KeyFile;
pub use write::{Document, Encoder};
