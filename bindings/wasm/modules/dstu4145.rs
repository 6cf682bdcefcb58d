//! The module of DSTU 4145: its own operations, and those of any curve at the widths of its ten fields.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::Parameters;
use binary_curves::internals::engine::Engine;

fn engine(parameters: &Parameters) -> Engine {
    Engine::of_widths::<2, 4>(parameters).unwrap_or_else(|| Engine::any_field(parameters))
}

binary_curves_wasm::export_curves!(on engine: dstu4145);
binary_curves_wasm::export!(binary_curves_wasm::serve: definition dstu4145_digests dstu4145_definition);
