//! Every container, from its bytes to its entries and to validated keys.
#![no_main]

use binary_curves::decrypt_entries;
use binary_curves::internals::formats::encryption::decrypt;
use binary_curves_fuzz::{PASSPHRASE, check_entries, check_key_file, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("encrypted_keys"), |file: &[u8]| {
    // The others are those of tests/vectors/containers.json.
    let passphrase: &[u8] = match file {
        [0xfe, ..] => b"bank0pass",
        _ if file.windows(3).any(|it| it == b"\x2a\x86\x24" || it == b"\x81\x97\x46") => b"first-pass1",
        _ => PASSPHRASE,
    };
    let Ok(plain) = decrypt(file, passphrase) else { return };
    // The WebAssembly module's buffer relies on this.
    assert!(plain.len() <= file.len());
    check_key_file(&plain);
    check_entries(&decrypt_entries(file, passphrase, None).unwrap_or_default());
});
