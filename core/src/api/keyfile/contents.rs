//! Gathers what a file's entries say about its one key, and decides whether they agree.

use super::curve::{StatedCurve, spells_vartime};
use crate::curve::Affine;
use crate::error::{Error, Result, require};
use crate::low::Coordinate;
use crate::params::Parameters;
use alloc::vec::Vec;
use formats::ber::{Element, Identified};
use formats::entry::{Entry, Listing};
use formats::key::{EcPrivateKey, Key};
use formats::secret::{Buffer, are_equal};
use formats::write::EC_PUBLIC_KEY;
use formats::{Oid, choice};

/// The formats of a point.
const MAX_SPELLINGS: usize = 3;

/// How the files of a signature scheme state their keys. Each function refuses another scheme's algorithm.
pub trait Scheme {
    /// `None` if the parameters leave the curve to the reader.
    fn curve(&self, algorithm: Identified) -> Result<Option<StatedCurve>>;
    /// In a form that [`spells_vartime`] knows. `width` is that of the field, if the file has stated that.
    fn public_key(&self, algorithm: Oid, key: &[u8], width: Option<usize>) -> Result<Vec<u8>>;
    /// The big-endian number, if PKCS#8 holds that in place of an ECPrivateKey.
    fn bare_secret_key(&self, _key: &[u8], _curve: &Parameters) -> Option<Buffer> {
        None
    }
}

/// A file's key, not yet checked by any arithmetic. It has a secret key or a public key, or both.
#[derive(Default)]
pub struct Contents {
    /// Every statement of the curve in the file agrees with this one.
    pub curve: Option<StatedCurve>,
    /// Big-endian, padded to the width of `Coordinate`.
    pub secret_key: Option<Buffer>,
    /// Each different encoding in the file, for [`Self::confirm`].
    pub public_keys: Vec<Vec<u8>>,
}

impl Contents {
    pub fn read(file: &[u8], scheme: &dyn Scheme) -> Result<Self> {
        let listing = Listing::read(file)?;
        Self::gather(&choice::one_key(&listing)?, &listing.curves, scheme)
    }

    /// The `curves` that stand alone in the file count only for a key that has none.
    pub fn gather(entries: &[&Entry], curves: &[Buffer], scheme: &dyn Scheme) -> Result<Self> {
        let mut contents = Self::default();
        let keys =
            entries.iter().map(|it| Key::read(&it.der)).collect::<formats::Result<Vec<_>>>()?;
        if let Err(error) = keys.iter().try_for_each(|key| contents.add(key, scheme)) {
            // To name one key's algorithm would hide that another key beside it is of this scheme.
            let curves = || keys.iter().map(|key| scheme.curve(key.algorithm).err());
            let is_mixed = curves().any(|it| it.is_none()) && curves().any(|it| it == Some(error));
            return Err(if is_mixed && error != Error::KeyFileMalformed {
                Error::KeyFileSeveralKeys
            } else {
                error
            });
        }
        for curve in if contents.curve.is_none() { curves } else { &[] } {
            let parameters = Some(Element::read(curve)?);
            let curve = scheme.curve(Identified { oid: EC_PUBLIC_KEY, parameters })?;
            merge(&mut contents.curve, curve, Error::KeyFileTwoCurves)?;
        }
        Ok(contents)
    }

    /// The one decision on whether a file's keys agree. `point` is that of the secret key, or else the first public key
    /// once it has been validated.
    pub fn confirm(&self, parameters: &Parameters, point: &Affine<Coordinate>) -> Result<()> {
        let mut others = self.public_keys.iter().skip(self.secret_key.is_none().into());
        match others.all(|key| spells_vartime(key, parameters, point)) {
            true => Ok(()),
            false if self.secret_key.is_some() => Err(Error::KeyFileKeyMismatch),
            false => Err(Error::KeyFileSeveralKeys),
        }
    }

    /// A file that states no curve goes with any.
    pub fn require_curve(&self, expected: &Parameters) -> Result<()> {
        require(self.curve.iter().all(|stated| stated.is(expected)), Error::KeyFileWrongCurve)
    }

    /// Unchecked, unless it is a named curve.
    pub fn stated_curve(&self) -> Result<&StatedCurve> {
        self.curve.as_ref().ok_or(Error::KeyFileNoCurve)
    }

    fn add(&mut self, key: &Key, scheme: &dyn Scheme) -> Result<()> {
        let (oid, mut curve) = (key.algorithm.oid, scheme.curve(key.algorithm)?);
        let (secret, mut inner_key) = (key.secret_key.as_ref(), None);
        let bare = secret.zip(curve.as_ref());
        if let Some(number) = bare.and_then(|(it, on)| scheme.bare_secret_key(it, &on.parameters)) {
            self.add_secret_key(&number)?;
        } else if let Some(der) = secret {
            let inner = EcPrivateKey::read(der)?;
            let stated = inner.curve.map(|it| Identified { oid, parameters: Some(it) });
            let stated = stated.map_or(Ok(None), |it| scheme.curve(it))?;
            merge(&mut curve, stated, Error::KeyFileTwoCurves)?;
            self.add_secret_key(&inner.secret_key)?;
            inner_key = inner.public_key;
        }
        merge(&mut self.curve, curve, Error::KeyFileSeveralKeys)?;
        let width = self.curve.as_ref().map(|it| it.parameters.field_bytes());
        for bytes in inner_key.into_iter().chain(key.public_key) {
            let key = scheme.public_key(oid, bytes, width)?;
            if !self.public_keys.contains(&key) {
                self.public_keys.push(key);
            }
        }
        require(self.public_keys.len() <= MAX_SPELLINGS, Error::KeyFileSeveralKeys)
    }

    /// A key's validity may show, and whether a file holds one key or two.
    fn add_secret_key(&mut self, number: &[u8]) -> Result<()> {
        let (excess, digits) = number.split_at(number.len().saturating_sub(Coordinate::BYTES));
        require(are_equal(excess, &alloc::vec![0; excess.len()]), Error::SecretKeyRange)?;
        let padded = Buffer::new([&[0; Coordinate::BYTES][digits.len()..], digits].concat());
        let known = self.secret_key.get_or_insert(padded.clone());
        require(are_equal(known, &padded), Error::KeyFileSeveralKeys)
    }
}

/// Of two statements of what must be one curve, keeps the one that says more.
fn merge(known: &mut Option<StatedCurve>, other: Option<StatedCurve>, error: Error) -> Result<()> {
    match (&known, other) {
        (_, None) => {}
        (Some(known), Some(other)) if known.includes(&other) => {}
        (Some(known), Some(other)) if !other.includes(known) => return Err(error),
        (_, other) => *known = other,
    }
    Ok(())
}
