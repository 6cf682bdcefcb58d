//! The module of the fields that have no kernel. It also checks the curves that callers define.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::engine::Engine;

binary_curves_wasm::export_curves!(on Engine::any_field);
binary_curves_wasm::export!(binary_curves_wasm::serve: definition);
