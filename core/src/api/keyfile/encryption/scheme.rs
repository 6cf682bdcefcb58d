//! The password-based encryption schemes of PKCS#5 (RFC 8018) and PKCS#12 (RFC 7292).

use super::super::asn1::{Buffer, element, identified, integer};
use super::super::ber::{Element, INTEGER, Identified, OCTET_STRING, SEQUENCE};
use super::Protection;
use super::ciphers::{self, DES, Decryptor, TRIPLE_DES, TWO_KEY_TRIPLE_DES, rc2, rc4};
use super::derivation::{
    Budget, Derivation, HashFunction, MD5, Method, Passphrase, Purpose, SHA1, SHA256,
};
use crate::error::Error;
use crate::secret::wiping_stack;
use der::Tag;
use der::asn1::{ObjectIdentifier as Oid, UintRef};
use zeroize::Zeroizing;

const PBES2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.13");
const PBKDF2: Oid = Oid::new_unwrap("1.2.840.113549.1.5.12");
const SCRYPT: Oid = Oid::new_unwrap("1.3.6.1.4.1.11591.4.11");

/// PBES1, and PKCS#12's own schemes. Each OID fixes the derivation, its hash and the cipher.
type OlderScheme = (Oid, fn(u64) -> Method, Decryptor);
const WITH_PKCS12: fn(u64) -> Method = |count| Method::Pkcs12(SHA1, count);
static OLDER_SCHEMES: [OlderScheme; 8] = [
    (Oid::new_unwrap("1.2.840.113549.1.5.3"), |count| Method::Pbkdf1(MD5, count), DES.decryptor),
    (Oid::new_unwrap("1.2.840.113549.1.5.10"), |count| Method::Pbkdf1(SHA1, count), DES.decryptor),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.1"), WITH_PKCS12, rc4(16)),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.2"), WITH_PKCS12, rc4(5)),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.3"), WITH_PKCS12, TRIPLE_DES.decryptor),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.4"), WITH_PKCS12, TWO_KEY_TRIPLE_DES),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.5"), WITH_PKCS12, rc2(16)),
    (Oid::new_unwrap("1.2.840.113549.1.12.1.6"), WITH_PKCS12, rc2(5)),
];

/// A ciphertext, and all that it takes to decrypt it but the passphrase.
pub struct Encrypted {
    derivation: Derivation,
    cipher: Decryptor,
    /// The older schemes derive it.
    iv: Option<Buffer>,
    data: Buffer,
}

impl Encrypted {
    pub fn new(
        derivation: Derivation,
        cipher: Decryptor,
        iv: Option<Buffer>,
        data: Buffer,
    ) -> Result<Self, Error> {
        if iv.as_ref().is_some_and(|iv| iv.len() != cipher.iv_bytes) {
            Err(Error::KeyFileMalformed)
        } else if data.is_empty() || !data.len().is_multiple_of(cipher.block_bytes) {
            Err(Error::KeyFileTruncated)
        } else {
            Ok(Self { derivation, cipher, iv, data })
        }
    }

    pub fn read(algorithm: Element<'_>, data: Buffer, budget: &mut Budget) -> Result<Self, Error> {
        let algorithm = Identified::read(algorithm)?;
        let older = OLDER_SCHEMES.iter().find(|(oid, ..)| *oid == algorithm.oid);
        if older.is_none() && algorithm.oid != PBES2 {
            return Err(Error::KeyFileUnknownEncryption);
        }
        let [first, second] = algorithm.required()?.fields()?[..] else {
            return Err(Error::KeyFileMalformed);
        };
        if let Some(&(_, method, cipher)) = older {
            let derivation =
                budget.admit(method(read_count(second)?), first.octets(OCTET_STRING)?)?;
            return Self::new(derivation, cipher, None, data);
        }
        let (cipher, iv) = read_cipher(Identified::read(second)?)?;
        let (derivation, key_bytes) = read_derivation(first, budget)?;
        if key_bytes.is_some_and(|stated| stated != cipher.key_bytes as u64) {
            return Err(Error::KeyFileMalformed);
        }
        Self::new(derivation, cipher, Some(iv), data)
    }

    /// A wrong passphrase may also give nonsense, so the caller must check what it gets.
    pub fn decrypt(&self, passphrase: &Passphrase<'_>) -> Result<Buffer, Error> {
        wiping_stack(|| self.derive_and_decipher(passphrase))
    }

    fn derive_and_decipher(&self, passphrase: &Passphrase<'_>) -> Result<Buffer, Error> {
        let Decryptor { key_bytes, iv_bytes, run, .. } = self.cipher;
        let derive = |purpose, length| self.derivation.derive(passphrase, purpose, length);
        let (key, iv) = match (&self.iv, self.derivation.method) {
            (Some(iv), _) => (derive(Purpose::Key, key_bytes), iv.clone()),
            (None, Method::Pkcs12(..)) => {
                (derive(Purpose::Key, key_bytes), derive(Purpose::Iv, iv_bytes))
            }
            (None, _) => {
                let mut key = derive(Purpose::Key, key_bytes + iv_bytes);
                let iv = Zeroizing::new(key.split_off(key_bytes));
                (key, iv)
            }
        };
        let mut data = self.data.clone();
        let length = run(&key, &iv, &mut data).ok_or(Error::WrongPassphrase)?;
        data.truncate(length);
        Ok(data)
    }
}

/// That of PBES2, and its IV.
fn read_cipher(algorithm: Identified<'_>) -> Result<(Decryptor, Buffer), Error> {
    if let Some(cipher) = ciphers::NAMED.iter().find(|cipher| cipher.oid == algorithm.oid) {
        return Ok((cipher.decryptor, algorithm.required()?.octets(OCTET_STRING)?));
    }
    let gcm = ciphers::AES_GCM.iter().find(|(oid, _)| *oid == algorithm.oid);
    let &(_, cipher) = gcm.ok_or(Error::KeyFileUnknownEncryption)?;
    match algorithm.required()?.fields()?[..] {
        [nonce, tag_bytes] if nonce.value.len() == cipher.iv_bytes && tag_bytes.value == [16] => {
            Ok((cipher, nonce.octets(OCTET_STRING)?))
        }
        _ => Err(Error::KeyFileUnknownEncryption),
    }
}

/// PBKDF2 or scrypt, and the length of the key if it is stated.
pub fn read_derivation(
    algorithm: Element<'_>,
    budget: &mut Budget,
) -> Result<(Derivation, Option<u64>), Error> {
    let algorithm = Identified::read(algorithm)?;
    if ![PBKDF2, SCRYPT].contains(&algorithm.oid) {
        return Err(Error::KeyFileUnknownEncryption);
    }
    let fields = algorithm.required()?.fields()?;
    let (method, salt, optional) = match (algorithm.oid, &fields[..]) {
        (PBKDF2, [salt, count, optional @ ..]) => {
            let hash = optional.iter().find(|field| field.tag == SEQUENCE);
            let hash = hash.map_or(Ok(SHA1), |&hmac| read_hmac(hmac))?;
            (Method::Pbkdf2(hash, read_count(*count)?), salt, optional)
        }
        (SCRYPT, [salt, n, r, p, optional @ ..]) => {
            let (n, r, p) = (read_count(*n)?, read_count(*r)?, read_count(*p)?);
            if n < 2 || !n.is_power_of_two() {
                return Err(Error::KeyFileMalformed);
            }
            (Method::Scrypt { n, r, p }, salt, optional)
        }
        _ => return Err(Error::KeyFileMalformed),
    };
    let key_bytes = optional.iter().find(|field| field.tag == INTEGER).map(|&it| read_count(it));
    Ok((budget.admit(method, salt.octets(OCTET_STRING)?)?, key_bytes.transpose()?))
}

pub fn read_hmac(algorithm: Element<'_>) -> Result<&'static HashFunction, Error> {
    let oid = Identified::read(algorithm)?.oid;
    HashFunction::find(|hash| hash.hmac_oid == oid)
}

/// A number too large to hold is past every limit, and becomes 2⁶³.
pub fn read_count(count: Element<'_>) -> Result<u64, Error> {
    count.decode::<UintRef<'_>>()?;
    Ok(count.decode().unwrap_or(1 << 63))
}

/// The AlgorithmIdentifier and the ciphertext.
pub fn encrypt_pbes2(
    protection: &Protection<'_>,
    iterations: u32,
    plain: &[u8],
) -> (Buffer, Buffer) {
    let Protection { passphrase, cipher, random: [salt, iv] } = *protection;
    let iv = &iv[..cipher.decryptor.iv_bytes];
    let method = Method::Pbkdf2(SHA256, iterations.into());
    let derivation = Derivation { method, salt: Zeroizing::new(salt.to_vec()) };
    let key =
        derivation.derive(&Passphrase::new(passphrase), Purpose::Key, cipher.decryptor.key_bytes);

    let octets = |bytes: &[u8]| element(Tag::OctetString, &[bytes]);
    let hmac = identified(SHA256.hmac_oid, &element(Tag::Null, &[]));
    let cost = element(Tag::Sequence, &[&octets(salt), &integer(&iterations.to_be_bytes()), &hmac]);
    let parts = [identified(PBKDF2, &cost), identified(cipher.oid, &octets(iv))];
    let algorithm = identified(PBES2, &element(Tag::Sequence, &[&parts[0], &parts[1]]));
    (algorithm, cipher.encrypt(&key, iv, plain))
}
