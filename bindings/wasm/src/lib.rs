//! What the npm package's WebAssembly modules share. Each file in `modules/` links one of them, from the
//! operations of `bindings/operations`.
#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

pub mod ecdh;
pub mod exports;
mod runtime;

pub use binary_curves_operations as operations;
pub use exports::{serve, serve_on_curve};
pub use runtime::Global;
