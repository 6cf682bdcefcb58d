//! Key files for the typed keys.

use super::contents::Contents;
use super::ecdsa::{Ecdsa, signature_of, write_curve};
use crate::api::{Curve, PublicKey, SecretKey, Signature};
use crate::curve::PointFormat;
use crate::engine::Engine;
use crate::error::Error;
use crate::group::{check_parameters, with_generator};
use crate::secret::wiping_stack;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use formats::choice;
use formats::entry::{Entry, Listing};
use formats::write::{KeyType, pem};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// Every key and certificate of a file that is not encrypted: of any algorithm, and in the file's order.
pub fn read_entries(file: &[u8]) -> Result<Vec<Entry>, Error> {
    wiping_stack(|| Ok(Listing::read(file)?.into_entries()?))
}

/// A SEC 1, PKCS#8 or SPKI key, or the key of an X.509 certificate, read from PEM, DER or BER.
///
/// A file does not choose the curve for you: pass the one you expect, or ask for [`Self::named_curve`].
///
/// ```
/// use binary_curves::{Curve, KeyFile, SecretKey};
///
/// let key = SecretKey::from_bytes(Curve::by_name("sect233r1")?, &[0x17; 29])?;
/// let pem = key.to_pkcs8_pem()?;
///
/// let file = KeyFile::parse(pem.as_bytes())?;
/// let read = file.secret_key(file.named_curve()?)?;
/// assert_eq!(read.public_key(), key.public_key());
/// # Ok::<(), binary_curves::Error>(())
/// ```
pub struct KeyFile {
    contents: Contents,
}

impl ZeroizeOnDrop for KeyFile {}

impl KeyFile {
    /// Reads a file of up to 2 MB that holds one key. A chain gives its leaf's key, and must start with that unless the
    /// secret key is there too. A signed document gives its signer's. No signature is checked.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        wiping_stack(|| Ok(Self { contents: Contents::read(file, &Ecdsa)? }))
    }

    /// The curve that the file names, or whose parameters it lists in full, the generator too.
    pub fn named_curve(&self) -> Result<&'static Curve, Error> {
        Curve::by_name(self.contents.stated_curve()?.named.ok_or(Error::KeyFileCustomCurve)?.name)
    }

    /// Whatever curve the file states, if it passes the checks of [`Curve::define`]. It may still be far too small.
    pub fn custom_curve(&self) -> Result<Curve, Error> {
        let stated = self.contents.stated_curve()?;
        let parameters = match &stated.generator[..] {
            [] => stated.parameters,
            compressed => with_generator(&stated.parameters, compressed)?,
        };
        check_parameters(&parameters)?;
        Ok(Curve::new(parameters, Engine::fastest))
    }

    /// Fails if the file states another curve, or a public key that does not belong to the secret.
    pub fn secret_key<'c>(&self, curve: &'c Curve) -> Result<SecretKey<'c>, Error> {
        self.contents.require_curve(curve.parameters())?;
        let bytes = self.contents.secret_key.as_ref().ok_or(Error::KeyFileNoSecretKey)?;
        wiping_stack(|| self.public_key(curve).and_then(|_| SecretKey::from_bytes(curve, bytes)))
    }

    /// The validated public key, derived from the secret key if there is one. Fails if the file states another curve.
    pub fn public_key<'c>(&self, curve: &'c Curve) -> Result<PublicKey<'c>, Error> {
        self.contents.require_curve(curve.parameters())?;
        wiping_stack(|| {
            let key = match &self.contents.secret_key {
                Some(bytes) => SecretKey::from_bytes(curve, bytes)?.public_key(),
                None => PublicKey::from_bytes(curve, &self.contents.public_keys[0])?,
            };
            self.contents.confirm(curve.parameters(), &key.point).and(Ok(key))
        })
    }
}

impl fmt::Debug for KeyFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("KeyFile").finish_non_exhaustive()
    }
}

/// Key files, as OpenSSL writes them. A curve with no OID is written as explicit parameters, which fails
/// unless its polynomial has three or five terms.
impl SecretKey<'_> {
    /// A `PrivateKeyInfo`, unencrypted.
    pub fn to_pkcs8_der(&self) -> Result<Zeroizing<Vec<u8>>, Error> {
        self.write(KeyType::Pkcs8)
    }

    /// `BEGIN PRIVATE KEY`.
    pub fn to_pkcs8_pem(&self) -> Result<Zeroizing<String>, Error> {
        Ok(pem(KeyType::Pkcs8.label(), &self.write(KeyType::Pkcs8)?))
    }

    /// An `ECPrivateKey`.
    pub fn to_sec1_der(&self) -> Result<Zeroizing<Vec<u8>>, Error> {
        self.write(KeyType::Sec1)
    }

    /// `BEGIN EC PRIVATE KEY`.
    pub fn to_sec1_pem(&self) -> Result<Zeroizing<String>, Error> {
        Ok(pem(KeyType::Sec1.label(), &self.write(KeyType::Sec1)?))
    }

    fn write(&self, key_type: KeyType) -> Result<Zeroizing<Vec<u8>>, Error> {
        wiping_stack(|| self.public_key().write(key_type, &self.to_bytes()))
    }
}

/// Key files, as for [`SecretKey`]. The point is written uncompressed.
impl PublicKey<'_> {
    /// A `SubjectPublicKeyInfo`.
    pub fn to_spki_der(&self) -> Result<Vec<u8>, Error> {
        Ok(self.write(KeyType::Spki, &[])?.to_vec())
    }

    /// `BEGIN PUBLIC KEY`.
    pub fn to_spki_pem(&self) -> Result<String, Error> {
        Ok(pem(KeyType::Spki.label(), &self.to_spki_der()?).as_str().into())
    }

    /// Checks that this key signed a certificate or a request for one, and nothing else: no dates, names or extensions.
    /// Of a chain it checks the leaf, which must be the file's first key.
    ///
    /// [`Error::SignatureMismatch`] is the verdict that it did not. Any other error is about the file.
    pub fn verify_certificate(&self, file: &[u8]) -> Result<(), Error> {
        // A secret key may share the file.
        wiping_stack(|| {
            let listing = Listing::read(file)?;
            let (certificate, has_rival) = choice::certificate_to_check(file, &listing)?;
            if has_rival {
                let file = KeyFile::parse(file)?;
                file.public_key(&file.custom_curve()?)?;
            }
            let (hash, der) = signature_of(&certificate)?.ok_or(Error::SignatureMismatch)?;
            let signature = Signature::from_der(self.curve(), der);
            self.verify(hash, certificate.signed, &signature.or(Err(Error::SignatureMismatch))?)
        })
    }

    fn write(&self, key_type: KeyType, secret_key: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
        let curve = write_curve(self.curve.oid(), self.curve.parameters())?;
        Ok(key_type.write(&curve, secret_key, &self.to_bytes(PointFormat::Uncompressed)))
    }
}
