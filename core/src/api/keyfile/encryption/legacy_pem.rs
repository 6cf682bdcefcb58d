//! OpenSSL's encrypted PEM, whose headers are those of RFC 1421.

use super::super::Document;
use super::super::characters::{decode_base64, is_base64};
use super::super::diagnosis;
use super::derivation::{Derivation, MD5, Method, Passphrase, Purpose};
use super::scheme::Encrypted;
use super::{Protection, ciphers};
use crate::error::Error;
use alloc::string::String;
use zeroize::Zeroizing;

/// `text` has no white space, so only the IV's known length tells where the base64 starts.
pub fn read(text: &[u8]) -> Result<Encrypted, Error> {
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
    Encrypted::new(derivation(&iv), cipher, Some(Zeroizing::new(iv)), decode_base64(base64)?)
}

pub fn write(protection: &Protection<'_>, sec1: &[u8]) -> Zeroizing<String> {
    let Protection { passphrase, cipher, random: [_, iv] } = *protection;
    let iv = &iv[..cipher.decryptor.iv_bytes];
    let key = derivation(iv).derive(
        &Passphrase::new(passphrase),
        Purpose::Key,
        cipher.decryptor.key_bytes,
    );
    let pem = Document { label: "EC PRIVATE KEY", der: cipher.encrypt(&key, iv, sec1) }.to_pem();
    let hex = base16ct::upper::encode_string(iv);
    let (begin, rest) = pem.split_at("-----BEGIN EC PRIVATE KEY-----".len());
    let headers = "\nProc-Type: 4,ENCRYPTED\nDEK-Info: ";
    Zeroizing::new([begin, headers, cipher.name, ",", &hex, "\n", rest].concat())
}

fn derivation(iv: &[u8]) -> Derivation {
    Derivation { method: Method::Pbkdf1(MD5, 1), salt: Zeroizing::new(iv[..8].to_vec()) }
}
