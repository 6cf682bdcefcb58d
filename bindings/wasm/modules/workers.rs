//! The module with what only a pool asks for, on every field: batches, and the halves of a split.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::engine::Engine;
use binary_curves_wasm::operations::{Call, OnCurve, Result};

fn on_curve(length: usize, operation: &dyn Fn(&mut Call, &mut OnCurve) -> Result) -> i32 {
    binary_curves_wasm::serve_on_curve(length, Engine::for_workers, operation)
}

binary_curves_wasm::export!(on_curve: parallel);
