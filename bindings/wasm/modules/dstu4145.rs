//! The module of DSTU 4145: its own operations, and those of any curve at the widths of its ten fields.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::engine::Engine;

binary_curves_wasm::export_curves!(on Engine::for_dstu4145: dstu4145);
binary_curves_wasm::export!(binary_curves_wasm::serve: definition dstu4145_digests dstu4145_definition);
