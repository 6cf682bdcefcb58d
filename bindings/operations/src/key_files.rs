//! Reading and writing key files. There is no arithmetic here: each curve's own operations check the keys.

use crate::call::{Call, Result};
use crate::options::{FileFormat, SecretKeyType};
use binary_curves::Error;
use binary_curves::internals::Parameters;
use binary_curves::internals::keyfile::{Certificate, Contents, Document, Encoder};
use binary_curves::internals::params::named::NAMED_CURVES;

/// `expected` is the parameters of the curve that the file must be on, or is empty.
///
/// Writes as fields the name of the file's own curve, or else that curve's parameters and generator, which are yet to
/// be checked. All three are empty if a curve was expected. Then come the secret key or nothing, and any public keys.
pub fn read_key_file(call: &mut Call, file: &[u8], expected: &[u8], allow_custom: bool) -> Result {
    let contents = Contents::read(file)?;
    let write_curve =
        |call: &mut Call, fields: [&[u8]; 3]| fields.iter().try_for_each(|it| call.write_field(it));
    match (expected.try_into(), contents.named_curve()) {
        (Ok(expected), _) => {
            contents.require_curve(&Parameters::from_wire(expected)?)?;
            write_curve(call, [&[]; 3])?;
        }
        (_, Err(Error::KeyFileCustomCurve)) if allow_custom => {
            let curve = contents.stated_curve()?;
            write_curve(call, [&[], &curve.parameters.to_wire(), &curve.generator()])?;
        }
        (_, named) => write_curve(call, [NAMED_CURVES[named?].name.as_bytes(), &[], &[]])?,
    }
    call.write_field(contents.secret_key.as_ref().map_or(&[], |key| key))?;
    contents.public_keys.iter().try_for_each(|key| call.write_field(key))
}

/// Writes as fields the SPKI of its certificate and then, unless the signature cannot be valid ECDSA,
/// the length of its hash, the signature and the signed bytes.
pub fn read_certificate(call: &mut Call, file: &[u8]) -> Result {
    Certificate::with_leaf_of(file, |certificate| {
        let signature = certificate.ecdsa_signature()?;
        Ok(call.write_field(certificate.key.encoded).and_then(|()| {
            let Some((hash, signature)) = signature else { return Ok(()) };
            let fields = [&[hash.length() as u8], signature, certificate.signed];
            fields.iter().try_for_each(|field| call.write_field(field))
        }))
    })?
}

/// `oid` is dotted, or is empty. With no `structure` it writes SPKI, and `secret` is not read.
pub fn write_key_file(
    call: &mut Call,
    parameters: &[u8; Parameters::WIRE_BYTES],
    oid: &[u8],
    point: &[u8],
    secret: &[u8],
    structure: Option<SecretKeyType>,
    format: FileFormat,
) -> Result {
    let parameters = Parameters::from_wire(parameters)?;
    let encoder =
        Encoder::new(str::from_utf8(oid).ok().filter(|oid| !oid.is_empty()), &parameters)?;
    let document = match structure {
        Some(SecretKeyType::Pkcs8) => encoder.pkcs8(secret, point),
        Some(SecretKeyType::Sec1) => encoder.sec1(secret, point),
        None => encoder.spki(point),
    };
    write_document(call, &document, format)
}

pub(crate) fn write_document(call: &mut Call, document: &Document, format: FileFormat) -> Result {
    match format {
        FileFormat::Der => call.write(&document.der),
        FileFormat::Pem => call.write(document.to_pem().as_bytes()),
    }
}
