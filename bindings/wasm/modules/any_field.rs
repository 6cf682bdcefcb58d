//! The module of every field that has none of its own. It also checks the curves that callers define.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::engine::Engine;

binary_curves_wasm::export_field!(on Engine::any_field);

export! {
    definition::encode_curve();
    definition::complete_curve();
    definition::check_curve();
}
