//! The forms of a signature. The npm package's tests check them against OpenSSL.

use crate::reference::{big, key_bytes, words};
use binary_curves::{Curve, Error, Hash, SecretKey, Signature};
use num_bigint::BigUint;

/// Its order is a byte shorter than its field.
fn k233() -> &'static Curve {
    Curve::by_name("K-233").unwrap()
}

#[test]
fn field_width_pads_each_half() {
    let signature =
        SecretKey::from_bytes(k233(), &key_bytes(5)).unwrap().sign(Hash::Sha1, b"message");
    let (compact, wide) = (signature.to_compact(), signature.to_field_width());
    assert_eq!(*wide, [&[0], &compact[..29], &[0], &compact[29..]].concat());
    assert_eq!(Signature::from_field_width(k233(), &wide), Ok(signature));
    assert_eq!(Signature::from_field_width(k233(), &compact), Err(Error::SignatureEncoding));
}

#[test]
fn low_s_ends_at_half_the_order() {
    let with_s = |s: &BigUint| {
        let half = &words(s).to_be_bytes()[80 - 29..];
        Signature::from_compact(k233(), &[&[1; 29], half].concat()).unwrap()
    };
    let n = big(&k233().parameters().n);
    for s in [BigUint::from(1u8), &n / 2u8] {
        let (low, high) = (with_s(&s), with_s(&(&n - &s)));
        assert_eq!((low.is_low_s(), high.is_low_s()), (true, false));
        assert_eq!((low.to_low_s(), high.to_low_s()), (low, low));
    }
}

#[test]
fn an_external_digest_counts_by_its_leftmost_bits() {
    let key = SecretKey::from_bytes(k233(), &key_bytes(5)).unwrap();
    let (public, digest) = (key.public_key(), Vec::from_iter(1..=129));
    let signature = key.sign_external(&digest[..128], &[]).unwrap();
    assert_eq!(key.sign_prehashed(Hash::Sha256, &digest[..32], &[]), Ok(signature));
    assert_eq!(public.verify_external(&digest[..29], &signature), Ok(()));
    assert_eq!(public.verify_external(&digest[..28], &signature), Err(Error::SignatureMismatch));
    for refused in [&[], &digest[..]] {
        assert_eq!(key.sign_external(refused, &[]), Err(Error::ExternalDigestLength));
        assert_eq!(public.verify_external(refused, &signature), Err(Error::ExternalDigestLength));
    }
}
