//! The pieces of a key, whatever its algorithm.

use crate::ber::{BIT_STRING, Element, INTEGER, Identified, OCTET_STRING, context, tagged};
use crate::certificate::Certificate;
use crate::error::{Error, Result, require};
use crate::secret::{Buffer, buffer};
use crate::structure::Kind;
use crate::write::{self, EC_PUBLIC_KEY};
use der::asn1::ObjectIdentifier as Oid;

/// Under it alone, the OCTET STRINGs of curves, public keys and signatures are big-endian. A bare secret key never is.
pub const DSTU_BIG_ENDIAN: Oid = Oid::new_unwrap("1.2.804.2.1.1.1.1.3.1.1.1.1");
const RSA: Oid = Oid::new_unwrap("1.2.840.113549.1.1.1");
const DSA: Oid = Oid::new_unwrap("1.2.840.10040.4.1");
/// `[1] IMPLICIT BIT STRING`, in the second version of PKCS#8 (RFC 5958).
const PUBLIC_KEY: u8 = 0x81;

/// What PKCS#8 or a SubjectPublicKeyInfo holds. Other structures are read as if they were inside one of those.
pub struct Key<'a> {
    pub algorithm: Identified<'a>,
    pub secret_key: Option<Buffer>,
    pub public_key: Option<&'a [u8]>,
}

impl<'a> Key<'a> {
    /// From the DER of an entry.
    pub fn read(der: &'a [u8]) -> Result<Self> {
        let element = Element::read(der)?;
        let bare = |oid| (Identified { oid, parameters: None }, Some(buffer(der)), None);
        let spki = |info: Element<'a>| {
            let [algorithm, key] = info.fields()?;
            Ok((Identified::read(algorithm)?, None, Some(key.bits(BIT_STRING)?)))
        };
        let (algorithm, secret_key, public_key) = match Kind::of(element)? {
            Kind::Sec1 => bare(EC_PUBLIC_KEY),
            Kind::RsaSecretKey | Kind::RsaPublicKey => bare(RSA),
            Kind::DsaSecretKey => bare(DSA),
            Kind::Spki => spki(element)?,
            Kind::Signed => spki(Certificate::read(der)?.key)?,
            _ => {
                let ([version, algorithm, key], rest) = element.split()?;
                let is_known = rest.iter().all(|it| [context(0), PUBLIC_KEY].contains(&it.tag));
                require(matches!(version.value, [0 | 1]) && is_known, Error::KeyFileMalformed)?;
                let public_key =
                    tagged(&rest, PUBLIC_KEY).map(|it| it.bits(PUBLIC_KEY)).transpose()?;
                (Identified::read(algorithm)?, Some(key.octets(OCTET_STRING)?), public_key)
            }
        };
        Ok(Self { algorithm, secret_key, public_key })
    }
}

/// IIT keeps a second key of DSTU 4145, for key agreement, in the attributes of the first. Gives each as PKCS#8.
pub(crate) fn split_iit_keys(pkcs8: &[u8]) -> Result<Option<[Buffer; 2]>> {
    const CURVE: Oid = Oid::new_unwrap("1.3.6.1.4.1.19398.1.1.2.2");
    const KEY: Oid = Oid::new_unwrap("1.3.6.1.4.1.19398.1.1.2.3");
    let ([_version, algorithm, key], rest) = Element::read(pkcs8)?.split()?;
    let attribute = |oid| tagged(&rest, context(0))?.attribute(oid);
    let Some(bits) = attribute(KEY) else { return Ok(None) };
    // The number's lowest bit comes first, while its curve is big-endian.
    let (_unused, bits) =
        bits.value_as(BIT_STRING)?.split_first().ok_or(Error::KeyFileMalformed)?;
    let second = Buffer::new(bits.iter().map(|byte| byte.reverse_bits()).collect());
    let curve = write::identified(
        DSTU_BIG_ENDIAN,
        attribute(CURVE).ok_or(Error::KeyFileMalformed)?.encoded,
    );
    Ok(Some([
        write::pkcs8(algorithm.encoded, &key.octets(OCTET_STRING)?),
        write::pkcs8(&curve, &second),
    ]))
}

/// RFC 5915.
pub struct EcPrivateKey<'a> {
    /// Big-endian.
    pub secret_key: Buffer,
    pub curve: Option<Element<'a>>,
    pub public_key: Option<&'a [u8]>,
}

impl<'a> EcPrivateKey<'a> {
    pub fn read(der: &'a [u8]) -> Result<Self> {
        let ([version, secret_key], rest) = Element::read(der)?.split()?;
        let [curve, point] = [0, 1].map(|n| tagged(&rest, context(n)).map(|it| it.inside(n)));
        let is_known = rest.len() == curve.iter().chain(&point).count();
        require(version.value_as(INTEGER)? == [1] && is_known, Error::KeyFileMalformed)?;
        let public_key = point.map(|it| it?.bits(BIT_STRING)).transpose()?;
        Ok(Self {
            secret_key: secret_key.octets(OCTET_STRING)?,
            curve: curve.transpose()?,
            public_key,
        })
    }
}
