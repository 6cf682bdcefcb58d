//! Operators, the standard traits, and those of RustCrypto.

use binary_curves::pkcs8::{EncodePrivateKey, LineEnding};
use binary_curves::signature::{Keypair, Signer, Verifier};
use binary_curves::spki::EncodePublicKey;
use binary_curves::{Curve, Error, Hash, Point, PointFormat, PublicKey, Scalar, SecretKey};
use std::collections::HashSet;
use std::error::Error as _;

fn curve(name: &str) -> &'static Curve {
    Curve::by_name(name).unwrap()
}

fn key(name: &str, byte: u8) -> SecretKey<'static> {
    SecretKey::from_bytes(curve(name), &[&[0; 60][..], &[byte; 20]].concat()).unwrap()
}

#[test]
fn operators_follow_the_integers() {
    for name in ["sect163k1", "sect233r1"] {
        let k = |value: u8| Scalar::reduce(curve(name), &[value]);
        let p = |value| Point::multiply_generator(&k(value));
        assert_eq!([&k(5) + &k(7), &k(5) + k(7), &k(19) - &k(7), k(3) * k(4)], [12; 4].map(k));
        assert_eq!([&p(5) + &p(7), &p(5) + p(7), p(19) - p(7), &p(3) * &k(4)], [12; 4].map(p));
        assert_eq!([-k(2), -&k(2)], [k(5) - k(7), k(0) - &k(2)]);
        assert_eq!([-p(2), -&p(2)], [p(5) - p(7), Point::zero(curve(name)) - &p(2)]);
        assert_ne!(k(2), -k(2));

        let (mut scalar, mut point) = (k(5), p(5));
        scalar += k(7);
        scalar *= &k(3);
        scalar -= k(6);
        point += &p(7);
        point *= k(3);
        point -= p(6);
        assert_eq!((scalar, point), (k(30), p(30)));
    }
    assert_ne!(key("sect163k1", 1).as_scalar(), key("sect163r2", 1).as_scalar());
}

#[test]
#[should_panic = "the operands belong to different curves"]
fn an_operator_refuses_two_curves() {
    let _ = Point::generator(curve("sect163k1")) * key("sect163r2", 1).as_scalar();
}

#[test]
fn the_method_add_is_not_hidden_by_its_trait() {
    use std::ops::Add;
    let [p, q] = ["sect163k1", "sect163r2"].map(|name| Point::generator(curve(name)));
    assert_eq!(p.add(&q), Err(Error::CurveMismatch));
    assert_eq!(Add::add(&p, &p), p.double());
}

#[test]
#[expect(
    clippy::mutable_key_type,
    reason = "a curve's tables change, but no hash or comparison reads them"
)]
fn public_keys_go_in_sets_and_secrets_compare() {
    let [alice, bob, eve] = [1, 2, 3].map(|byte| key("sect163k1", byte));
    let compressed = alice.public_key().to_bytes(PointFormat::Compressed);
    let known = HashSet::from([alice.public_key(), bob.public_key()]);
    assert!(known.contains(&PublicKey::from_bytes(alice.curve(), &compressed).unwrap()));
    assert!(!known.contains(&eve.public_key()));

    let agree = |own: &SecretKey, peer: &SecretKey| own.diffie_hellman(&peer.public_key()).unwrap();
    let (secret, longer) = (agree(&alice, &bob), key("sect233r1", 1));
    assert_eq!(secret, agree(&bob, &alice));
    assert_ne!(secret, agree(&alice, &eve));
    assert_ne!(secret, agree(&longer, &longer));
    assert_eq!(secret.as_ref(), secret.as_bytes());
}

#[test]
fn generic_code_signs_and_verifies_with_sha_256() {
    fn sign<S, K: Signer<S> + Keypair<VerifyingKey: Verifier<S>>>(key: &K) -> S {
        let signature = key.sign(b"message");
        key.verifying_key().verify(b"message", &signature).unwrap();
        let refusal = key.verifying_key().verify(b"massage", &signature).unwrap_err();
        assert_eq!(refusal.source().unwrap().downcast_ref(), Some(&Error::SignatureMismatch));
        signature
    }
    let key = key("sect283k1", 7);
    assert_eq!(key.sign(Hash::Sha256, b"message"), sign(&key));
}

#[test]
fn generic_code_writes_the_same_files() {
    for key in [key("sect283k1", 7), key("curve2251", 7)] {
        let pem = EncodePrivateKey::to_pkcs8_pem(&key, LineEnding::LF);
        assert_eq!(pem.unwrap(), key.to_pkcs8_pem().unwrap());
        let pem = key.public_key().to_public_key_pem(LineEnding::LF);
        assert_eq!(pem.unwrap(), key.public_key().to_spki_pem().unwrap());
    }
}
