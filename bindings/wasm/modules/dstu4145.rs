//! The module of DSTU 4145: its own operations, and those of any curve on the kernels of its ten fields.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves::internals::engine::Engine;

binary_curves_wasm::export_field!(on Engine::dstu4145);

dstu4145_operations!(export! { on Engine::dstu4145; });

export! {
    exports::dstu_digest(hash, is_first, is_last);
    dstu4145::dstu_read_key_file(allow_custom);
    definition::check_curve();
}
