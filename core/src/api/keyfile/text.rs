//! Finds the DER in a file, however it was saved.
//!
//! Base64 and hex digits may spell a secret. Masks tell them from other characters, and they are
//! compared with nothing, so timing shows the file's layout alone.

use super::asn1::Buffer;
use crate::error::Error;
use crate::secret::reveal;
use alloc::vec::Vec;
use base64ct::{Base64Unpadded, Encoding};
use crypto_bigint::Choice;
use zeroize::Zeroizing;

/// The file itself if it is DER, or else its PEM blocks that may concern a key, or else its bare base64.
pub fn der_blocks(file: &[u8]) -> Result<Vec<Buffer>, Error> {
    if starts_like_der(file) {
        return Ok(alloc::vec![Zeroizing::new(file.to_vec())]);
    }
    let text = without_layout(file);
    let blocks = pem_blocks(&text)?;
    // A SEQUENCE starts with M in base64, and no key is as short as this.
    if blocks.is_empty() && text.len() > 32 && text[0] == b'M' && is_base64(&text) {
        let der = decode_base64(&text)?;
        return if starts_like_der(&der) { Ok(alloc::vec![der]) } else { Err(Error::KeyFileNoKey) };
    }
    Ok(blocks)
}

/// Text can start with `0` too, the tag of a SEQUENCE, but no long length or further tag follows it there.
fn starts_like_der(file: &[u8]) -> bool {
    matches!(
        file,
        [0x06, ..] | [0x30, 0x80..=0xff, ..] | [0x30, _, 0x02, ..] | [0x30, _, 0x30, _, 0x06, ..]
    )
}

/// Drops white space, quotes and the escapes of a string literal. PEM is ASCII, so it also drops zero bytes
/// and those above 127, which disposes of byte-order marks and UTF-16.
fn without_layout(file: &[u8]) -> Buffer {
    let mut text = Zeroizing::new(Vec::with_capacity(file.len()));
    let mut is_escaped = false;
    for &byte in file {
        if is_digit(byte) {
            if !(is_escaped && b"nrt".iter().any(|&letter| is(byte, letter))) {
                text.push(byte);
            }
            is_escaped = false;
        } else if byte != 0 {
            is_escaped = byte == b'\\';
            if byte.is_ascii_graphic() && !b"\\\"'".contains(&byte) {
                text.push(byte);
            }
        }
    }
    text
}

/// `text` has no spaces, so neither have the labels.
fn pem_blocks(text: &[u8]) -> Result<Vec<Buffer>, Error> {
    let mut blocks = Vec::new();
    let mut open: Option<(&[u8], Vec<&[u8]>)> = None;
    let between_dashes = text.split(|&byte| is(byte, b'-')).filter(|piece| !piece.is_empty());
    for piece in between_dashes {
        if let Some(label) = piece.strip_prefix(b"BEGIN") {
            if open.replace((label, Vec::new())).is_some_and(|(label, _)| concerns_key(label)) {
                return Err(Error::KeyFileTruncated);
            }
        } else if let Some(label) = piece.strip_prefix(b"END") {
            match open.take() {
                Some((begun, body)) if concerns_key(begun) => {
                    blocks.push(decode_block(begun, &body, label)?);
                }
                None if concerns_key(label) => return Err(Error::KeyFileTruncated),
                _ => {}
            }
        } else if let Some((_, body)) = &mut open {
            body.push(piece);
        }
    }
    if open.is_some() { Err(Error::KeyFileTruncated) } else { Ok(blocks) }
}

/// Labels are often wrong, so they only rule blocks out. The DER says what the others are.
fn concerns_key(label: &[u8]) -> bool {
    [&b"KEY"[..], b"CERTIFICATE", b"CERTIFICATEREQUEST", b"ECPARAMETERS"]
        .iter()
        .any(|ending| label.ends_with(ending))
}

/// `body` is in pieces where it has dashes, which only headers do.
fn decode_block(label: &[u8], body: &[&[u8]], end_label: &[u8]) -> Result<Buffer, Error> {
    match body {
        [b"Proc", ..] => Err(Error::KeyFileEncrypted),
        _ if label.starts_with(b"OPENSSH") || label.starts_with(b"SSH2") => {
            Err(Error::KeyFileOtherAlgorithm)
        }
        [base64] if !is_base64(base64) => Err(Error::KeyFileMalformed),
        [base64] if concerns_key(end_label) => decode_base64(base64),
        [] | [_] => Err(Error::KeyFileTruncated),
        _ => Err(Error::KeyFileMalformed),
    }
}

/// The characters are known to be valid, so only a loss of some can make this fail.
fn decode_base64(text: &[u8]) -> Result<Buffer, Error> {
    let digits = without_padding(text);
    let mut der = Zeroizing::new(alloc::vec![0; digits.len() * 3 / 4]);
    Base64Unpadded::decode(digits, &mut der).map_err(|_| Error::KeyFileTruncated)?;
    Ok(der)
}

fn is_base64(text: &[u8]) -> bool {
    without_padding(text).iter().all(|&byte| is_digit(byte))
}

fn without_padding(text: &[u8]) -> &[u8] {
    &text[..text.len() - text.iter().rev().take_while(|&&byte| is(byte, b'=')).count()]
}

/// Whether this is a digit of base64. That much may show.
fn is_digit(byte: u8) -> bool {
    let within = |first: u8, last: u8| Choice::from_u8_le(byte.wrapping_sub(first), last - first);
    reveal(within(b'A', b'Z') | within(b'a', b'z') | within(b'/', b'9') | within(b'+', b'+'))
}

/// For characters of layout, which may show.
fn is(byte: u8, character: u8) -> bool {
    reveal(Choice::from_u8_eq(byte, character))
}
