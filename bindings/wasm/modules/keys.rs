//! The module that reads and writes key files. It has no arithmetic: each curve's own module checks the keys.
#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export!(binary_curves_wasm::serve: key_files);
