//! Keys and certificates in files, for the typed keys.

use super::compression::with_compressed_generator;
use super::domain::{Dstu4145, signature_of};
use super::{PublicKey, SecretKey, Signature, curve_by_name};
use crate::api::keyfile::contents::Contents;
use crate::api::{self, Curve, Scalar};
use crate::curve::Affine;
use crate::engine::Engine;
use crate::error::Error;
use crate::group::check_parameters;
use crate::low::Coordinate;
use crate::secret::wiping_stack;
use alloc::boxed::Box;
use core::fmt;
use formats::choice;
use formats::entry::Listing;
use formats::secret::Buffer;

/// The one key of a certificate, an SPKI or a PKCS#8 file, as PEM, DER or base64. It has been validated.
pub struct KeyFile {
    curve: FileCurve,
    secret_key: Option<Buffer>,
    public_key: Affine<Coordinate>,
}

enum FileCurve {
    Named(&'static Curve),
    Custom(Box<Curve>),
}

impl KeyFile {
    /// Reads a key on one of [`curves`](super::curves), whether the file names that or spells it out.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        wiping_stack(|| Self::read(file, false))
    }

    /// Also takes any other curve that passes the checks of [`Curve::define`]. Whoever chooses the generator can sign
    /// for any public key, so trust the file as a whole, and not its public key alone.
    pub fn parse_with_custom_curve(file: &[u8]) -> Result<Self, Error> {
        wiping_stack(|| Self::read(file, true))
    }

    /// The curve that the file states.
    pub fn curve(&self) -> &Curve {
        match &self.curve {
            FileCurve::Named(curve) => curve,
            FileCurve::Custom(curve) => curve,
        }
    }

    /// The file's public key, or that of its secret key.
    pub fn public_key(&self) -> PublicKey<'_> {
        PublicKey(api::PublicKey { curve: self.curve(), point: self.public_key })
    }

    /// Fails with [`Error::KeyFileNoSecretKey`] if the file has only a public key.
    pub fn secret_key(&self) -> Result<SecretKey<'_>, Error> {
        let (curve, bytes) =
            (self.curve(), self.secret_key.as_ref().ok_or(Error::KeyFileNoSecretKey)?);
        // jkurwa writes keys above n, which stand for d mod n.
        wiping_stack(|| SecretKey::from_bytes(curve, &Scalar::reduce(curve, bytes).to_bytes()))
    }

    fn read(file: &[u8], allows_custom: bool) -> Result<Self, Error> {
        let contents = Contents::read(file, &Dstu4145)?;
        let stated = contents.stated_curve()?;
        let curve = match stated.named {
            Some(named) => FileCurve::Named(curve_by_name(named.name)?),
            None if allows_custom => {
                let parameters = with_compressed_generator(&stated.parameters, &stated.generator)?;
                check_parameters(&parameters)?;
                FileCurve::Custom(Box::new(Curve::new(parameters, Engine::fastest)))
            }
            None => return Err(Error::DstuCustomCurve),
        };
        let unknown = Affine { x: Coordinate::ZERO, y: Coordinate::ZERO };
        let file = Self { curve, secret_key: contents.secret_key.clone(), public_key: unknown };
        let public_key = match contents.secret_key {
            Some(_) => file.secret_key()?.public_key().0.point,
            None => PublicKey::from_compressed(file.curve(), &contents.public_keys[0])?.0.point,
        };
        contents.confirm(file.curve().parameters(), &public_key)?;
        Ok(Self { public_key, ..file })
    }
}

/// Shows no secret.
impl fmt::Debug for KeyFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("KeyFile").field("curve", self.curve()).finish_non_exhaustive()
    }
}

impl PublicKey<'_> {
    /// Checks that this key signed a certificate or a request, and nothing else: no dates, names, extensions or
    /// revocation. Of a chain it checks the leaf, which must be the file's first key. A wrong signature is
    /// [`Error::SignatureMismatch`].
    pub fn verify_certificate_signature(&self, file: &[u8]) -> Result<(), Error> {
        // A secret key may share the file.
        wiping_stack(|| {
            let listing = Listing::read(file)?;
            let (certificate, has_rival) = choice::certificate_to_check(file, &listing)?;
            if has_rival {
                KeyFile::read(file, true)?;
            }
            let (hash, bytes) = signature_of(&certificate)?.ok_or(Error::SignatureMismatch)?;
            let signature = Signature::from_bytes(self.curve(), &bytes);
            self.verify(hash, certificate.signed, &signature.or(Err(Error::SignatureMismatch))?)
        })
    }
}
