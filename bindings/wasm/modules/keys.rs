//! The module that reads and writes key files. It has no arithmetic: each curve's own module checks the keys.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves_wasm::operations::key_files;

binary_curves_wasm::export! {
    key_files::read_key_file(allow_custom);
    key_files::read_certificate();
    key_files::write_key_file(structure, is_pem);
}
