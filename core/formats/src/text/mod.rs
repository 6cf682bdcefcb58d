//! Finds the DER in a file, however it was saved.

pub mod characters;
pub mod diagnosis;

use crate::error::{Error, Result, require};
use crate::secret::{Buffer, buffer, wiping_stack};
use alloc::vec::Vec;
use characters::{decode_base64, is, is_base64, without_layout};

/// The bundle of Ukraine's authorities takes half of this as PEM.
const MAX_FILE_BYTES: usize = 2 << 20;
/// On each side of a BEGIN or END line.
const DASHES: usize = 5;

pub enum Block {
    /// One or more elements of DER or BER.
    Der(Buffer),
    /// OpenSSL's encrypted PEM: its headers and its base64, with no white space.
    LegacyPem(Buffer),
    Jks(Buffer),
}

/// The file itself if it is DER, or else its PEM blocks that may concern a key, or else either of those from the
/// file's bare base64. There is at least one.
pub fn blocks(file: &[u8]) -> Result<Vec<Block>> {
    require(file.len() <= MAX_FILE_BYTES, Error::KeyFileTooLarge)?;
    wiping_stack(&|| {
        der_or_pem(file, &|text| {
            if !diagnosis::starts_like_base64_file(text) || !is_base64(text) {
                return Err(diagnosis::of_text_without_blocks(text));
            }
            der_or_pem(&decode_base64(text)?, &|_| Err(Error::KeyFileNoKey))
        })
    })
}

type Blocks = Result<Vec<Block>>;

/// `otherwise` gets the text of a file that is neither, without its layout.
fn der_or_pem(file: &[u8], otherwise: &dyn Fn(&[u8]) -> Blocks) -> Blocks {
    if starts_like_der(file) {
        return Ok(alloc::vec![Block::Der(buffer(file))]);
    } else if file.starts_with(&[0xfe, 0xed, 0xfe, 0xed]) {
        return Ok(alloc::vec![Block::Jks(buffer(file))]);
    } else if let Some(error) = diagnosis::of_binary(file) {
        return Err(error);
    }
    let text = without_layout(file);
    let blocks = pem_blocks(&text).and_then(|found| match found.is_empty() {
        true => otherwise(&text),
        false => Ok(found),
    });
    blocks.map_err(|error| diagnosis::of_dashes(file, &text).unwrap_or(error))
}

/// Text can start with `0` too, the tag of a SEQUENCE, but no long length or further tag follows it there.
pub fn starts_like_der(file: &[u8]) -> bool {
    matches!(
        file,
        [0x06, ..]
            | [0x30, 0x80..=0xff, ..]
            | [0x30, _, 0x02 | 0x06, ..]
            | [0x30, _, 0x30, 0x80..=0x88, ..]
            | [0x30, _, 0x30, _, 0x06, ..]
    )
}

/// Whether OpenSSL would take another block in place of this certificate or request. It passes over a block unless its BEGIN
/// is a whole line with a label that it knows, and finds such a line even inside DER.
pub fn is_passed_over(file: &[u8], certificate: &[u8]) -> bool {
    const LABELS: &str = "CERTIFICATE,X509 CERTIFICATE,TRUSTED CERTIFICATE,CERTIFICATE REQUEST,NEW CERTIFICATE REQUEST";
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let mut lines = file.split(|&byte| is(byte, b'\n')).map(<[u8]>::trim_ascii_end);
    let mut has_key = false;
    while let Some(line) = lines.next() {
        let label = line.strip_prefix(b"-----BEGIN ").and_then(|it| it.strip_suffix(b"-----"));
        let Some(label) = label.filter(|it| it.len() < 32) else { continue };
        has_key |= label.ends_with(b"KEY");
        if LABELS.as_bytes().split(|&byte| byte == b',').any(|known| known == label) {
            let body: Vec<_> = lines.take_while(|it| !it.starts_with(b"-----END")).collect();
            let digits = without_layout(&Buffer::new(body.concat()));
            return !decode_base64(&digits).is_ok_and(|der| der.starts_with(certificate));
        }
    }
    has_key
}

/// A BEGIN line whose END has not come yet.
struct Opening<'a> {
    label: &'a [u8],
    body_start: usize,
    /// Without dashes of its own, it may be only words that start with BEGIN.
    has_dashes: bool,
}

/// `text` has no spaces or line breaks, so it is read as the pieces between its dashes.
fn pem_blocks(text: &[u8]) -> Blocks {
    let mut blocks = Vec::new();
    let mut open: Option<Opening<'_>> = None;
    let (mut next, mut last_end, mut follows_marker) = (0, 0, false);
    for piece in text.split(|&byte| is(byte, b'-')) {
        let start = next;
        next += piece.len() + 1;
        if piece.is_empty() {
            continue;
        }
        // The dashes that close one line do not also open the next.
        let has_dashes = start - last_end > 1 + if follows_marker { DASHES } else { 0 };
        let (begin, end) = (piece.strip_prefix(b"BEGIN"), piece.strip_prefix(b"END"));
        if let Some(label) = begin {
            let opening = Opening { label, body_start: start + piece.len(), has_dashes };
            let is_lost = |it: Opening<'_>| it.has_dashes && concerns_key(it.label);
            if open.replace(opening).is_some_and(is_lost) && !follows_marker {
                return Err(Error::KeyFileTruncated);
            }
        } else if let Some(label) = end {
            match open.take() {
                // Only words, such as BEGIN USER KEY and END USER KEY.
                Some(opening) if !opening.has_dashes && follows_marker => {}
                Some(opening) if concerns_key(opening.label) => {
                    let body = &text[opening.body_start..last_end];
                    blocks.push(decode_block(opening.label, body, label)?);
                }
                None if has_dashes && !follows_marker && concerns_key(label) => {
                    return Err(Error::KeyFileTruncated);
                }
                _ => {}
            }
        }
        (last_end, follows_marker) = (start + piece.len(), begin.or(end).is_some());
    }
    let is_cut_off = open.is_some_and(|opening| opening.has_dashes);
    if is_cut_off { Err(Error::KeyFileTruncated) } else { Ok(blocks) }
}

/// Labels are often wrong, so they only rule blocks out. The DER says what the others are.
fn concerns_key(label: &[u8]) -> bool {
    let endings = "KEY CERTIFICATE CERTIFICATEREQUEST ECPARAMETERS PKCS7 SIGNEDDATA CMS PKCS12";
    endings.as_bytes().split(|&byte| byte == b' ').any(|ending| label.ends_with(ending))
}

/// `body` starts with the dashes that close the BEGIN line.
fn decode_block(label: &[u8], body: &[u8], end_label: &[u8]) -> Result<Block> {
    let body = &body[body.iter().take_while(|&&byte| is(byte, b'-')).count()..];
    if label.starts_with(b"OPENSSH") || label.starts_with(b"SSH2") {
        Err(Error::KeyFileOtherAlgorithm)
    } else if let Some(error) = diagnosis::of_escapes(body) {
        Err(error)
    } else if body.starts_with(b"Proc-Type:") {
        Ok(Block::LegacyPem(buffer(body)))
    } else if !is_base64(body) {
        Err(diagnosis::of_base64(body))
    } else if body.is_empty() || !concerns_key(end_label) {
        Err(Error::KeyFileTruncated)
    } else {
        decode_base64(body).map(Block::Der)
    }
}
