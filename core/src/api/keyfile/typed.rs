//! Key files for the typed keys.

use super::{Certificate, Contents, Document, Encoder};
use crate::api::{Curve, PublicKey, SecretKey, Signature};
use crate::curve::PointFormat;
use crate::error::Error;
use crate::group::with_generator;
use crate::params::{CurveDefinition, Parameters};
use crate::secret::wiping_stack;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use zeroize::{ZeroizeOnDrop, Zeroizing};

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
    /// Reads a file of up to 1 MB that holds one key. Its certificate and that one's chain may come with it,
    /// in any order; no certificate's signature is checked.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        wiping_stack(|| Ok(Self { contents: Contents::read(file)? }))
    }

    /// The curve that the file names, or whose parameters it lists in full, the generator too.
    pub fn named_curve(&self) -> Result<&'static Curve, Error> {
        Ok(&Curve::all()[self.contents.named_curve()?])
    }

    /// Whatever curve the file states, if it passes the checks of [`Curve::define`]. It may still be far too small.
    pub fn custom_curve(&self) -> Result<Curve, Error> {
        let stated = self.contents.stated_curve()?;
        let Parameters { polynomial, a, b, gx, gy, n, cofactor } =
            with_generator(&stated.parameters, &stated.generator())?;
        let polynomial: Vec<usize> = polynomial.taps().chain([polynomial.degree()]).collect();
        let [a, b, gx, gy] = &[a, b, gx, gy].map(|number| number.to_be_bytes());
        let n = &n.to_be_bytes();
        Curve::define(&CurveDefinition { polynomial: &polynomial, a, b, gx, gy, n, cofactor })
    }

    /// Fails if the file states another curve, or a public key that does not belong to the secret.
    pub fn secret_key<'c>(&self, curve: &'c Curve) -> Result<SecretKey<'c>, Error> {
        self.contents.require_curve(curve.parameters())?;
        let bytes = self.contents.secret_key.as_ref().ok_or(Error::KeyFileNoSecretKey)?;
        wiping_stack(|| {
            let key = SecretKey::from_integer(curve, bytes)?;
            if self.states_only(&key.public_key()) {
                Ok(key)
            } else {
                Err(Error::KeyFileKeyMismatch)
            }
        })
    }

    /// The validated public key, derived from the secret key if there is one. Fails if the file states another curve.
    pub fn public_key<'c>(&self, curve: &'c Curve) -> Result<PublicKey<'c>, Error> {
        if self.contents.secret_key.is_some() {
            return wiping_stack(|| Ok(self.secret_key(curve)?.public_key()));
        }
        self.contents.require_curve(curve.parameters())?;
        let key = PublicKey::from_bytes(curve, &self.contents.public_keys[0])?;
        if self.states_only(&key) { Ok(key) } else { Err(Error::KeyFileSeveralKeys) }
    }

    fn states_only(&self, key: &PublicKey<'_>) -> bool {
        let is_key =
            |bytes: &Vec<u8>| PublicKey::from_bytes(key.curve(), bytes).as_ref() == Ok(key);
        self.contents.public_keys.iter().all(is_key)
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
        self.write(Encoder::pkcs8, |document| document.der)
    }

    /// `BEGIN PRIVATE KEY`.
    pub fn to_pkcs8_pem(&self) -> Result<Zeroizing<String>, Error> {
        self.write(Encoder::pkcs8, |document| document.to_pem())
    }

    /// An `ECPrivateKey`.
    pub fn to_sec1_der(&self) -> Result<Zeroizing<Vec<u8>>, Error> {
        self.write(Encoder::sec1, |document| document.der)
    }

    /// `BEGIN EC PRIVATE KEY`.
    pub fn to_sec1_pem(&self) -> Result<Zeroizing<String>, Error> {
        self.write(Encoder::sec1, |document| document.to_pem())
    }

    fn write<T>(
        &self,
        structure: fn(&Encoder, &[u8], &[u8]) -> Document,
        format: fn(Document) -> T,
    ) -> Result<T, Error> {
        let encoder = encoder(self.curve())?;
        wiping_stack(|| {
            let point = self.public_key().to_bytes(PointFormat::Uncompressed);
            Ok(format(structure(&encoder, &self.to_bytes(), &point)))
        })
    }
}

/// Key files, as for [`SecretKey`]. The point is written uncompressed.
impl PublicKey<'_> {
    /// A `SubjectPublicKeyInfo`.
    pub fn to_spki_der(&self) -> Result<Vec<u8>, Error> {
        Ok(self.spki()?.der.to_vec())
    }

    /// `BEGIN PUBLIC KEY`.
    pub fn to_spki_pem(&self) -> Result<String, Error> {
        Ok(self.spki()?.to_pem().as_str().into())
    }

    fn spki(&self) -> Result<Document, Error> {
        Ok(encoder(self.curve())?.spki(&self.to_bytes(PointFormat::Uncompressed)))
    }
}

impl PublicKey<'_> {
    /// Checks that this key signed a certificate or a request for one, and nothing else: no dates, names or extensions.
    /// Of a chain, it checks the leaf.
    ///
    /// [`Error::SignatureMismatch`] is the verdict that it did not. Any other error is about the file.
    pub fn verify_certificate(&self, file: &[u8]) -> Result<(), Error> {
        let verify = |certificate: &Certificate<'_>| {
            let (hash, der) = certificate.ecdsa_signature()?.ok_or(Error::SignatureMismatch)?;
            let signature = Signature::from_der(self.curve(), der);
            self.verify(hash, certificate.signed, &signature.or(Err(Error::SignatureMismatch))?)
        };
        // A secret key may share the file.
        wiping_stack(|| Certificate::with_leaf_of(file, verify))
    }
}

fn encoder(curve: &Curve) -> Result<Encoder, Error> {
    Encoder::new(curve.oid(), curve.parameters())
}
