//! Encrypted PKCS#8, legacy PEM and PKCS#12, from their bytes to validated keys.
#![no_main]

use binary_curves::internals::keyfile::encryption::decrypt;
use binary_curves_fuzz::{PASSPHRASE, check_key_file, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("encrypted_keys"), |file: &[u8]| {
    let Ok(plain) = decrypt(file, PASSPHRASE) else { return };
    // The WebAssembly module's buffer relies on this.
    assert!(plain.len() <= file.len());
    check_key_file(&plain);
});
