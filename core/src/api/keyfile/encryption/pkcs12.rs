//! PKCS#12 files (RFC 7292): safes, plain or encrypted, that hold bags of keys and certificates, all under one MAC.

use super::super::asn1::Buffer;
use super::super::ber::{Element, Identified, OCTET_STRING, SEQUENCE};
use super::derivation::{Budget, Derivation, HashFunction, Method, Passphrase, Purpose};
use super::scheme::{Encrypted, read_count, read_derivation, read_hmac};
use super::{decrypt_key, read_encrypted_pkcs8};
use crate::error::Error;
use crate::secret::wiping_stack;
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;
use zeroize::Zeroizing;

const DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.1");
const ENCRYPTED_DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.6");
const KEY_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.1");
const SHROUDED_KEY_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.2");
const CERTIFICATE_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.3");
const X509_CERTIFICATE: Oid = Oid::new_unwrap("1.2.840.113549.1.9.22.1");
const PBMAC1: Oid = Oid::new_unwrap("1.2.840.113549.1.5.14");
/// `[0] IMPLICIT OCTET STRING`.
const ENCRYPTED_CONTENT: u8 = 0x80;

pub struct Store {
    /// The bytes that the MAC covers.
    safes: Buffer,
    mac: Option<Mac>,
    encrypted_safes: Vec<Encrypted>,
    /// Those of the plain safes.
    bags: Bags,
}

impl Store {
    pub fn read(pfx: Element<'_>, budget: &mut Budget) -> Result<Self, Error> {
        let [_version, content, ref mac @ ..] = pfx.fields()?[..] else {
            return Err(Error::KeyFileMalformed);
        };
        let mac = mac.first().map(|&mac| Mac::read(mac, budget)).transpose()?;
        let safes = read_data(Identified::read(content)?)?;
        let (mut encrypted_safes, mut bags) = (Vec::new(), Bags::default());
        for safe in Element::read(&safes)?.items() {
            let safe = Identified::read(safe?)?;
            if safe.oid == ENCRYPTED_DATA {
                encrypted_safes.push(read_encrypted_data(safe.required()?.inside(0)?, budget)?);
            } else {
                bags.add(&read_data(safe)?, budget)?;
            }
        }
        Ok(Self { safes, mac, encrypted_safes, bags })
    }

    /// Its keys or, if it has none, its certificates.
    pub fn open(&self, passphrase: &[u8], budget: &mut Budget) -> Result<Vec<Buffer>, Error> {
        let opened = self.open_with(&Passphrase::new(passphrase), budget);
        match Passphrase::other_spelling(passphrase) {
            Some(other) if matches!(opened, Err(Error::WrongPassphrase)) => {
                self.open_with(&other, budget)
            }
            _ => opened,
        }
    }

    fn open_with(
        &self,
        passphrase: &Passphrase<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<Buffer>, Error> {
        if self.mac.as_ref().is_some_and(|mac| !mac.is_valid(passphrase, &self.safes)) {
            return Err(Error::WrongPassphrase);
        }
        let mut hidden = Bags::default();
        for safe in &self.encrypted_safes {
            hidden.add(&safe.decrypt(passphrase)?, budget).map_err(|error| match error {
                Error::KeyFileMalformed if self.mac.is_none() => Error::WrongPassphrase,
                error => error,
            })?;
        }
        let mut found = [&self.bags.keys[..], &hidden.keys].concat();
        for key in self.bags.encrypted_keys.iter().chain(&hidden.encrypted_keys) {
            found.push(decrypt_key(key, passphrase)?);
        }
        if found.is_empty() {
            found = [&self.bags.certificates[..], &hidden.certificates].concat();
        }
        if found.is_empty() { Err(Error::KeyFileNoKey) } else { Ok(found) }
    }
}

/// A ContentInfo of plain data. Its other types take a recipient's key, and not a passphrase.
fn read_data(content: Identified<'_>) -> Result<Buffer, Error> {
    if content.oid != DATA {
        return Err(Error::KeyFileUnknownEncryption);
    }
    content.required()?.inside(0)?.octets(OCTET_STRING)
}

/// RFC 5652 §8.
fn read_encrypted_data(data: Element<'_>, budget: &mut Budget) -> Result<Encrypted, Error> {
    let [_version, info, ..] = data.fields()?[..] else { return Err(Error::KeyFileMalformed) };
    let [_type, algorithm, content] = info.fields()?[..] else {
        return Err(Error::KeyFileMalformed);
    };
    Encrypted::read(algorithm, content.octets(ENCRYPTED_CONTENT)?, budget)
}

#[derive(Default)]
struct Bags {
    keys: Vec<Buffer>,
    encrypted_keys: Vec<Encrypted>,
    certificates: Vec<Buffer>,
}

impl Bags {
    /// Those of one safe. Bags of other kinds are passed over.
    fn add(&mut self, safe: &[u8], budget: &mut Budget) -> Result<(), Error> {
        let safe = Element::read(safe)?;
        safe.value_as(SEQUENCE)?;
        for bag in safe.items() {
            let bag = Identified::read(bag?)?;
            let value = bag.required()?.inside(0)?;
            match bag.oid {
                KEY_BAG => self.keys.push(Zeroizing::new(value.encoded.to_vec())),
                SHROUDED_KEY_BAG => self.encrypted_keys.push(read_encrypted_pkcs8(value, budget)?),
                CERTIFICATE_BAG => {
                    let certificate = Identified::read(value)?;
                    if certificate.oid == X509_CERTIFICATE {
                        self.certificates
                            .push(certificate.required()?.inside(0)?.octets(OCTET_STRING)?);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

struct Mac {
    derivation: Derivation,
    key_bytes: usize,
    hash: &'static HashFunction,
    tag: Buffer,
}

impl Mac {
    fn read(mac_data: Element<'_>, budget: &mut Budget) -> Result<Self, Error> {
        let [digest, salt, ref count @ ..] = mac_data.fields()?[..] else {
            return Err(Error::KeyFileMalformed);
        };
        let [algorithm, tag] = digest.fields()?[..] else { return Err(Error::KeyFileMalformed) };
        let (algorithm, tag) = (Identified::read(algorithm)?, tag.octets(OCTET_STRING)?);
        if algorithm.oid == PBMAC1 {
            // RFC 9579, which has a salt and a count of its own, and must state the key's length.
            let [derivation, hmac] = algorithm.required()?.fields()?[..] else {
                return Err(Error::KeyFileMalformed);
            };
            let (derivation, Some(length @ 1..=256)) = read_derivation(derivation, budget)? else {
                return Err(Error::KeyFileMalformed);
            };
            return Ok(Self {
                derivation,
                key_bytes: length as usize,
                hash: read_hmac(hmac)?,
                tag,
            });
        }
        let hash = HashFunction::find(|hash| hash.oid == algorithm.oid)?;
        let count = count.first().map_or(Ok(1), |&count| read_count(count))?;
        let derivation = budget.admit(Method::Pkcs12(hash, count), salt.octets(OCTET_STRING)?)?;
        Ok(Self { derivation, key_bytes: hash.output_bytes, hash, tag })
    }

    fn is_valid(&self, passphrase: &Passphrase<'_>, message: &[u8]) -> bool {
        wiping_stack(|| {
            let key = self.derivation.derive(passphrase, Purpose::Mac, self.key_bytes);
            (self.hash.is_hmac)(&key, message, &self.tag)
        })
    }
}
