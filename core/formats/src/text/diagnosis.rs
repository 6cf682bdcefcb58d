//! Names what happened to a file that cannot be read. Nothing here decodes it: the program that escaped a file knows best
//! how to undo that. Text comes without its layout.

use super::characters::{count, is, is_base64, is_digit};
use crate::ber::is_wrapped_point;
use crate::error::Error;

/// Formats that their first bytes give away.
pub fn of_binary(file: &[u8]) -> Option<Error> {
    match file {
        // JCEKS, and Bouncy Castle's BKS and UBER, whose version is followed by the length of a salt.
        [0xce, 0xce, 0xce, 0xce, ..] | [0, 0, 0, 1 | 2, 0, 0, 0, 20, ..] => {
            Some(Error::KeyFileJavaKeystore)
        }
        _ if is_wrapped_point(file) => Some(Error::KeyFileWrappedPoint),
        _ => None,
    }
}

/// Word processors turn hyphens into dashes that are not ASCII, and so leave a BEGIN or an END with none before it.
pub fn of_dashes(file: &[u8], text: &[u8]) -> Option<Error> {
    let lacks_dash = |line: &[u8]| count(text, &line[1..]) > count(text, line);
    let is_mangled = !file.is_ascii()
        && !text.is_empty()
        && [&b"-BEGIN"[..], b"-ENDP", b"-ENDE", b"-ENDC"].into_iter().any(lacks_dash)
        && count(text, b"BEGIN") > 0;
    is_mangled.then_some(Error::KeyFileDashes)
}

/// The base64 of a SEQUENCE, of PEM that may follow a few words, or of a keystore. No key is as short as 32 digits.
pub fn starts_like_base64_file(text: &[u8]) -> bool {
    // Five dashes, at each of the three places in a group of bytes, give these.
    let has_dashes = || [b"LS0t", b"0tLS", b"tLS0"].iter().any(|digits| count(text, *digits) > 0);
    text.len() > 32
        && (matches!(text, [b'M', b'A'..=b'I', ..])
            || [b"/u3+", b"zs7O", b"BgUr", b"Bggq"].iter().any(|start| text.starts_with(*start))
            || has_dashes())
}

pub fn of_text_without_blocks(text: &[u8]) -> Error {
    let has = |word: &[u8]| count(text, word) > 0;
    match text {
        _ if has(b"application/pkcs7-") || has(b"application/x-pkcs7-") => Error::KeyFileSmime,
        [b'<', ..] if has(b"KeyValue") => Error::KeyFileXmlKeyValue,
        [b'<', ..] if has(b">M") => Error::KeyFileXml,
        [b'{' | b'[', ..] if has(b":M") || has(b"[M") || has(b"LS0t") => Error::KeyFileJson,
        [b':', inner @ .., b':'] if starts_like_base64_file(inner) => Error::KeyFileColons,
        [b'%', b'3', b'A' | b'a', b'M', ..] => Error::KeyFileUrl,
        _ if starts_like_base64_file(text) => of_escapes(text).unwrap_or_else(|| of_base64(text)),
        _ if has(b"BEGIN") => of_escapes(text).unwrap_or(Error::KeyFileNoKey),
        _ => Error::KeyFileNoKey,
    }
}

/// The first sign of a transport's escaping.
pub fn of_escapes(text: &[u8]) -> Option<Error> {
    (0..text.len()).filter(|&place| !is_digit(text[place])).find_map(|place| match text[place..] {
        [b'\\', ..] => Some(Error::KeyFileJson),
        [b'%', first, second, ..] if first.is_ascii_hexdigit() && second.is_ascii_hexdigit() => {
            Some(Error::KeyFileUrl)
        }
        [b'&', b'#', ..] | [b'<', b'b' | b'B' | b'/', ..] => Some(Error::KeyFileXml),
        // A named entity, such as &plus; or &NewLine;.
        [b'&', ref name @ ..] if name.iter().take(8).any(|&it| is(it, b';')) => {
            Some(Error::KeyFileXml)
        }
        // The lines of a PEM block as an array of strings.
        [b',', ..] if place == 0 => Some(Error::KeyFileJson),
        _ => None,
    })
}

/// For what should be base64, and is not.
pub fn of_base64(text: &[u8]) -> Error {
    let is_url_safe = text.split(|&byte| is(byte, b'-') || is(byte, b'_')).all(is_base64)
        && count(text, b"+") + count(text, b"/") == 0;
    if is_url_safe { Error::KeyFileBase64Url } else { Error::KeyFileMalformed }
}
