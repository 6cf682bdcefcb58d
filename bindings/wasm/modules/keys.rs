//! The module that reads and writes key files. It has no arithmetic: each curve's own module checks the keys.
#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export_on_files!(key_files);
