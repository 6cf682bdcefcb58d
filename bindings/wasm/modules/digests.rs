//! The module with the hashes of `binary-curves/node`.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves_wasm::operations::digests;

binary_curves_wasm::export! {
    digests::absorb(hash, is_last);
}
