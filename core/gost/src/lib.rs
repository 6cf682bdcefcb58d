//! The block cipher GOST 28147 (RFC 5830) and the hash GOST 34.311 (RFC 5831), as Ukraine uses them.
//!
//! **Both index tables by their input**, so their time depends on it. They are our own because the `gost94` crate
//! takes ten times as long, and `magma` cannot take an S-box from a file.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod cipher;
mod hash;

pub use cipher::{DKE_1, Gost28147, SBox};
pub use digest;
pub use hash::{Gost34311, Gost34311Core};
