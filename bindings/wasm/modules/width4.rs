#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export_curves!(on binary_curves_wasm::of_width::<4>);
