//! What the targets share. Each takes its choices from the first bytes of its input, and parses the rest.

mod seeds;

pub use seeds::write_seeds;

use binary_curves::{Curve, Entry, Error, Hash, KeyFile, PointFormat, SecretKey, read_entries};

pub const FORMATS: [PointFormat; 3] =
    [PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid];
pub const HASHES: [Hash; 5] = [Hash::Sha1, Hash::Sha224, Hash::Sha256, Hash::Sha384, Hash::Sha512];
pub const MESSAGE: &[u8] = b"message";
/// That of the seeds, and of several of the vectors.
pub const PASSPHRASE: &[u8] = b"throwaway";

pub fn pick<T>(choices: &[T], byte: u8) -> &T {
    &choices[usize::from(byte) % choices.len()]
}

/// The key of the seeds.
pub fn fixed_key(curve: &Curve) -> SecretKey<'_> {
    SecretKey::from_bytes(curve, &[&[0; 67][..], &[0x17; 13]].concat()).unwrap()
}

/// Splits bytes into `N` fields, each after a byte of length. Missing ones are empty.
pub fn fields<const N: usize>(mut bytes: &[u8]) -> [&[u8]; N] {
    std::array::from_fn(|_| {
        let length = bytes.split_off_first().map_or(0, |&length| length.into());
        bytes.split_off(..bytes.len().min(length)).unwrap()
    })
}

/// Each entry is a file that holds itself alone.
pub fn check_entries(entries: &[Entry]) {
    for entry in entries {
        // BER's lengths can keep it from passing for the start of a file.
        let Ok(again) = read_entries(&entry.der) else { continue };
        assert!(matches!(&again[..], [one] if one.kind == entry.kind && one.der == entry.der));
    }
}

/// A key file is refused, or gives a key that can be written and read again.
pub fn check_key_file(bytes: &[u8]) {
    check_entries(&read_entries(bytes).unwrap_or_default());
    let Ok(file) = KeyFile::parse(bytes) else { return };
    let custom;
    let curve = match file.named_curve() {
        Ok(named) => named,
        Err(Error::KeyFileNoCurve) => &Curve::all()[0],
        Err(_) => {
            let Ok(curve) = file.custom_curve() else { return };
            custom = curve;
            &custom
        }
    };
    let Ok(public) = file.public_key(curve) else {
        return assert!(file.secret_key(curve).is_err());
    };
    // It may give any verdict, but must give one.
    let _ = public.verify_certificate(bytes);
    if let Ok(pem) = public.to_spki_pem() {
        assert_eq!(KeyFile::parse(pem.as_bytes()).unwrap().public_key(curve), Ok(public));
    }
    if let Ok(der) = file.secret_key(curve).and_then(|secret| secret.to_pkcs8_der()) {
        assert_eq!(KeyFile::parse(&der).unwrap().public_key(curve), Ok(public));
    }
}
