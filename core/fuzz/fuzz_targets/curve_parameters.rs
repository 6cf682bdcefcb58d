//! The fields of a curve's definition. It is refused, or key agreement and signatures work on it.
#![no_main]

use binary_curves::internals::split;
use binary_curves::{Curve, CurveDefinition, Hash, PointFormat, PublicKey, Scalar, SecretKey};
use binary_curves_fuzz::{MESSAGE, fields, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("curve_parameters"), |input: &[u8]| {
    let [cofactor, exponents, a, b, gx, gy, n] = fields(input);
    let cofactor = cofactor.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let polynomial: Vec<usize> =
        exponents.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into()).collect();
    let definition = CurveDefinition { polynomial: &polynomial, a, b, gx, gy, n, cofactor };
    if let Ok(curve) = Curve::define(&definition) {
        exercise(&curve, input);
    }
});

fn exercise(curve: &Curve, seed: &[u8]) {
    let key = |hash: Hash| {
        SecretKey::from_bytes(curve, &Scalar::reduce(curve, &hash.digest(seed)).to_bytes())
    };
    let (Ok(alice), Ok(bob)) = (key(Hash::Sha512), key(Hash::Sha384)) else { return };
    let peer =
        PublicKey::from_bytes(curve, &bob.public_key().to_bytes(PointFormat::Compressed)).unwrap();
    let secret = alice.diffie_hellman(&peer).unwrap();
    assert_eq!(secret.as_bytes(), bob.diffie_hellman(&alice.public_key()).unwrap().as_bytes());

    let jobs = split::prepare(&alice, &peer.to_bytes(PointFormat::Compressed)).unwrap();
    let [low, high] = jobs.map(|job| split::run(curve, &job).unwrap());
    assert_eq!(secret.as_bytes(), split::combine(curve, [&low, &high]).as_bytes());
    peer.verify(Hash::Sha256, MESSAGE, &bob.sign(Hash::Sha256, MESSAGE)).unwrap();
}
