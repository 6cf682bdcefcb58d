//! The system's OpenSSL. With a parsed key it does what `openssl speed` times, and validates nothing.

use super::{COMPARE, ED25519, OPENSSL, P256, PARSED, ours};
use crate::case::{DEFAULT, Label, Prepared, Suite, checked};
use crate::inputs::{INPUTS, inputs_of, named, seeded};
use binary_curves::{Hash, Signature};
use openssl::asn1::Asn1Object;
use openssl::bn::{BigNum, BigNumContext};
use openssl::derive::Deriver;
use openssl::ec::{EcGroup, EcKey, EcPoint, PointConversionForm};
use openssl::ecdsa::EcdsaSig;
use openssl::error::ErrorStack;
use openssl::pkey::{HasPublic, Id, PKey, Private, Public};
use openssl::sha::sha256;
use openssl::sign::{Signer, Verifier};
use std::sync::{LazyLock, Mutex};

type Result<T> = std::result::Result<T, ErrorStack>;

/// Keys in OpenSSL's own form, and the secret expected of them.
pub struct Pair {
    own: PKey<Private>,
    peer: PKey<Public>,
    peer_bytes: Vec<u8>,
    shared: Vec<u8>,
}

type Pairs = LazyLock<Vec<Pair>, Box<dyn FnOnce() -> Vec<Pair> + Send>>;

fn lazy_pairs(make: impl Fn(usize) -> Result<Pair> + Send + 'static) -> &'static Pairs {
    let make_all = move || (0..INPUTS).map(|i| make(i).expect("OpenSSL takes the keys")).collect();
    Box::leak(Box::new(Pairs::new(Box::new(make_all))))
}

fn group_of(name: &str) -> Result<&'static EcGroup> {
    let nid = Asn1Object::from_str(if name == P256 { "prime256v1" } else { name })?.nid();
    Ok(Box::leak(Box::new(EcGroup::from_curve_name(nid)?)))
}

fn parse(group: &EcGroup, bytes: &[u8]) -> Result<PKey<Public>> {
    let point = EcPoint::from_bytes(group, bytes, &mut *BigNumContext::new()?)?;
    PKey::from_ec_key(EcKey::from_public_key(group, &point)?)
}

fn encode(key: &EcKey<Private>) -> Result<Vec<u8>> {
    let form = PointConversionForm::UNCOMPRESSED;
    key.public_key().to_bytes(key.group(), form, &mut *BigNumContext::new()?)
}

/// `set_peer` validates the peer's key.
fn deriver<'a>(own: &'a PKey<Private>, peer: &'a PKey<impl HasPublic>) -> Result<Deriver<'a>> {
    let mut deriver = Deriver::new(own)?;
    deriver.set_peer(peer)?;
    Ok(deriver)
}

fn derive(deriver: &mut Deriver<'_>) -> Result<([u8; 72], usize)> {
    let mut secret = [0; 72];
    deriver.derive(&mut secret).map(|length| (secret, length))
}

impl Pair {
    /// The keys and the answer that this library has, so that each checks the other.
    fn binary(name: &str, group: &EcGroup, index: usize) -> Result<Self> {
        let input = &inputs_of(name)[index];
        let point = EcPoint::from_bytes(group, &input.public_key, &mut *BigNumContext::new()?)?;
        let own = EcKey::from_private_components(
            group,
            &*BigNum::from_slice(&input.secret_key)?,
            &point,
        )?;
        let (peer_bytes, shared) = (input.peer.to_vec(), input.shared_secret().to_vec());
        Ok(Self {
            own: PKey::from_ec_key(own)?,
            peer: parse(group, &peer_bytes)?,
            peer_bytes,
            shared,
        })
    }

    /// The answer comes from the other side of the agreement.
    fn prime(group: &EcGroup) -> Result<Self> {
        let (own, other) = (PKey::from_ec_key(EcKey::generate(group)?)?, EcKey::generate(group)?);
        let peer_bytes = encode(&other)?;
        let shared = deriver(&PKey::from_ec_key(other)?, &own)?.derive_to_vec()?;
        Ok(Self { own, peer: parse(group, &peer_bytes)?, peer_bytes, shared })
    }

    fn x25519(_: usize) -> Result<Self> {
        let (own, other) = (PKey::generate_x25519()?, PKey::generate_x25519()?);
        let (peer_bytes, shared) =
            (other.raw_public_key()?, deriver(&other, &own)?.derive_to_vec()?);
        Ok(Self { own, peer: parse_x25519(&peer_bytes)?, peer_bytes, shared })
    }

    fn expects(&self, result: Result<([u8; 72], usize)>) -> bool {
        result.is_ok_and(|(secret, length)| secret[..length] == self.shared)
    }
}

fn parse_x25519(bytes: &[u8]) -> Result<PKey<Public>> {
    PKey::public_key_from_raw_bytes(bytes, Id::X25519)
}

fn register_ecdh(
    suite: &mut Suite,
    name: &str,
    pairs: &'static Pairs,
    parse: impl Fn(&[u8]) -> Result<PKey<Public>> + Sync + 'static,
) {
    suite.add(&COMPARE, Label::new(OPENSSL, name, "ecdh", DEFAULT), move || {
        let call =
            move |i: usize| derive(&mut deriver(&pairs[i].own, &parse(&pairs[i].peer_bytes)?)?);
        checked(1, call, |i, secret| pairs[i].expects(secret))
    });
    suite.add(&COMPARE, Label::new(OPENSSL, name, "ecdh", PARSED), move || parsed_ecdh(pairs));
}

fn parsed_ecdh(pairs: &'static [Pair]) -> Prepared {
    let derivers = pairs.iter().map(|pair| deriver(&pair.own, &pair.peer).expect("a valid key"));
    let derivers: Vec<_> = derivers.map(Mutex::new).collect();
    let call = move |i: usize| derive(&mut derivers[i].lock().expect("no call panics"));
    checked(1, call, |i, secret| pairs[i].expects(secret))
}

pub fn parsed_x25519() -> Prepared {
    parsed_ecdh(lazy_pairs(Pair::x25519))
}

pub fn register_x25519(suite: &mut Suite) {
    let pairs = lazy_pairs(Pair::x25519);
    register_ecdh(suite, "X25519", pairs, parse_x25519);
    suite.add(&COMPARE, Label::new(OPENSSL, "X25519", "keygen", DEFAULT), move || {
        let call = |_| PKey::generate_x25519().and_then(|key| Ok((key.raw_public_key()?, key)));
        checked(1, call, |i, made| {
            made.and_then(|(bytes, key)| agree(&key, &parse_x25519(&bytes)?, &pairs[i].own))
                .unwrap_or(false)
        })
    });
}

pub fn register_ed25519(suite: &mut Suite) {
    fn signers() -> &'static [(PKey<Private>, [u8; 64])] {
        let signer = |i| (PKey::generate_ed25519().expect("a key"), seeded("message", i));
        Vec::from_iter((0..INPUTS).map(signer)).leak()
    }
    fn sign((key, message): &(PKey<Private>, [u8; 64])) -> Vec<u8> {
        let signature = Signer::new_without_digest(key)
            .and_then(|mut it| it.sign_oneshot_to_vec(&message[..32]));
        signature.expect("OpenSSL signs")
    }
    fn verify((key, message): &(PKey<Private>, [u8; 64]), signature: &[u8]) -> bool {
        let verdict = Verifier::new_without_digest(key)
            .and_then(|mut it| it.verify_oneshot(signature, &message[..32]));
        verdict.unwrap_or(false)
    }
    let label = |operation| Label::new(OPENSSL, ED25519, operation, PARSED);
    suite.add(&COMPARE, label("sign"), || {
        let signers = signers();
        checked(1, |i| sign(&signers[i]), |i, signature| verify(&signers[i], &signature))
    });
    suite.add(&COMPARE, label("verify"), || {
        let signers = signers();
        let signatures: Vec<_> = signers.iter().map(sign).collect();
        checked(1, move |i| verify(&signers[i], &signatures[i]), |_, is_accepted| is_accepted)
    });
}

/// Whether `secret` and `public` are a pair.
fn agree(secret: &PKey<Private>, public: &PKey<Public>, other: &PKey<Private>) -> Result<bool> {
    Ok(deriver(secret, other)?.derive_to_vec()? == deriver(other, public)?.derive_to_vec()?)
}

pub fn register_curve(suite: &mut Suite, name: &'static str) {
    let Ok(group) = group_of(name) else {
        return eprintln!("This OpenSSL has no {name}, so that comparison is left out.");
    };
    let pairs =
        lazy_pairs(
            move |i| if name == P256 { Pair::prime(group) } else { Pair::binary(name, group, i) },
        );
    register_ecdh(suite, name, pairs, |bytes| parse(group, bytes));
    let label = |operation, variant| Label::new(OPENSSL, name, operation, variant);
    suite.add(&COMPARE, label("keygen", DEFAULT), move || keygen(name, group, pairs));
    suite.add(&COMPARE, label("sign", PARSED), move || sign(name, pairs));
    suite.add(&COMPARE, label("verify", PARSED), move || verify(name, pairs));
}

fn keygen(name: &str, group: &'static EcGroup, pairs: &[Pair]) -> Prepared {
    let call = |_| EcKey::generate(group).and_then(|key| Ok((encode(&key)?, key)));
    checked(1, call, |i, made| {
        let is_pair = made.and_then(|(bytes, key)| match name {
            P256 => agree(&PKey::from_ec_key(key)?, &parse(group, &bytes)?, &pairs[i].own),
            _ => Ok(ours::is_key_pair(
                name,
                &key.private_key().to_vec(),
                &bytes,
                &inputs_of(name)[i],
            )),
        });
        is_pair.unwrap_or(false)
    })
}

/// Each key, with a message for it.
fn signers(name: &str, pairs: &[Pair]) -> &'static [(EcKey<Private>, Vec<u8>)] {
    let message = |i: usize| match name {
        P256 => seeded("message", i)[..32].to_vec(),
        _ => inputs_of(name)[i].message.to_vec(),
    };
    let signers = pairs
        .iter()
        .enumerate()
        .map(|(i, pair)| (pair.own.ec_key().expect("an EC key"), message(i)));
    signers.collect::<Vec<_>>().leak()
}

fn sign_der((key, message): &(EcKey<Private>, Vec<u8>)) -> Vec<u8> {
    EcdsaSig::sign(&sha256(message), key)
        .and_then(|signature| signature.to_der())
        .expect("OpenSSL signs")
}

fn verify_der((key, message): &(EcKey<Private>, Vec<u8>), der: &[u8]) -> bool {
    EcdsaSig::from_der(der)
        .and_then(|signature| signature.verify(&sha256(message), key))
        .unwrap_or(false)
}

fn sign(name: &str, pairs: &[Pair]) -> Prepared {
    let signers = signers(name, pairs);
    checked(
        1,
        |i| sign_der(&signers[i]),
        |i, der| match name {
            P256 => verify_der(&signers[i], &der),
            _ => {
                let (curve, input) = (named(name), &inputs_of(name)[i]);
                let key = ours::public(curve, &input.public_key);
                Signature::from_der(curve, &der)
                    .and_then(|s| key.verify(Hash::Sha256, &input.message, &s))
                    .is_ok()
            }
        },
    )
}

fn verify(name: &str, pairs: &[Pair]) -> Prepared {
    let signers = signers(name, pairs);
    let signatures: Vec<_> = (0..INPUTS)
        .map(|i| match name {
            P256 => sign_der(&signers[i]),
            _ => ours::signature_of(named(name), &inputs_of(name)[i]).to_der().to_vec(),
        })
        .collect();
    checked(1, move |i| verify_der(&signers[i], &signatures[i]), |_, is_accepted| is_accepted)
}
