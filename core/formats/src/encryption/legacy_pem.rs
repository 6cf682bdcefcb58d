//! OpenSSL's encrypted PEM, whose headers are those of RFC 1421.

use super::ciphers;
use super::derivation::{Derivation, Method};
use super::hashes::MD5;
use super::sealed::Sealed;
use crate::error::{Error, Result};
use crate::secret::buffer;
use crate::text::characters::{decode_base64, is_base64};
use crate::text::diagnosis;

/// `text` has no white space, so only the IV's known length tells where the base64 starts.
pub fn read(text: &[u8]) -> Result<Sealed> {
    let info =
        text.strip_prefix(b"Proc-Type:4,ENCRYPTEDDEK-Info:").ok_or(Error::KeyFileMalformed)?;
    let after = |name: &str| info.strip_prefix(name.as_bytes())?.strip_prefix(b",");
    let named = ciphers::NAMED.iter().find_map(|it| Some((it.decryptor, after(it.name)?)));
    let (cipher, rest) = named.ok_or(Error::KeyFileUnknownEncryption)?;
    let (hex, base64) =
        rest.split_at_checked(2 * cipher.iv_bytes).ok_or(Error::KeyFileTruncated)?;
    let iv = base16ct::mixed::decode_vec(hex).or(Err(Error::KeyFileMalformed))?;
    if !is_base64(base64) {
        return Err(diagnosis::of_base64(base64));
    }
    Sealed::new(cipher, Some(buffer(&iv)), derivation(&iv), decode_base64(base64)?)
}

pub fn derivation(iv: &[u8]) -> Derivation {
    Derivation { method: Method::Pbkdf1, hash: MD5, count: 1, salt: buffer(&iv[..8]) }
}
