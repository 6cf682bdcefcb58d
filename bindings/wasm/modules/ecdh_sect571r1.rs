#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export_ecdh!("sect571r1" on F571);
