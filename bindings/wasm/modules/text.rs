//! The module that turns text into UTF-8 and back.
#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export!(binary_curves_wasm::serve: text);
