//! The module that holds the ciphers, apart from that of key files so that only their users download them.
#![cfg(target_arch = "wasm32")]
#![no_std]

use binary_curves_wasm::operations::key_encryption;

binary_curves_wasm::export! {
    key_encryption::decrypt_key_file();
    key_encryption::encrypt_key_file(structure, is_pem, cipher, iterations);
}
