//! The curves to check, and everything that an operation takes.

use binary_curves::internals::backend::Backend;
use binary_curves::internals::low::Polynomial;
use binary_curves::internals::split::{self, Job, JobResult};
use binary_curves::internals::{Parameters, Words};
use binary_curves::{
    Bytes, Curve, Hash, KeyFile, Point, PointFormat, PreparedPublicKey, PublicKey, Scalar,
    SecretKey, SharedSecret, dstu4145,
};
use std::sync::LazyLock;

/// Those of the field that is chosen at run time, which is all that the portable back end has.
const ON_ANY_FIELD: [&str; 4] = ["wap-wsg-idm-ecid-wtls1", "sect113r1", "c2pnb176v1", "c2tnb239v1"];
#[rustfmt::skip]
const ON_TUNED_FIELDS: [&str; 14] = [
    "sect163k1", "sect163r1", "c2tnb191v3", "sect193r1", "sect233k1", "sect233r1", "sect239k1", "curve2251",
    "sect283k1", "sect283r1", "sect409k1", "sect409r1", "sect571k1", "sect571r1",
];

/// sect163k1's equation modulo a polynomial of so many terms that Barrett's reduction multiplies.
static ON_A_DENSE_POLYNOMIAL: LazyLock<Curve> = LazyLock::new(|| {
    let parameters = Parameters {
        polynomial: Polynomial::new(Words::from_hex("0d6a107b75677f6cbdcc22af58be6521cc3e2434e3"))
            .unwrap(),
        gx: Words::from_hex("02bc4c5b79c34719958539500c442a86447a8dfa39"),
        gy: Words::from_hex("005fb60d595e30033c50298659fbe3ef4031ad2cb7"),
        ..*Curve::by_name("sect163k1").unwrap().parameters()
    };
    Curve::on_backend(parameters, Backend::fastest())
});

/// All but the last 13 bytes of a file, which are its secret key.
const DSTU_PKCS8_HEAD: &[u8] = b"\x30\x30\x02\x01\x00\x30\x1c\
    \x06\x0b\x2a\x86\x24\x02\x01\x01\x01\x01\x03\x01\x01\
    \x06\x0d\x2a\x86\x24\x02\x01\x01\x01\x01\x03\x01\x01\x02\x00\x04\x0d";

/// More than the uses after which a curve builds a table.
const WARM_UP_ROUNDS: usize = 20;

/// Each back end of this processor, with a curve for each of its fields and algorithms.
pub fn cases() -> impl Iterator<Item = (Backend, &'static Curve)> {
    // A file finds this curve by itself, so its tables must be there before any check.
    warm_up(&dstu4145::curves()[0]);
    // So must the S-box of GOST, which is expanded on first use.
    dstu4145::Hash::Gost34311.digest(&[]);
    Backend::available().flat_map(|backend| {
        let tuned = if matches!(backend, Backend::Portable) { &[][..] } else { &ON_TUNED_FIELDS };
        let named = ON_ANY_FIELD.iter().chain(tuned).map(|name| Curve::by_name(name));
        named
            .chain([dstu4145::curve_by_name("dstu173"), Ok(&*ON_A_DENSE_POLYNOMIAL)])
            .map(move |curve| (backend, curve.unwrap()))
    })
}

/// A valid key that looks random.
pub fn seeded_key(curve: &Curve, seed: u8) -> Bytes {
    Scalar::reduce(curve, &Hash::Sha512.digest(&[seed]).repeat(2)).to_bytes()
}

/// Makes a curve build the tables that repeated use brings.
pub fn warm_up(curve: &Curve) {
    let key = SecretKey::from_bytes(curve, &seeded_key(curve, 0)).unwrap();
    for _ in 0..WARM_UP_ROUNDS {
        let encoded = key.public_key().to_bytes(PointFormat::Compressed);
        key.diffie_hellman(&PublicKey::from_bytes(curve, &encoded).unwrap()).unwrap();
        for job in split::prepare(&key, &encoded).into_iter().flatten() {
            split::run(curve, &job).unwrap();
        }
    }
}

/// All but the curves and the peer derive from the key.
pub struct Inputs<'c> {
    pub curve: &'c Curve,
    /// The same curve as C sees it, on the fastest back end.
    pub named: &'static Curve,
    pub peer: PublicKey<'c>,
    pub prepared_peer: PreparedPublicKey<'c>,
    pub peer_bytes: Bytes,
    pub key_bytes: Bytes,
    pub key: SecretKey<'c>,
    pub dstu_key: dstu4145::SecretKey<'c>,
    /// SEC 1, without the public key, which needs no wiping.
    pub file_bytes: Vec<u8>,
    pub file: KeyFile,
    /// PKCS#8 on dstu163, with the end of the key.
    pub dstu_file_bytes: Vec<u8>,
    pub point: Point<'c>,
    pub point_bytes: Bytes,
    pub shared: SharedSecret,
    pub jobs: [Job; 2],
    pub halves: [JobResult; 2],
}

impl<'c> Inputs<'c> {
    pub fn new(curve: &'c Curve, named: &'static Curve, key_bytes: Bytes) -> Self {
        let peer = SecretKey::from_bytes(curve, &seeded_key(curve, 0x17)).unwrap().public_key();
        let key = SecretKey::from_bytes(curve, &key_bytes).unwrap();
        let point = Point::multiply_generator(key.as_scalar());
        let peer_bytes = peer.to_bytes(PointFormat::Compressed);
        let jobs = split::prepare(&key, &peer_bytes).unwrap();
        let length = key_bytes.len() as u8;
        let file_bytes = [&[0x30, length + 5, 2, 1, 1, 4, length], &*key_bytes].concat();
        Self {
            curve,
            named,
            peer,
            prepared_peer: peer.prepare(),
            peer_bytes,
            dstu_file_bytes: [DSTU_PKCS8_HEAD, &key_bytes[key_bytes.len() - 13..]].concat(),
            dstu_key: dstu4145::SecretKey::from_bytes(curve, &key_bytes).unwrap(),
            key_bytes,
            shared: key.diffie_hellman(&peer).unwrap(),
            key,
            file: KeyFile::parse(&file_bytes).unwrap(),
            file_bytes,
            point_bytes: point.to_bytes(PointFormat::Compressed),
            point,
            halves: jobs.each_ref().map(|job| split::run(curve, job).unwrap()),
            jobs,
        }
    }
}
