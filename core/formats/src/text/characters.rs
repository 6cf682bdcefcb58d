//! Questions about text that may spell a secret.
//!
//! Masks tell base64 digits from other characters, and no branch tells one digit from another. So timing shows the
//! file's layout alone.

use crate::error::{Error, Result};
use crate::secret::{Buffer, are_equal, reveal};
use alloc::vec::Vec;
use base64ct::{Base64Unpadded, Encoding};
use ctutils::Choice;

/// Whether this is a digit of base64. That much may show.
pub fn is_digit(byte: u8) -> bool {
    let within = |first: u8, last: u8| Choice::from_u8_le(byte.wrapping_sub(first), last - first);
    reveal(within(b'A', b'Z') | within(b'a', b'z') | within(b'/', b'9') | within(b'+', b'+'))
}

/// For characters of layout, which may show.
pub fn is(byte: u8, character: u8) -> bool {
    reveal(Choice::from_u8_eq(byte, character))
}

/// How often a word of the layout occurs.
pub fn count(text: &[u8], word: &[u8]) -> usize {
    text.windows(word.len()).filter(|window| are_equal(window, word)).count()
}

pub fn is_base64(text: &[u8]) -> bool {
    without_padding(text).iter().all(|&byte| is_digit(byte))
}

/// The characters are known to be valid, so only a loss of some can make this fail.
pub fn decode_base64(text: &[u8]) -> Result<Buffer> {
    let digits = without_padding(text);
    let mut bytes = Buffer::new(alloc::vec![0; digits.len() * 3 / 4]);
    Base64Unpadded::decode(digits, &mut bytes).map_err(|_| Error::KeyFileTruncated)?;
    Ok(bytes)
}

fn without_padding(text: &[u8]) -> &[u8] {
    &text[..text.len() - text.iter().rev().take_while(|&&byte| is(byte, b'=')).count()]
}

/// Drops white space, quotes and the escapes of a string literal. PEM is ASCII, so it also drops zero bytes
/// and those above 127, which disposes of byte-order marks and UTF-16.
pub fn without_layout(file: &[u8]) -> Buffer {
    let mut text = Buffer::new(Vec::with_capacity(file.len()));
    let mut is_escaped = false;
    for &byte in file {
        if is_digit(byte) {
            let is_escape = |letters: &[u8]| is_escaped && letters.iter().any(|&it| is(byte, it));
            if is_escape(b"ux") {
                // A character's number follows. It must not pass for base64.
                text.push(b'\\');
            } else if !is_escape(b"nrt") {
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
