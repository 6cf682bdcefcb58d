//! The module with the hashes of `binary-curves/node`.
#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export!(binary_curves_wasm::serve: node_digests);
