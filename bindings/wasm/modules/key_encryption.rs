//! The module that holds the ciphers, apart from that of key files so that only their users download them.
#![cfg(target_arch = "wasm32")]
#![no_std]

binary_curves_wasm::export_on_files!(key_encryption);
