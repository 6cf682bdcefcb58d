//! PKCS#12 files (RFC 7292): safes, plain or encrypted, that hold bags of keys and certificates, all under one MAC.

use super::derivation::{Derivation, Method, Passphrase, Purpose};
use super::hashes;
use super::scheme::{self, read_count, read_derivation, read_hmac};
use super::sealed::{Part, Sealed};
use crate::ber::{Element, Identified, OCTET_STRING, SET, tagged};
use crate::error::{Error, Result, require};
use crate::secret::Buffer;
use crate::structure::Structure;
use alloc::boxed::Box;
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;

const DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.1");
const ENCRYPTED_DATA: Oid = Oid::new_unwrap("1.2.840.113549.1.7.6");
const KEY_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.1");
const SHROUDED_KEY_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.2");
const CERTIFICATE_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.3");
const SAFE_BAG: Oid = Oid::new_unwrap("1.2.840.113549.1.12.10.1.6");
const FRIENDLY_NAME: Oid = Oid::new_unwrap("1.2.840.113549.1.9.20");
const X509_CERTIFICATE: Oid = Oid::new_unwrap("1.2.840.113549.1.9.22.1");
const PBMAC1: Oid = Oid::new_unwrap("1.2.840.113549.1.5.14");
/// `[0] IMPLICIT OCTET STRING`.
const ENCRYPTED_CONTENT: u8 = 0x80;
/// Of safes inside bags.
const MAX_DEPTH: usize = 8;

pub fn read(pfx: Element<'_>, parts: &mut Vec<Part>) -> Result<()> {
    let ([_version, content], mac) = pfx.split()?;
    let safes = read_data(Identified::read(content)?)?;
    parts.extend(mac.first().map(|&mac| read_mac(mac, safes.clone())).transpose()?.map(Part::Mac));
    for safe in Element::read(&safes)?.items() {
        let safe = Identified::read(safe?)?;
        if safe.oid == ENCRYPTED_DATA {
            let [_version, info] = safe.required()?.inside(0)?.fields()?;
            let [_type, algorithm, data] = info.fields()?;
            let data = data.octets(ENCRYPTED_CONTENT)?;
            parts.push(Part::Safe(scheme::read(Identified::read(algorithm)?, data)?));
        } else {
            parts.extend(read_bags(Element::read(&read_data(safe)?)?, 0)?);
        }
    }
    Ok(())
}

/// A ContentInfo of plain data. Its other types take a recipient's key, and not a passphrase.
fn read_data(content: Identified<'_>) -> Result<Buffer> {
    require(content.oid == DATA, Error::KeyFileUnknownEncryption)?;
    content.required()?.inside(0)?.octets(OCTET_STRING)
}

/// Bags of other kinds hold no key and no certificate.
pub fn read_bags(safe: Element<'_>, depth: usize) -> Result<Vec<Part>> {
    require(depth <= MAX_DEPTH, Error::KeyFileTooDeep)?;
    let mut parts = Vec::new();
    for bag in safe.items() {
        let ([kind, value], rest) = bag?.split()?;
        let name = tagged(&rest, SET).and_then(|it| it.attribute(FRIENDLY_NAME));
        let (value, name) = (value.inside(0)?, name.map(Element::text));
        match kind.decode()? {
            KEY_BAG => parts.push(Part::Plain(Structure::from_der(value.encoded, name)?)),
            SHROUDED_KEY_BAG => parts.push(Part::Key(scheme::read_key(value)?, name)),
            CERTIFICATE_BAG if Identified::read(value)?.oid == X509_CERTIFICATE => {
                let der = Identified::read(value)?.required()?.inside(0)?.octets(OCTET_STRING)?;
                parts.push(Part::Plain(Structure::from_der(&der, name)?));
            }
            SAFE_BAG => parts.extend(read_bags(value, depth + 1)?),
            _ => {}
        }
    }
    Ok(parts)
}

fn read_mac(mac_data: Element<'_>, message: Buffer) -> Result<Sealed> {
    let ([digest, salt], count) = mac_data.split()?;
    let [algorithm, tag] = digest.fields()?;
    let (algorithm, tag) = (Identified::read(algorithm)?, tag.octets(OCTET_STRING)?);
    let (derivation, hash, length) = if algorithm.oid == PBMAC1 {
        // RFC 9579 has a salt and a count of its own. With a short key, wrong passphrases would pass (§9).
        let [derivation, hmac] = algorithm.required()?.fields()?;
        let (derivation, length) = read_derivation(derivation)?;
        let length = length.filter(|&it| it <= 256).ok_or(Error::KeyFileMalformed)?;
        require(length >= 20, Error::KeyFileShortMacKey)?;
        (derivation, read_hmac(hmac)?, length as usize)
    } else {
        let hash = hashes::find(|hash| hash.oid == algorithm.oid)?;
        let count = count.first().map_or(Ok(1), |&it| read_count(it))?;
        let salt = salt.octets(OCTET_STRING)?;
        (Derivation { method: Method::Pkcs12, hash, count, salt }, hash, hash.output_bytes)
    };
    let (iterations, is_pkcs12) = (derivation.cost(&[length])?, algorithm.oid != PBMAC1);
    let attempt = Box::new(move |passphrase: Passphrase<'_>| {
        let key = derivation.derive(passphrase, Purpose::Mac, length);
        (hash.is_hmac)(&key, &message, &tag).then(Buffer::default)
    });
    Ok(Sealed { attempt, iterations, is_pkcs12 })
}
