//! Java's JKS keystores, as OpenJDK's `JavaKeyStore` and `KeyProtector` write them. Numbers are big-endian.

use super::derivation::Passphrase;
use super::hashes::SHA1;
use super::sealed::{Part, Sealed};
use crate::ber::{Element, Identified, OCTET_STRING, take_bytes};
use crate::error::{Error, Result, require};
use crate::secret::{Buffer, are_equal, buffer};
use crate::structure::Structure;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use der::asn1::ObjectIdentifier as Oid;

const KEY_PROTECTOR: Oid = Oid::new_unwrap("1.3.6.1.4.1.42.2.17.1.1");
const DIGEST_BYTES: usize = 20;

pub fn read(file: &[u8], parts: &mut Vec<Part>) -> Result<()> {
    let rest = &mut &file[4..];
    let (version, count) = (take_number(rest, 4)?, take_number(rest, 4)?);
    require(version == 1 || version == 2, Error::KeyFileMalformed)?;
    let first = parts.len();
    for _ in 0..count {
        let (tag, alias, _date) =
            (take_number(rest, 4)?, take_field(rest, 2)?, take_bytes(rest, 8)?);
        let mut name = Some(decode_alias(alias));
        let certificates = match tag {
            1 => {
                parts.push(Part::Key(read_key(take_field(rest, 4)?)?, name.clone()));
                take_number(rest, 4)?
            }
            2 => 1,
            _ => return Err(Error::KeyFileMalformed),
        };
        for _ in 0..certificates {
            let kind = if version == 2 { take_field(rest, 2)? } else { b"X.509" };
            // A key that has no certificate yet may have an empty one. Only the first of a chain has the alias.
            if let (b"X.509", der @ [_, ..]) = (kind, take_field(rest, 4)?) {
                parts.push(Part::Plain(Structure::from_der(der, name.take())?));
            }
        }
    }
    let (body, digest) =
        (buffer(&file[..file.len() - rest.len()]), buffer(take_bytes(rest, DIGEST_BYTES)?));
    let check = move |passphrase: Passphrase<'_>| {
        let expected = (SHA1.iterate)(&[&utf16(passphrase), b"Mighty Aphrodite", &body], 1);
        are_equal(&expected, &digest).then(Buffer::default)
    };
    parts.insert(
        first,
        Part::Mac(Sealed { attempt: Box::new(check), iterations: 1, is_pkcs12: false }),
    );
    Ok(())
}

/// A salt, the key under a chain of digests that starts from the salt, and a digest of the key.
fn read_key(info: &[u8]) -> Result<Sealed> {
    let [algorithm, data] = Element::read(info)?.fields()?;
    require(Identified::read(algorithm)?.oid == KEY_PROTECTOR, Error::KeyFileUnknownEncryption)?;
    let data = data.octets(OCTET_STRING)?;
    require(data.len() > 2 * DIGEST_BYTES, Error::KeyFileTruncated)?;
    let iterations = (data.len() / DIGEST_BYTES) as u64;
    let attempt = Box::new(move |passphrase: Passphrase<'_>| {
        let (salt, rest) = data.split_first_chunk::<DIGEST_BYTES>()?;
        let (encrypted, digest) = rest.split_last_chunk::<DIGEST_BYTES>()?;
        let (passphrase, mut stream, mut plain) =
            (utf16(passphrase), buffer(salt), buffer(encrypted));
        for block in plain.chunks_mut(DIGEST_BYTES) {
            stream = (SHA1.iterate)(&[&passphrase, &stream], 1);
            block.iter_mut().zip(stream.iter()).for_each(|(byte, mask)| *byte ^= mask);
        }
        are_equal(&(SHA1.iterate)(&[&passphrase, &plain], 1), digest).then_some(plain)
    });
    Ok(Sealed { attempt, iterations, is_pkcs12: false })
}

/// As PKCS#12 spells it, but for the final zero.
fn utf16(passphrase: Passphrase<'_>) -> Buffer {
    let wide = passphrase.wide();
    buffer(&wide[..wide.len() - 2])
}

/// Java's modified UTF-8 encodes each unit of UTF-16 on its own.
fn decode_alias(bytes: &[u8]) -> String {
    let unit = |bytes: &[u8]| {
        let lead = bytes[0] & 0x7f >> bytes[0].leading_ones().min(7);
        bytes[1..].iter().fold(u16::from(lead), |sum, byte| sum << 6 | u16::from(byte & 0x3f))
    };
    String::from_utf16_lossy(
        &bytes.chunk_by(|_, next| next & 0xc0 == 0x80).map(unit).collect::<Vec<_>>(),
    )
}

fn take_number(rest: &mut &[u8], width: usize) -> Result<usize> {
    Ok(take_bytes(rest, width)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

/// Bytes after their count.
fn take_field<'a>(rest: &mut &'a [u8], width: usize) -> Result<&'a [u8]> {
    let length = take_number(rest, width)?;
    take_bytes(rest, length)
}
