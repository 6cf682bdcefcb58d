//! This library, through its public interface. Every call parses its keys, and validates the public one.

use super::{BATCH, COMPARE, NIST_CURVES};
use crate::case::{DEFAULT, Label, Prepared, Section, Suite, checked, checked_once};
use crate::inputs::{INPUTS, Input, inputs_of, named};
use crate::papers::published;
use binary_curves::internals::{backend::Backend, engine::Engine};
use binary_curves::rand_core::UnwrapErr;
use binary_curves::{
    Bytes, Curve, Hash, PointFormat, PublicKey, SecretKey, Signature, diffie_hellman_batch,
};

static BACKENDS: Section =
    Section { name: "backends", title: "ECDH on each back end", source: None };

pub fn register_operations(suite: &mut Suite, name: &'static str) {
    let (curve, label) = (named(name), |operation, variant| Label::ours(name, operation, variant));
    suite.add(&COMPARE, label("ecdh", DEFAULT), move || ecdh(name, curve)).published_cycles =
        published::ecdh(name);
    suite.add(&COMPARE, label("ecdh", "compressed key"), move || {
        agreement(name, curve, |input| &input.compressed_peer)
    });
    suite.add(&COMPARE, label("ecdh", BATCH), move || batch(name, curve));
    suite.add(&COMPARE, label("ecdh", "prepared key"), move || ecdh_prepared(name));
    suite.add(&COMPARE, label("keygen", DEFAULT), move || keygen(name));
    suite.add(&COMPARE, label("sign", DEFAULT), move || sign(name));
    suite.add(&COMPARE, label("verify", DEFAULT), move || verify(name));
}

pub fn register_backends(suite: &mut Suite) {
    for name in &NIST_CURVES[2..] {
        let parameters = *named(name).parameters();
        let label = |variant: &str| Label::ours(name, "ecdh", variant);
        for backend in Backend::available() {
            let curve = move || &*Box::leak(Box::new(Curve::on_backend(parameters, backend)));
            suite.add(&BACKENDS, label(backend.name()), move || ecdh(name, curve()));
            // A portable batch gains only its inversions, and would take most of the run.
            if !matches!(backend, Backend::Portable) && name.starts_with("sect283") {
                let variant = format!("{}, {BATCH}", backend.name());
                suite.add(&BACKENDS, label(&variant), move || batch(name, curve()));
            }
        }
        suite.add(&BACKENDS, label("untuned field"), move || {
            ecdh(name, Box::leak(Box::new(Curve::with_engine(parameters, Engine::any_field))))
        });
    }
}

pub fn public<'c>(curve: &'c Curve, bytes: &[u8]) -> PublicKey<'c> {
    PublicKey::from_bytes(curve, bytes).expect("a valid public key")
}

pub fn ecdh(name: &str, curve: &'static Curve) -> Prepared {
    agreement(name, curve, |input| &input.peer)
}

fn agreement(name: &str, curve: &'static Curve, peer: fn(&Input) -> &Bytes) -> Prepared {
    let inputs = inputs_of(name);
    checked(
        1,
        move |i| inputs[i].secret(curve).diffie_hellman(&public(curve, peer(&inputs[i]))),
        |i, secret| secret.is_ok_and(|secret| secret.as_bytes() == inputs[i].shared_secret()),
    )
}

/// One peer, and a different secret key on each call.
fn ecdh_prepared(name: &str) -> Prepared {
    let (curve, inputs) = (named(name), inputs_of(name));
    let peer = public(curve, &inputs[0].peer);
    let prepared = peer.prepare();
    checked(
        1,
        move |i| inputs[i].secret(curve).diffie_hellman_prepared(&prepared),
        |i, secret| {
            let expected = inputs[i].secret(curve).diffie_hellman(&peer);
            secret.is_ok_and(|secret| expected.is_ok_and(|it| it.as_bytes() == secret.as_bytes()))
        },
    )
}

/// One call takes all the inputs, starting from its own.
pub fn batch(name: &str, curve: &'static Curve) -> Prepared {
    let inputs = inputs_of(name);
    let from = move |first: usize| inputs[first..].iter().chain(&inputs[..first]);
    checked_once(
        INPUTS,
        move |first| {
            let keys = from(first).map(|input| (input.secret(curve), public(curve, &input.peer)));
            let keys: Vec<_> = keys.collect();
            diffie_hellman_batch(
                &keys.iter().map(|(secret, peer)| (secret, peer)).collect::<Vec<_>>(),
            )
        },
        |first, secrets| {
            let expected = from(first).map(Input::shared_secret);
            secrets.is_ok_and(|secrets| secrets.iter().map(|secret| secret.as_bytes()).eq(expected))
        },
    )
}

/// Whether two encoded keys are a pair: whether each side of an agreement gets the same secret.
pub fn is_key_pair(name: &str, secret_key: &[u8], public_key: &[u8], other: &Input) -> bool {
    let curve = named(name);
    let agree = |secret, peer| {
        let secret = SecretKey::from_bytes(curve, secret).ok()?;
        Some(
            secret
                .diffie_hellman(&PublicKey::from_bytes(curve, peer).ok()?)
                .ok()?
                .as_bytes()
                .to_vec(),
        )
    };
    agree(secret_key, &other.public_key)
        .is_some_and(|own| Some(own) == agree(&other.secret_key, public_key))
}

fn keygen(name: &str) -> Prepared {
    let curve = named(name);
    checked(
        1,
        move |_| {
            let secret = SecretKey::random(curve, &mut UnwrapErr(getrandom::SysRng));
            (secret.to_bytes(), secret.public_key().to_bytes(PointFormat::Uncompressed))
        },
        |i, (secret, public)| is_key_pair(name, &secret, &public, &inputs_of(name)[i]),
    )
}

pub fn signature_of<'c>(curve: &'c Curve, input: &Input) -> Signature<'c> {
    input.secret(curve).sign(Hash::Sha256, &input.message)
}

fn verifies(curve: &Curve, input: &Input, signature: &[u8]) -> bool {
    Signature::from_compact(curve, signature).is_ok_and(|signature| {
        public(curve, &input.public_key).verify(Hash::Sha256, &input.message, &signature).is_ok()
    })
}

fn sign(name: &str) -> Prepared {
    let (curve, inputs) = (named(name), inputs_of(name));
    checked(
        1,
        move |i| signature_of(curve, &inputs[i]).to_compact(),
        |i, signature| verifies(curve, &inputs[i], &signature),
    )
}

fn verify(name: &str) -> Prepared {
    let (curve, inputs) = (named(name), inputs_of(name));
    let signatures = inputs.iter().map(|input| signature_of(curve, input).to_compact());
    let signatures = &*signatures.collect::<Vec<_>>().leak();
    checked(
        1,
        move |i| verifies(curve, &inputs[i], &signatures[i]),
        |i, is_accepted| is_accepted && !verifies(curve, &inputs[i], &signatures[i ^ 1]),
    )
}
