//! Pornin's GLS254 from the `crrl` crate, the fastest binary curve known. It is the peer for ECDH alone,
//! as its signatures are Schnorr's, which need no inversion.

use super::{COMPARE, CRRL};
use crate::case::{DEFAULT, Label, Suite, checked};
use crate::inputs::{INPUTS, seeded};
use crrl::gls254::{Point, Scalar};
use std::sync::LazyLock;

struct Input {
    secret_key: [u8; 32],
    peer: [u8; 32],
    shared: [u8; 32],
}

static KEYS: LazyLock<Vec<Input>> = LazyLock::new(|| {
    let input = |i| {
        let [own, other] = ["own", "peer"].map(|name| Scalar::decode_reduce(&seeded(name, i)));
        let [peer, shared] = [other, own * other].map(|scalar| Point::mulgen(&scalar).encode());
        Input { secret_key: own.encode(), peer, shared }
    };
    (0..INPUTS).map(input).collect()
});

/// Decode, multiply, encode. crrl's own `ECDH` also hashes, which no other row here does.
fn ecdh(secret_key: &[u8], peer: &[u8]) -> Option<[u8; 32]> {
    Some((Point::decode(peer)? * Scalar::decode(secret_key)?).encode())
}

fn keygen(_: usize) -> ([u8; 32], [u8; 32]) {
    let mut random = [0; 32];
    getrandom::fill(&mut random).expect("the system has randomness");
    let secret = Scalar::decode_reduce(&random);
    (secret.encode(), Point::mulgen(&secret).encode())
}

pub fn register(suite: &mut Suite) {
    // A comparison with its portable code would flatter us.
    let field = std::any::type_name::<crrl::field::GFb254>();
    if !field.contains("clmul") && !field.contains("pmull") {
        return eprintln!(
            "crrl was built without carry-less multiplication, so it is left out. \
             Run `cargo clean --release -p crrl`, then `npm run bench:native`."
        );
    }
    let label = |operation, variant| Label::new(CRRL, "GLS254", operation, variant);
    suite.add(&COMPARE, label("ecdh", DEFAULT), || {
        checked(
            1,
            |i| ecdh(&KEYS[i].secret_key, &KEYS[i].peer),
            |i, secret| secret == Some(KEYS[i].shared),
        )
    });
    suite.add(&COMPARE, label("keygen", DEFAULT), || {
        checked(1, keygen, |_, (secret, public)| {
            ecdh(&secret, &Point::BASE.encode()) == Some(public)
        })
    });
}
