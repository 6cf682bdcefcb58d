//! The text around key files. It stops before any arithmetic, which `key_files` covers.
#![no_main]

use binary_curves::internals::keyfile::{contents::Contents, ecdsa::Ecdsa};
use binary_curves_fuzz::write_seeds;

libfuzzer_sys::fuzz_target!(init: write_seeds("pem"), |text: &[u8]| {
    let keys = |text: &[u8]| Contents::read(text, &Ecdsa).ok().map(|it| (it.secret_key, it.public_keys));
    let Some(found) = keys(text) else { return };
    assert!(found.0.is_some() || !found.1.is_empty());

    // Other line endings must not change what a PEM file holds.
    if text.starts_with(b"-----") {
        let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
        assert!(keys(&lines.join(&b"\r\n"[..])) == Some(found));
    }
});
