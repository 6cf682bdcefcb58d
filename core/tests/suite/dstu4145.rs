//! DSTU 4145 on every back end, against Bouncy Castle. tests/dstu4145*.test.js has the files and the refusals.

use crate::api::TestRng;
use crate::reference::seeded;
use base64ct::{Base64, Encoding};
use binary_curves::dstu4145::{self, Hash, KeyFile, PublicKey, SecretKey, Signature};
use binary_curves::internals::backend::Backend;
use binary_curves::internals::check_parameters;
use binary_curves::{Curve, Error, PointFormat};

const VECTORS: &str = include_str!("../../../tests/vectors/dstu4145/bouncy-castle.json");

/// The first value of this name in a line of the vectors.
fn text<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(&format!("\"{name}\":\"")).nth(1).unwrap().split('"').next().unwrap()
}

fn bytes(line: &str, name: &str) -> Vec<u8> {
    let hex = text(line, name);
    (0..hex.len()).step_by(2).map(|i| u8::from_str_radix(&hex[i..i + 2], 16).unwrap()).collect()
}

fn reversed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.reverse();
    bytes
}

#[test]
fn every_back_end_agrees_with_bouncy_castle() {
    let lines: Vec<&str> = VECTORS.lines().filter(|line| line.starts_with("{\"curve\"")).collect();
    assert_eq!(lines.len(), dstu4145::curves().len());
    for (line, named) in lines.into_iter().zip(dstu4145::curves()) {
        let names = [text(line, "curve"), text(line, "oid")];
        assert_eq!(names.map(dstu4145::curve_by_name), [Ok(named); 2]);
        assert_eq!(dstu4145::oid_of(named), Some(names[1]));
        assert_eq!(check_parameters(named.parameters()), Ok(()));

        let file = KeyFile::parse(&bytes(line, "pkcs8")).unwrap();
        assert_eq!(*file.secret_key().unwrap().to_bytes(), bytes(line, "secretKey"));
        let public_file = KeyFile::parse(&bytes(line, "spki")).unwrap();
        assert_eq!(public_file.public_key(), file.public_key());
        assert_eq!(public_file.secret_key().err(), Some(Error::KeyFileNoSecretKey));

        let message = bytes(line, "message");
        let ours = file.secret_key().unwrap().sign(Hash::Kupyna256, &message).to_bytes();
        let theirs = [reversed(bytes(line, "r")), reversed(bytes(line, "s"))].concat();
        for backend in Backend::available() {
            let curve = &Curve::on_backend(*named.parameters(), backend);
            let key = SecretKey::from_bytes(curve, &bytes(line, "secretKey")).unwrap();
            let (public, compressed) =
                (key.public_key(), reversed(bytes(line, "compressedBigEndian")));
            assert_eq!(*public.to_bytes(PointFormat::Uncompressed), bytes(line, "publicKey"));
            assert_eq!(*public.to_compressed().unwrap(), compressed);
            assert_eq!(PublicKey::from_compressed(curve, &compressed), Ok(public));
            assert_eq!(*key.sign(Hash::Kupyna256, &message).to_bytes(), *ours);

            let verdicts = |hash| {
                [&theirs[..], &ours].map(|it| {
                    public.verify(hash, &message, &Signature::from_bytes(curve, it).unwrap())
                })
            };
            assert_eq!(verdicts(Hash::Gost34311), [Ok(()), Err(Error::SignatureMismatch)]);
            assert_eq!(verdicts(Hash::Kupyna256), [Err(Error::SignatureMismatch), Ok(())]);
        }
    }
}

#[test]
fn the_keys_and_signatures_of_other_libraries_are_read() {
    let lines = include_str!("../../../tests/vectors/containers.json").lines();
    let file = |line| Base64::decode_vec(text(line, "base64")).unwrap();
    let that_must =
        |must| lines.clone().filter(move |it| it.contains(&format!("\"must\":\"{must}\"")));
    for line in that_must("read") {
        let key = KeyFile::parse(&file(line)).unwrap();
        assert_eq!(*key.public_key().to_bytes(PointFormat::Uncompressed), bytes(line, "publicKey"));
    }
    for line in that_must("verify") {
        let curve = dstu4145::curve_by_name(text(line, "scheme")).unwrap();
        let key = PublicKey::from_bytes(curve, &bytes(line, "publicKey")).unwrap();
        let signature = Signature::from_bytes(curve, &file(line)).unwrap();
        assert_eq!(key.verify(Hash::Gost34311, b"hello", &signature), Ok(()));
    }
    assert_eq!(["read", "verify"].map(|must| that_must(must).count()), [4, 2]);
    let refusal = that_must("refuse").next().and_then(|line| KeyFile::parse(&file(line)).err());
    assert_eq!(refusal, Some(Error::KeyFileSignerAbsent));
}

#[test]
fn what_only_rust_can_get_wrong_is_refused() {
    let key_on = |curve| SecretKey::random(curve, &mut TestRng(seeded(1)));
    let [key, other] = [0, 1].map(|i| key_on(&dstu4145::curves()[i]));
    let (public, hash) = (key.public_key(), Hash::default());
    assert_eq!(public.verify(hash, b"", &other.sign(hash, b"")), Err(Error::CurveMismatch));
    assert_eq!(key.sign_prehashed(Hash::Kupyna384, &[0; 32], &[]), Err(Error::DigestLength));
    assert_eq!(
        public.verify_prehashed(hash, &[0; 31], &key.sign(hash, b"")),
        Err(Error::DigestLength)
    );
    assert_eq!(PublicKey::from_compressed(key.curve(), &[1]), Err(Error::DstuCompressedLength));
    let even = key_on(Curve::by_name("c2pnb176v1").unwrap()).public_key();
    assert_eq!(even.to_compressed().err(), Some(Error::DstuEvenDegree));
    let as_ecdsa = binary_curves::SecretKey::from_bytes(key.curve(), &key.to_bytes()).unwrap();
    assert_eq!(as_ecdsa.to_pkcs8_der().err(), Some(Error::DstuCurveInEcdsaFile));
    assert_eq!(dstu4145::curve_by_name("sect163k1"), Err(Error::UnknownCurve));
}
