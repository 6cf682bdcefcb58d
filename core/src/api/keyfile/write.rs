//! Writes keys, byte for byte as OpenSSL 3 does.

use super::asn1::{Buffer, element, explicit, identified, identifier, integer};
use super::contents::EC_PUBLIC_KEY;
use super::domain::{StatedCurve, write_explicit};
use crate::error::Error;
use crate::params::Parameters;
use alloc::string::String;
use der::Tag;
use der::asn1::ObjectIdentifier as Oid;
use pem_rfc7468::LineEnding;
use zeroize::Zeroizing;

/// A key in DER, and the label that PEM gives it.
pub struct Document {
    pub(super) label: &'static str,
    pub der: Buffer,
}

impl Document {
    pub fn to_pem(&self) -> Zeroizing<String> {
        let pem = pem_rfc7468::encode_string(self.label, LineEnding::LF, &self.der);
        Zeroizing::new(
            pem.unwrap_or_else(|_| unreachable!("the label is valid, and the key small")),
        )
    }
}

/// Writes the keys of one curve. They must be valid: the secret key at the width of n, the point uncompressed.
pub struct Encoder {
    curve: Buffer,
}

impl Encoder {
    /// A curve with no OID is written as explicit parameters.
    pub fn new(oid: Option<&str>, parameters: &Parameters) -> Result<Self, Error> {
        let mut curve = StatedCurve::explicit(parameters);
        curve.oid = oid.map(Oid::new).transpose().map_err(|_| Error::UnknownCurve)?;
        Self::as_stated(&curve)
    }

    pub(super) fn as_stated(curve: &StatedCurve) -> Result<Self, Error> {
        Ok(Self {
            curve: curve.oid.map_or_else(|| write_explicit(curve), |oid| Ok(identifier(oid)))?,
        })
    }

    pub fn sec1(&self, secret_key: &[u8], point: &[u8]) -> Document {
        let curve = element(explicit(0), &[&self.curve]);
        Document { label: "EC PRIVATE KEY", der: ec_private_key(secret_key, &curve, point) }
    }

    pub fn pkcs8(&self, secret_key: &[u8], point: &[u8]) -> Document {
        let key = element(Tag::OctetString, &[&ec_private_key(secret_key, &[], point)]);
        let der = element(Tag::Sequence, &[&integer(&[0]), &self.algorithm(), &key]);
        Document { label: "PRIVATE KEY", der }
    }

    pub fn spki(&self, point: &[u8]) -> Document {
        let der = element(Tag::Sequence, &[&self.algorithm(), &bit_string(point)]);
        Document { label: "PUBLIC KEY", der }
    }

    fn algorithm(&self) -> Buffer {
        identified(EC_PUBLIC_KEY, &self.curve)
    }
}

/// An empty `curve` or `point` is left out.
fn ec_private_key(secret_key: &[u8], curve: &[u8], point: &[u8]) -> Buffer {
    let secret_key = element(Tag::OctetString, &[secret_key]);
    let public_key = element(explicit(1), &[&bit_string(point)]);
    let public_key = if point.is_empty() { &[][..] } else { &public_key };
    element(Tag::Sequence, &[&integer(&[1]), &secret_key, curve, public_key])
}

/// Its first byte counts the unused bits.
fn bit_string(bytes: &[u8]) -> Buffer {
    element(Tag::BitString, &[&[0], bytes])
}
