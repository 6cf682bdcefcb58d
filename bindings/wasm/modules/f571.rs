#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export_field!(tuned F571);
