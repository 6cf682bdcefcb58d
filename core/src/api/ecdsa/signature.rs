use crate::api::Curve;
use crate::error::Error;
use crate::low::{Bytes, Integer};
use der::asn1::{AnyRef, UintRef};
use der::{Decode, Encode};

/// An ECDSA signature: two integers r and s from 1 to n − 1.
///
/// ```
/// use binary_curves::{Curve, Hash, SecretKey, Signature};
///
/// let curve = Curve::by_name("sect233r1")?;
/// let key = SecretKey::from_bytes(curve, &[0x17; 29])?;
/// let sent = key.sign(Hash::Sha256, b"message").to_der();
///
/// let signature = Signature::from_der(curve, &sent)?;
/// assert!(key.public_key().verify(Hash::Sha256, b"message", &signature).is_ok());
/// assert!(key.public_key().verify(Hash::Sha256, b"massage", &signature).is_err());
/// # Ok::<(), binary_curves::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature<'c> {
    pub(super) curve: &'c Curve,
    pub(super) r: Integer,
    pub(super) s: Integer,
}

impl<'c> Signature<'c> {
    /// Reads r then s, each at the width of n.
    pub fn from_compact(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_halves(curve, bytes, curve.secret_key_length())
    }

    /// Reads r then s, each at the width of the field, as py-ipv8 writes them.
    pub fn from_field_width(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_halves(curve, bytes, curve.shared_secret_length())
    }

    fn from_halves(curve: &'c Curve, bytes: &[u8], width: usize) -> Result<Self, Error> {
        if bytes.len() != 2 * width {
            return Err(Error::SignatureEncoding);
        }
        let (r, s) = bytes.split_at(width);
        Self::from_integers(curve, [r, s])
    }

    /// Reads a SEQUENCE of two INTEGERs, in strict DER.
    pub fn from_der(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        let integers = AnyRef::from_der(bytes)
            .and_then(|any| {
                any.sequence(|reader| Ok([UintRef::decode(reader)?, UintRef::decode(reader)?]))
            })
            .map_err(|_| Error::SignatureEncoding)?;
        Self::from_integers(curve, integers.map(|integer| integer.as_bytes()))
    }

    fn from_integers(curve: &'c Curve, integers: [&[u8]; 2]) -> Result<Self, Error> {
        let [r, s] = integers.map(|bytes| {
            let value = (bytes.len() <= Integer::BYTES).then(|| Integer::from_be_bytes(bytes));
            value
                .filter(|value| curve.scalars().is_unit(value).to_bool())
                .ok_or(Error::SignatureEncoding)
        });
        Ok(Self { curve, r: r?, s: s? })
    }

    /// Whether s ≤ n/2. Of the two signatures (r, s) and (r, n − s), which verify alike, exactly one is low.
    pub fn is_low_s(&self) -> bool {
        self.to_low_s().s == self.s
    }

    /// The one of (r, s) and (r, n − s) that has s ≤ n/2.
    #[must_use]
    pub fn to_low_s(&self) -> Self {
        let negated = self.curve.scalars().negate(&self.s);
        let is_high = negated.is_below(&self.s);
        let s = core::array::from_fn(|i| is_high.select_u64(self.s.0[i], negated.0[i]));
        Self { s: Integer::new(s), ..*self }
    }

    /// r then s, each at the width of n.
    pub fn to_compact(&self) -> Bytes {
        self.to_halves(self.curve.secret_key_length())
    }

    /// r then s, each at the width of the field.
    pub fn to_field_width(&self) -> Bytes {
        self.to_halves(self.curve.shared_secret_length())
    }

    fn to_halves(self, width: usize) -> Bytes {
        let mut bytes = Bytes::from_number(&self.r, width);
        bytes.push_number(&self.s, width);
        bytes
    }

    /// A SEQUENCE of two INTEGERs, as OpenSSL and X.509 write it.
    pub fn to_der(&self) -> Bytes {
        let (r, s, mut buffer) =
            (self.r.to_be_bytes(), self.s.to_be_bytes(), [0; 2 * Integer::BYTES]);
        let mut encode = || {
            Ok::<_, der::Error>(Bytes::from_slice(
                [UintRef::new(&r)?, UintRef::new(&s)?].encode_to_slice(&mut buffer)?,
            ))
        };
        encode().unwrap_or_else(|_| unreachable!("two integers below 2^576 fit"))
    }
}
