//! Valid inputs to start from, written by the library itself or taken from the project's vectors.

use crate::{FORMATS, HASHES, MESSAGE, PASSPHRASE, fixed_key};
use base64ct::{Base64, Encoding};
use binary_curves::internals::Integer;
use binary_curves::internals::formats::encryption::{AES_128, Protection};
use binary_curves::internals::formats::write::{KeyType, pem};
use binary_curves::internals::keyfile::ecdsa::write_curve;
use binary_curves::{Curve, PointFormat, dstu4145};
use std::fs;
use std::path::Path;

/// Adds a target's seeds to its corpus. libFuzzer reads that after it has initialised the target.
pub fn write_seeds(target: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (number, seed) in vectors(target).enumerate() {
        fs::write(folder.join(format!("vector-{number}")), seed).unwrap();
    }
    let curves = if target == "dstu4145" { dstu4145::curves() } else { Curve::all() };
    for (index, curve) in (0..).zip(curves) {
        for (number, seed) in seeds(target, index, curve).iter().enumerate() {
            fs::write(folder.join(format!("{}-{number}", curve.name())), seed).unwrap();
        }
    }
}

/// What the library cannot write: certificates, bundles, BER and containers. The files are the strings that follow a
/// certain name in the JSON.
fn vectors(target: &str) -> impl Iterator<Item = Vec<u8>> {
    const PLAIN: &str = include_str!("../../../tests/vectors/key-files.json");
    const ENCRYPTED: &str = include_str!("../../../tests/vectors/encrypted-keys.json");
    const CONTAINERS: &str = include_str!("../../../tests/vectors/containers.json");
    const DSTU: &str = include_str!("../../../tests/vectors/dstu4145/bouncy-castle-files.json");
    let (json, name, decode): (_, _, fn(&str) -> Vec<u8>) = match target {
        "encrypted_keys" => (ENCRYPTED, r#""base64":"#, |text| Base64::decode_vec(text).unwrap()),
        // Its files are the strings that are base64 of a SEQUENCE.
        "dstu4145" => (DSTU, r#"":"#, |text| {
            Base64::decode_vec(text)
                .ok()
                .filter(|der| der.first() == Some(&0x30))
                .unwrap_or_default()
        }),
        "key_files" => (PLAIN, r#""hex":"#, |text| base16ct::lower::decode_vec(text).unwrap()),
        "pem" => (PLAIN, r#""text":"#, |text| text.replace("\\n", "\n").into()),
        _ => ("", "none", |_| Vec::new()),
    };
    let strings =
        |json: &'static str, name| json.split(name).skip(1).map(|it| it.split('"').nth(1).unwrap());
    let containers = if ["encrypted_keys", "dstu4145"].contains(&target) { CONTAINERS } else { "" };
    strings(json, name).chain(strings(containers, r#""base64":"#)).map(decode)
}

fn seeds(target: &str, index: u8, curve: &Curve) -> Vec<Vec<u8>> {
    let (key, parameters) = (fixed_key(curve), curve.parameters());
    let (secret, public) = (key.to_bytes(), key.public_key());
    let point = public.to_bytes(PointFormat::Uncompressed);
    let signature = key.sign(HASHES[2], MESSAGE);
    let (compact, der) = (signature.to_compact(), signature.to_der());
    // By OID, and by explicit parameters.
    let curves = [curve.oid(), None].into_iter().flat_map(|oid| write_curve(oid, parameters));
    let types = [KeyType::Sec1, KeyType::Pkcs8, KeyType::Spki];
    let documents =
        curves.flat_map(|der| types.map(|it| (it.label(), it.write(&der, &secret, &point))));

    match target {
        "dstu4145" => {
            let key = dstu4145::SecretKey::from_bytes(curve, &secret).unwrap();
            let signature = key.sign(dstu4145::Hash::Gost34311, MESSAGE).to_bytes();
            [key.public_key().to_compressed().unwrap(), signature]
                .map(|it| [&[index], &*it].concat())
                .into()
        }
        "points" => FORMATS.map(|format| [&[index], &*public.to_bytes(format)].concat()).into(),
        "signatures" => vec![[&[index, 2], &*compact].concat(), [&[index, 2], &*der].concat()],
        "key_files" => documents.map(|(_, der)| der.to_vec()).collect(),
        "pem" => documents.map(|(label, der)| pem(label, &der).as_bytes().to_vec()).collect(),
        "encrypted_keys" => {
            let protection =
                Protection { passphrase: PASSPHRASE, cipher: &AES_128, random: &[index; 32] };
            let pkcs8 = protection.encrypt_pkcs8(&key.to_pkcs8_der().unwrap(), 1);
            let legacy = protection.encrypt_sec1(&key.to_sec1_der().unwrap());
            vec![pkcs8.to_vec(), legacy.as_bytes().to_vec()]
        }
        "curve_parameters" => {
            let polynomial = &parameters.polynomial;
            let exponents = polynomial.taps().chain([polynomial.degree()]);
            let exponents: Vec<u8> = exponents.flat_map(|e| (e as u16).to_be_bytes()).collect();
            let trimmed = |number: Integer| {
                number.to_be_bytes().into_iter().skip_while(|&byte| byte == 0).collect::<Vec<_>>()
            };
            let coordinates = [parameters.a, parameters.b, parameters.gx, parameters.gy];
            let ([a, b, gx, gy], n) =
                (&coordinates.map(|it| trimmed(it.to_integer())), &trimmed(parameters.n));
            vec![joined(&[], &[&parameters.cofactor.to_le_bytes(), &exponents, a, b, gx, gy, n])]
        }
        "c_interface" => {
            let digest = HASHES[2].digest(MESSAGE);
            let calls: [&[&[u8]]; 12] = [
                &[],
                &[&secret],
                &[&point],
                &[&point],
                &[&secret, &point],
                &[&secret, &point],
                &[&secret, MESSAGE],
                &[&secret, &digest],
                &[&point, MESSAGE, &compact],
                &[&point, &digest, &compact],
                &[&compact],
                &[&der],
            ];
            let head = |function| [function, index, if function < 6 { 1 } else { 5 }, 200, 0];
            (0..).zip(calls).map(|(function, fields)| joined(&head(function), fields)).collect()
        }
        _ => panic!("{target} has no seeds"),
    }
}

/// What [`crate::fields`] splits, after a head.
fn joined(head: &[u8], fields: &[&[u8]]) -> Vec<u8> {
    fields.iter().fold(head.to_vec(), |all, field| [&all, &[field.len() as u8][..], field].concat())
}
