//! Keys on binary curves in files. The `formats` crate lists a file's entries, and picks among them.
//!
//! `curve`, `contents` and `ecdsa` use no back end, so that one small WebAssembly module serves every field.
//! `typed` and `encrypted` add the arithmetic.

pub mod contents;
pub mod curve;
pub mod ecdsa;
#[cfg(feature = "encrypted-keys")]
pub mod encrypted;
pub mod typed;
