//! Keys and certificates in files. `keyfile` finds their structures, and this reads what is DSTU 4145's own.

use super::domain::{ByteOrder, read_algorithm, read_parameters};
use super::{PublicKey, SecretKey, Signature, curves};
use crate::api::keyfile::asn1::Buffer;
use crate::api::keyfile::ber::{
    BIT_STRING, Element, INTEGER, Identified, OCTET_STRING, context, is_under,
};
use crate::api::keyfile::structures::{PrivateKeyInfo, PublicKeyInfo, Structures};
use crate::api::keyfile::{Certificate, text};
use crate::api::{self, Curve};
use crate::curve::Affine;
use crate::engine::Engine;
use crate::error::Error;
use crate::group::check_parameters;
use crate::low::Coordinate;
use crate::params::Parameters;
use crate::secret::{reveal, wiping_stack};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use der::asn1::ObjectIdentifier as Oid;

/// The Institute of Information Technologies, whose containers most Ukrainian signers have.
const IIT: Oid = Oid::new_unwrap("1.3.6.1.4.1.19398");
/// One key may stand in a file as a secret key, a public key, a request and a few certificates.
const MAX_STATEMENTS: usize = 8;
/// An ECPrivateKey has at least these bytes around its secret. No bare key is padded with as many.
const EC_PRIVATE_KEY_OVERHEAD: usize = 7;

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

impl FileCurve {
    fn get(&self) -> &Curve {
        match self {
            Self::Named(curve) => curve,
            Self::Custom(curve) => curve,
        }
    }
}

impl KeyFile {
    /// Reads a key on one of [`curves`], whether the file names that or spells it out.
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
        self.curve.get()
    }

    /// The file's public key, or that of its secret key.
    pub fn public_key(&self) -> PublicKey<'_> {
        PublicKey(api::PublicKey { curve: self.curve(), point: self.public_key })
    }

    /// Fails with [`Error::KeyFileNoSecretKey`] if the file has only a public key.
    pub fn secret_key(&self) -> Result<SecretKey<'_>, Error> {
        let bytes = self.secret_key.as_ref().ok_or(Error::KeyFileNoSecretKey)?;
        crate::secret::wiping_small_stack(|| {
            api::SecretKey::from_integer(self.curve(), bytes).map(SecretKey)
        })
    }

    fn read(file: &[u8], allows_custom: bool) -> Result<Self, Error> {
        let Statements { parameters, mut secret_keys, public_keys } = Statements::read(file)?;
        let parameters = parameters.ok_or(Error::KeyFileNoKey)?;
        let file_curve = match curves().iter().find(|curve| *curve.parameters() == parameters) {
            Some(named) => FileCurve::Named(named),
            None if parameters.polynomial.degree().is_multiple_of(2) => {
                return Err(Error::DstuEvenDegree);
            }
            None if allows_custom => {
                check_parameters(&parameters)?;
                FileCurve::Custom(Box::new(Curve::new(parameters, Engine::fastest)))
            }
            None => return Err(Error::DstuCustomCurve),
        };

        let curve = file_curve.get();
        let derived = secret_keys
            .iter()
            .map(|key| Ok(SecretKey(api::SecretKey::from_integer(curve, key)?).public_key()));
        let stated = public_keys.iter().map(|key| PublicKey::from_compressed(curve, key));
        let mut keys = derived.chain(stated);
        let PublicKey(api::PublicKey { point: public_key, .. }) =
            keys.next().ok_or(Error::KeyFileNoKey)??;
        for other in keys {
            let Affine { x, y } = other?.0.point;
            // Whether the keys agree may show.
            if !reveal((x ^ public_key.x).is_zero() & (y ^ public_key.y).is_zero()) {
                let is_pair = secret_keys.len() == 1;
                return Err(if is_pair {
                    Error::KeyFileKeyMismatch
                } else {
                    Error::KeyFileSeveralKeys
                });
            }
        }
        Ok(Self { curve: file_curve, secret_key: secret_keys.pop(), public_key })
    }
}

/// Shows no secret.
impl fmt::Debug for KeyFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("KeyFile").field("curve", self.curve()).finish_non_exhaustive()
    }
}

/// All that a file says of its key, unchecked.
#[derive(Default)]
struct Statements {
    parameters: Option<Parameters>,
    /// Big-endian.
    secret_keys: Vec<Buffer>,
    /// Compressed, and little-endian.
    public_keys: Vec<Buffer>,
}

impl Statements {
    fn read(file: &[u8]) -> Result<Self, Error> {
        let blocks = text::der_blocks(file).map_err(|error| name_container(error, &[]))?;
        let found = Structures::find(&blocks).map_err(|error| name_container(error, &blocks))?;
        let leaves = found.leaves()?;
        if !found.sec1_keys.is_empty() {
            return Err(Error::DstuOtherAlgorithm);
        }
        if found.private_keys.len() + found.public_keys.len() + leaves.len() > MAX_STATEMENTS {
            return Err(Error::KeyFileSeveralKeys);
        }
        let mut statements = Self::default();
        found.private_keys.iter().try_for_each(|info| statements.add_private(info))?;
        let certified = leaves.iter().map(|leaf| PublicKeyInfo::read(leaf.key));
        for info in found.public_keys.iter().copied().map(Ok).chain(certified) {
            let (_, order) = statements.add_algorithm(info?.algorithm)?;
            statements.add_public(info?.key, order)?;
        }
        Ok(statements)
    }

    fn add_algorithm(
        &mut self,
        algorithm: Identified<'_>,
    ) -> Result<(Parameters, ByteOrder), Error> {
        let (_, order) = read_algorithm(algorithm.oid)?.ok_or(Error::DstuOtherAlgorithm)?;
        let parameters = read_parameters(algorithm.parameters.ok_or(Error::DstuNoCurve)?, order)?;
        let agrees = *self.parameters.get_or_insert(parameters) == parameters;
        if agrees { Ok((parameters, order)) } else { Err(Error::KeyFileSeveralKeys) }
    }

    fn add_public(&mut self, wrapped: &[u8], order: ByteOrder) -> Result<(), Error> {
        let key = Element::read(wrapped)?.octets(OCTET_STRING)?;
        self.public_keys.push(order.convert(key, ByteOrder::Little));
        Ok(())
    }

    /// Ukrainian programs write the bare number, and Bouncy Castle an ECPrivateKey (RFC 5915). The length tells
    /// which, as the first bytes may be secret.
    fn add_private(&mut self, info: &PrivateKeyInfo<'_>) -> Result<(), Error> {
        let (parameters, order) = self.add_algorithm(info.algorithm)?;
        info.public_key.into_iter().try_for_each(|key| self.add_public(key, order))?;
        if info.key.len() < parameters.order_bytes() + EC_PRIVATE_KEY_OVERHEAD {
            self.secret_keys.push(order.convert(info.key.clone(), ByteOrder::Big));
            return Ok(());
        }
        let [version, key, ref optional @ ..] = Element::read(&info.key)?.fields()?[..] else {
            return Err(Error::KeyFileMalformed);
        };
        if version.value_as(INTEGER)? != [1] || optional.len() > 2 {
            return Err(Error::KeyFileMalformed);
        }
        self.secret_keys.push(key.octets(OCTET_STRING)?);
        for field in optional {
            if field.tag != context(0) {
                self.add_public(field.inside(1)?.bits(BIT_STRING)?, order)?;
            } else if read_parameters(field.inside(0)?, order)? != parameters {
                return Err(Error::KeyFileTwoCurves);
            }
        }
        Ok(())
    }
}

/// The advice for a protected ECDSA key would not help here: no common tool has Ukraine's ciphers.
fn name_container(error: Error, blocks: &[Buffer]) -> Error {
    let is_from_iit = |block: &Buffer| {
        let protection = *Element::take(&mut &block[..]).ok()?.fields().ok()?.first()?;
        Some(is_under(Identified::read(protection).ok()?.oid, IIT))
    };
    match error {
        Error::KeyFileEncrypted if blocks.iter().any(|it| is_from_iit(it) == Some(true)) => {
            Error::DstuIitContainer
        }
        Error::KeyFileEncrypted => Error::DstuEncrypted,
        Error::KeyFilePkcs12 => Error::DstuPkcs12,
        Error::KeyFileJavaKeystore => Error::DstuJavaKeystore,
        _ => error,
    }
}

impl PublicKey<'_> {
    /// Checks that this key signed a certificate or a request, and nothing else: no dates, names, extensions or
    /// revocation. Of a chain, it checks the leaf. A wrong signature is [`Error::SignatureMismatch`].
    pub fn verify_certificate_signature(&self, file: &[u8]) -> Result<(), Error> {
        // The file may hold a secret key too.
        wiping_stack(|| Certificate::with_leaf_of(file, |it| self.verify_certificate(it)))
    }

    fn verify_certificate(&self, certificate: &Certificate<'_>) -> Result<(), Error> {
        let (oid, wrapped) = certificate.signature()?.ok_or(Error::SignatureMismatch)?;
        let (hash, order) = read_algorithm(oid)?.ok_or(Error::SignatureMismatch)?;
        // Big-endian, s comes first. So either order is the other's reverse.
        let signature = Element::read(wrapped)
            .and_then(|element| element.value_as(OCTET_STRING))
            .map(|bytes| order.convert(Buffer::new(bytes.to_vec()), ByteOrder::Little))
            .and_then(|bytes| Signature::from_halves(self.curve(), &bytes));
        self.verify(hash, certificate.signed, &signature.map_err(|_| Error::SignatureMismatch)?)
    }
}
