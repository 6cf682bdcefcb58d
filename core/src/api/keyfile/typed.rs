//! Key files for the typed keys.

use super::{Contents, Document, Encoder, StatedCurve};
use crate::api::{Curve, PublicKey, SecretKey};
use crate::curve::PointFormat;
use crate::error::Error;
use crate::group::with_generator;
use crate::params::{CurveDefinition, Parameters};
use crate::secret::wiping_stack;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A SEC 1, PKCS#8 or SPKI key, or the key of an X.509 certificate, read from PEM or DER.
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
    parameters: Option<Parameters>,
}

impl ZeroizeOnDrop for KeyFile {}

impl KeyFile {
    /// Reads a file of up to 1 MB that holds one key. Its certificate and that one's chain may come with it;
    /// no certificate's signature is checked.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let contents = wiping_stack(|| Contents::read(file))?;
        let mut parameters = None;
        for curve in &contents.curves {
            let stated = match curve {
                StatedCurve::Named(place) => *Curve::all()[*place].parameters(),
                StatedCurve::Explicit { parameters, generator } => {
                    with_generator(parameters, generator)?
                }
            };
            if *parameters.get_or_insert(stated) != stated {
                return Err(Error::KeyFileSeveralKeys);
            }
        }
        Ok(Self { contents, parameters })
    }

    /// The curve that the file names, or whose parameters it lists in full, the generator too.
    pub fn named_curve(&self) -> Result<&'static Curve, Error> {
        if let Some(StatedCurve::Named(place)) = self.contents.curves.first() {
            return Ok(&Curve::all()[*place]);
        }
        let parameters = self.parameters.as_ref().ok_or(Error::KeyFileNoCurve)?;
        let curve = Curve::all().iter().find(|curve| curve.parameters() == parameters);
        curve.ok_or(Error::KeyFileCustomCurve)
    }

    /// Whatever curve the file states, if it passes the checks of [`Curve::define`]. It may still be far too small.
    pub fn custom_curve(&self) -> Result<Curve, Error> {
        let Parameters { polynomial, a, b, gx, gy, n, cofactor } =
            self.parameters.ok_or(Error::KeyFileNoCurve)?;
        let polynomial: Vec<usize> = polynomial.taps().chain([polynomial.degree()]).collect();
        let [a, b, gx, gy] = &[a, b, gx, gy].map(|number| number.to_be_bytes());
        let n = &n.to_be_bytes();
        Curve::define(&CurveDefinition { polynomial: &polynomial, a, b, gx, gy, n, cofactor })
    }

    /// Fails if the file states another curve, or a public key that does not belong to the secret.
    pub fn secret_key<'c>(&self, curve: &'c Curve) -> Result<SecretKey<'c>, Error> {
        self.require_curve(curve)?;
        let bytes = self.contents.secret_key.as_ref().ok_or(Error::KeyFileNoSecretKey)?;
        wiping_stack(|| {
            let key = SecretKey::from_bytes(curve, bytes)?;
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
        self.require_curve(curve)?;
        let key = PublicKey::from_bytes(curve, &self.contents.public_keys[0])?;
        if self.states_only(&key) { Ok(key) } else { Err(Error::KeyFileSeveralKeys) }
    }

    fn require_curve(&self, curve: &Curve) -> Result<(), Error> {
        let is_other = self.parameters.is_some_and(|stated| stated != *curve.parameters());
        if is_other { Err(Error::KeyFileWrongCurve) } else { Ok(()) }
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
    pub fn to_pkcs8_der(&self) -> Result<Zeroizing<Vec<u8>>, Error> {
        self.write(Encoder::pkcs8, |document| document.der)
    }

    /// `BEGIN PRIVATE KEY`.
    pub fn to_pkcs8_pem(&self) -> Result<Zeroizing<String>, Error> {
        self.write(Encoder::pkcs8, |document| document.to_pem())
    }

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

fn encoder(curve: &Curve) -> Result<Encoder, Error> {
    Encoder::new(curve.oid(), curve.parameters())
}
