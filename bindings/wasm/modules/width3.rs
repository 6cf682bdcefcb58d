#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::engine::Engine;

binary_curves_wasm::export_curves!(on Engine::of_width::<3>);
