//! Key files: SEC 1, PKCS#8, SPKI and X.509, as PEM or DER.
//!
//! Reading goes from `text` (to DER) through `structures` (to keys) to `contents` (to the file's one key).
//! Those and `write` do no field arithmetic, so that they serve every WebAssembly module; `typed` adds it.

mod asn1;
mod contents;
mod domain;
mod structures;
mod text;
mod typed;
mod write;

pub use contents::Contents;
pub use domain::StatedCurve;
pub use typed::KeyFile;
pub use write::{Document, Encoder};
