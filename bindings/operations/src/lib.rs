//! The one byte interface of every JavaScript host: WebAssembly modules, their workers, and the native add-on.
//!
//! There is no mathematics here: an operation calls core on its fields and writes the result. `interface.rs` lists
//! the operations, `options.rs` their options and `failures.rs` their errors. `call.rs` has the calling convention.
#![no_std]
// An operation's parameters are its fields and its options.
#![allow(clippy::too_many_arguments)]

extern crate alloc;

mod call;
mod interface;
mod recent;
mod tables;

pub mod failures;
pub mod options;

pub mod agreement;
pub mod definition;
pub mod digests;
pub mod dstu4145;
#[cfg(feature = "encrypted-keys")]
pub mod key_encryption;
pub mod key_files;
#[cfg(feature = "lab")]
pub mod lab;
pub mod parallel;
pub mod points;
pub mod prepared;
pub mod scalars;
pub mod signatures;
pub mod text;

pub use call::{BUFFER_BYTES, Call, FILE_BUFFER_BYTES, Failure, Result, serve};
pub use recent::{Curves, OnCurve, Recent};
