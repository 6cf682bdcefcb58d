//! Encrypted files whose key and passphrase are both the secret. The typed function that encrypts would take too many
//! iterations. Each is written without the public key, which needs no wiping.

use binary_curves::internals::formats::Oid;
use binary_curves::internals::formats::ber::Element;
use binary_curves::internals::formats::encryption::{AES_256, Protection};
use binary_curves::internals::formats::secret::{Buffer, buffer};
use binary_curves::internals::formats::write::{
    KeyType, identified, identifier, integer, octets, pem, sequence,
};
use binary_curves::internals::wiping_large_stack;
use binary_curves::{Error, KeyFile, decrypt_entries};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

#[inline(never)]
pub fn write_and_open(secret: &[u8], write: fn(&[u8]) -> Buffer) {
    let file = wiping_large_stack(|| write(secret));
    KeyFile::decrypt(&file, secret).map(drop).unwrap();
    decrypt_entries(&file, secret, None).map(drop).unwrap();
}

/// For what the library cannot write. The derivation and the cipher run all the same.
#[inline(never)]
pub fn fail_to_open(secret: &[u8], file: Buffer) {
    assert_eq!(KeyFile::decrypt(&file, secret).err(), Some(Error::WrongPassphrase));
}

pub fn plain_pem(secret: &[u8]) -> Buffer {
    buffer(pem("PRIVATE KEY", &plain(KeyType::Pkcs8, secret)).as_bytes())
}

pub fn pkcs8(secret: &[u8]) -> Buffer {
    protection(secret).encrypt_pkcs8(&plain(KeyType::Pkcs8, secret), 2)
}

pub fn legacy_pem(secret: &[u8]) -> Buffer {
    protection(secret).encrypt_sec1(&plain(KeyType::Sec1, secret)).into_bytes().into()
}

/// The key is there twice: encrypted in a plain safe, and plain in an encrypted one.
pub fn pkcs12(secret: &[u8]) -> Buffer {
    let bags = |kind, key: &[u8]| sequence(&[&named(kind, &tagged(0xa0, key))]);
    let data = |bytes: &[u8]| named("1.2.840.113549.1.7.1", &tagged(0xa0, &octets(bytes)));
    let key_bag = bags("1.2.840.113549.1.12.10.1.1", &plain(KeyType::Pkcs8, secret));
    let hidden = protection(secret).encrypt_pkcs8(&key_bag, 2);
    let [scheme, ciphertext] = Element::read(&hidden).unwrap().fields().unwrap();
    let info = sequence(&[&[6, 1, 42], scheme.encoded, &tagged(0x80, ciphertext.value)]);
    let hidden = named("1.2.840.113549.1.7.6", &tagged(0xa0, &sequence(&[&integer(&[0]), &info])));
    let safes = sequence(&[&data(&bags("1.2.840.113549.1.12.10.1.2", &pkcs8(secret))), &hidden]);

    // RFC 7292's derivation, with one iteration. The passphrase is not UTF-8, so it counts as Latin-1.
    let wide = secret.iter().chain(&[0]).flat_map(|&byte| [0, byte]);
    let mut key = Sha256::new().chain_update([3; 64]).chain_update([7; 64]);
    wide.cycle()
        .take((2 * secret.len() + 2).next_multiple_of(64))
        .for_each(|byte| key.update([byte]));
    let tag =
        Hmac::<Sha256>::new_from_slice(&key.finalize()).unwrap().chain_update(&safes).finalize();
    let digest = sequence(&[&named("2.16.840.1.101.3.4.2.1", &[]), &octets(&tag.into_bytes())]);
    sequence(&[&integer(&[3]), &data(&safes), &sequence(&[&digest, &octets(&[7; 8])])])
}

pub fn scrypt_and_gost() -> Buffer {
    let costs = sequence(&[&octets(&[7; 8]), &integer(&[4]), &integer(&[2]), &integer(&[2])]);
    let cipher = named("1.2.804.2.1.1.1.1.1.1.3", &sequence(&[&octets(&[7; 8])]));
    let steps = sequence(&[&named("1.3.6.1.4.1.11591.4.11", &costs), &cipher]);
    sequence(&[&named("1.2.840.113549.1.5.13", &steps), &octets(&[7; 50])])
}

pub fn iit() -> Buffer {
    sequence(&[
        &named("1.3.6.1.4.1.19398.1.1.1.2", &sequence(&[&octets(&[7; 4])])),
        &octets(&[7; 48]),
    ])
}

pub fn jks() -> Buffer {
    [&b"\xfe\xed\xfe\xed\0\0\0\x02\0\0\0\0"[..], &[7; 20]].concat().into()
}

fn protection(passphrase: &[u8]) -> Protection<'_> {
    Protection { passphrase, cipher: &AES_256, random: &[7; 32] }
}

/// No file can state a dense polynomial, so all state one curve.
fn plain(key_type: KeyType, secret: &[u8]) -> Buffer {
    key_type.write(&identifier(Oid::new_unwrap("1.3.132.0.1")), secret, &[])
}

fn named(oid: &str, parameters: &[u8]) -> Buffer {
    identified(Oid::new_unwrap(oid), parameters)
}

fn tagged(tag: u8, value: &[u8]) -> Buffer {
    let mut element = octets(value);
    element[0] = tag;
    element
}
