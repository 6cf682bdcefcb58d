//! The module of every field that has none of its own. It also checks the curves that callers define.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::engine::Engine;

binary_curves_wasm::export_field!(on Engine::any_field);
binary_curves_wasm::export!(binary_curves_wasm::serve: definition);
