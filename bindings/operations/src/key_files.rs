//! Reading and writing key files. There is no arithmetic here: each curve's own operations check the keys.

use crate::call::{Call, Failure, Result};
use binary_curves::Error;
use binary_curves::internals::Parameters;
use binary_curves::internals::keyfile::{Certificate, Contents, Document, Encoder};
use binary_curves::internals::params::named::NAMED_CURVES;

/// Fields: a file, and the parameters of the curve that it must be on, or nothing.
///
/// Writes as fields the name of the file's own curve, or else that curve's parameters and generator, which are yet to
/// be checked. All three are empty if a curve was expected. Then come the secret key or nothing, and any public keys.
pub fn read_key_file(call: &mut Call, allow_custom: u32) -> Result {
    let contents = Contents::read(call.field()?)?;
    let write_curve =
        |call: &mut Call, fields: [&[u8]; 3]| fields.iter().try_for_each(|it| call.write_field(it));
    match (call.field()?.try_into(), contents.named_curve()) {
        (Ok(expected), _) => {
            contents.require_curve(&Parameters::from_wire(expected)?)?;
            write_curve(call, [&[]; 3])?;
        }
        (_, Err(Error::KeyFileCustomCurve)) if allow_custom == 1 => {
            let curve = contents.stated_curve()?;
            write_curve(call, [&[], &curve.parameters.to_wire(), &curve.generator()])?;
        }
        (_, named) => write_curve(call, [NAMED_CURVES[named?].name.as_bytes(), &[], &[]])?,
    }
    call.write_field(contents.secret_key.as_ref().map_or(&[], |key| key))?;
    contents.public_keys.iter().try_for_each(|key| call.write_field(key))
}

/// Field: a file. Writes as fields the SPKI of its certificate and then, unless the signature cannot be valid ECDSA,
/// the length of its hash, the signature and the signed bytes.
pub fn read_certificate(call: &mut Call) -> Result {
    Certificate::with_leaf_of(call.field()?, |certificate| {
        let signature = certificate.ecdsa_signature()?;
        Ok(call.write_field(certificate.key.encoded).and_then(|()| {
            let Some((hash, signature)) = signature else { return Ok(()) };
            let fields = [&[hash.length() as u8], signature, certificate.signed];
            fields.iter().try_for_each(|field| call.write_field(field))
        }))
    })?
}

/// Fields: the curve's parameters, its dotted OID or nothing, the public key, and any secret key.
/// `structure` is 0 for PKCS#8, 1 for SEC 1 and 2 for SPKI.
pub fn write_key_file(call: &mut Call, structure: u32, is_pem: u32) -> Result {
    let parameters = Parameters::from_wire(call.array()?)?;
    let oid = str::from_utf8(call.field()?).ok().filter(|oid| !oid.is_empty());
    let (encoder, point) = (Encoder::new(oid, &parameters)?, call.field()?);
    let document = match structure {
        0 => encoder.pkcs8(call.field()?, point),
        1 => encoder.sec1(call.field()?, point),
        2 => encoder.spki(point),
        _ => return Err(Failure::MALFORMED_CALL),
    };
    write_document(call, &document, is_pem)
}

pub(crate) fn write_document(call: &mut Call, document: &Document, is_pem: u32) -> Result {
    if is_pem == 1 { call.write(document.to_pem().as_bytes()) } else { call.write(&document.der) }
}
