//! DSTU 4145's key files, certificates, compressed keys and signatures.
#![no_main]

use binary_curves::dstu4145::{Hash, KeyFile, PublicKey, Signature, curves};
use binary_curves_fuzz::{MESSAGE, pick, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("dstu4145"), |bytes: &[u8]| {
    if let Ok(file) = KeyFile::parse_with_custom_curve(bytes) {
        let public = file.public_key();
        let compressed = public.to_compressed().unwrap();
        assert_eq!(PublicKey::from_compressed(file.curve(), &compressed), Ok(public));
        assert_eq!(KeyFile::parse(bytes).is_ok(), curves().contains(file.curve()));
        if let Ok(secret) = file.secret_key() {
            let signature = secret.sign(Hash::Gost34311, MESSAGE);
            assert_eq!(public.verify(Hash::Gost34311, MESSAGE, &signature), Ok(()));
        }
        let _ = public.verify_certificate_signature(bytes);
    }

    let Some((&choice, rest)) = bytes.split_first() else { return };
    let curve = pick(curves(), choice);
    if let Ok(public) = PublicKey::from_compressed(curve, rest) {
        assert_eq!(*public.to_compressed().unwrap(), *rest);
    }
    if let Ok(signature) = Signature::from_bytes(curve, rest) {
        assert_eq!(Signature::from_bytes(curve, &signature.to_bytes()), Ok(signature));
        assert!(rest.len() != curve.signature_length() || *signature.to_bytes() == *rest);
    }
});
