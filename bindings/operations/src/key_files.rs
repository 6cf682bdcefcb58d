//! Reading and writing key files. There is no arithmetic here: each curve's own operations validate the keys.

use crate::call::{Call, Result};
use crate::definition::Wire;
use crate::options::{FileFormat, FileRules, SecretKeyType};
use binary_curves::dstu4145::internals as dstu4145;
use binary_curves::internals::Parameters;
use binary_curves::internals::curve::{Affine, Ordinate, parse_point};
use binary_curves::internals::formats::certificate::Certificate;
use binary_curves::internals::formats::choice;
use binary_curves::internals::formats::entry::Listing;
use binary_curves::internals::formats::secret::buffer;
use binary_curves::internals::formats::write::{KeyType, pem};
use binary_curves::internals::keyfile::contents::{Contents, Scheme};
use binary_curves::internals::keyfile::ecdsa;
use binary_curves::{Entry, Error};

pub fn read_entries(call: &mut Call, file: &[u8]) -> Result {
    write_entries(call, &Listing::read(file)?.into_entries()?)
}

/// Three fields each: its type and whether it has a name, that name in UTF-16LE, and its DER.
pub(crate) fn write_entries(call: &mut Call, entries: &[Entry]) -> Result {
    entries.iter().try_for_each(|Entry { kind, name, der, .. }| {
        let units = name.iter().flat_map(|name| name.encode_utf16());
        let utf16: alloc::vec::Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
        call.write_fields(&[&[*kind as u8, name.is_some().into()], &utf16, der])
    })
}

/// `expected` is the parameters of the curve that the file must be on, or is empty.
///
/// Writes as fields what `StatedCurve` says, or four empty ones if a curve was expected: its name, its parameters, any
/// compressed generator and its DER. Then come the secret key or nothing, and any public keys.
pub fn read_key_file(
    call: &mut Call,
    file: &[u8],
    expected: &[u8],
    rules: FileRules,
    allow_custom: bool,
) -> Result {
    let listing = Listing::read(file)?;
    let choose = match rules {
        FileRules::NodePublic => choice::first_certificate,
        FileRules::NodeSecret => choice::secret_key,
        _ => choice::one_key,
    };
    let (scheme, custom): (&dyn Scheme, _) = match rules {
        FileRules::Dstu4145 => (&dstu4145::Dstu4145, Error::DstuCustomCurve),
        _ => (&ecdsa::Ecdsa, Error::KeyFileCustomCurve),
    };
    let contents = Contents::gather(&choose(&listing)?, &listing.curves, scheme)?;
    if let Ok(expected) = expected.try_into() {
        contents.require_curve(&Parameters::from_wire(expected)?)?;
        call.write_fields(&[&[][..]; 4])?;
    } else {
        let curve = contents.stated_curve()?;
        let name =
            curve.named.map(|named| named.name).or(allow_custom.then_some("")).ok_or(custom)?;
        call.write_fields(&[
            name.as_bytes(),
            &curve.parameters.to_wire(),
            &curve.generator,
            &curve.der,
        ])?;
    }
    call.write_field(contents.secret_key.as_ref().map_or(&[], |key| key))?;
    contents.public_keys.iter().try_for_each(|key| call.write_field(key))
}

/// Refuses unless the public keys that `read_key_file` wrote are all this uncompressed point.
pub fn confirm_key(
    call: &mut Call,
    parameters: &Wire,
    point: &[u8],
    has_secret_key: bool,
) -> Result {
    let mut contents =
        Contents { secret_key: has_secret_key.then(Default::default), ..Contents::default() };
    while call.has_field() {
        contents.public_keys.push(call.field::<&[u8]>()?.into());
    }
    let parameters = Parameters::from_wire(parameters)?;
    let (x, Ordinate::Full(y)) = parse_point(&parameters, point)? else {
        return Err(Error::PublicKeyPrefix.into());
    };
    Ok(contents.confirm(&parameters, &Affine { x, y })?)
}

/// Writes as fields: three bytes, the signature (empty if it cannot be valid), what it covers, and the SPKIs of the
/// issuers in a bundle. The bytes are the hash's number, whether the file must be confirmed to hold one key, and whether
/// `issuer` is a bundle.
pub fn read_certificate(call: &mut Call, file: &[u8], issuer: &[u8], rules: FileRules) -> Result {
    let (listing, bundle) = (Listing::read(file)?, Listing::read(issuer)?);
    let (certificate, has_rival) = choice::certificate_to_check(file, &listing)?;
    let signature = match rules {
        FileRules::Dstu4145 => {
            dstu4145::signature_of(&certificate)?.map(|(hash, bytes)| (hash as u8, bytes))
        }
        _ => ecdsa::signature_of(&certificate)?.map(|(hash, der)| (hash as u8, der.into())),
    };
    let ((hash, signature), issuers) =
        (signature.unwrap_or_default(), choice::issuers(&bundle, &certificate)?);
    call.write_fields(&[
        &[hash, has_rival.into(), issuers.is_some().into()],
        &signature,
        certificate.signed,
    ])?;
    issuers
        .iter()
        .flatten()
        .try_for_each(|it| call.write_field(Certificate::read(&it.der)?.key.encoded))
}

/// The curve is written as `curve_der`, or if that is empty by its dotted `oid`, or else explicitly. With no
/// `structure` it writes SPKI, and `secret` is not read.
pub fn write_key_file(
    call: &mut Call,
    parameters: &Wire,
    oid: &[u8],
    curve_der: &[u8],
    point: &[u8],
    secret: &[u8],
    structure: Option<SecretKeyType>,
    format: FileFormat,
) -> Result {
    let oid = str::from_utf8(oid).ok().filter(|oid| !oid.is_empty());
    let curve = match curve_der {
        [] => ecdsa::write_curve(oid, &Parameters::from_wire(parameters)?)?,
        der => buffer(der),
    };
    let key_type = structure.map_or(KeyType::Spki, key_type);
    write_document(call, key_type.label(), &key_type.write(&curve, secret, point), format)
}

/// PKCS#8 or, if `secret` is empty, SPKI.
pub fn dstu_write_key_file(
    call: &mut Call,
    parameters: &Wire,
    compressed: &[u8],
    secret: &[u8],
    is_bare: bool,
    format: FileFormat,
) -> Result {
    let der =
        dstu4145::write_key(&Parameters::from_wire(parameters)?, secret, compressed, is_bare)?;
    write_document(
        call,
        if secret.is_empty() { KeyType::Spki } else { KeyType::Pkcs8 }.label(),
        &der,
        format,
    )
}

pub(crate) fn key_type(structure: SecretKeyType) -> KeyType {
    if structure == SecretKeyType::Sec1 { KeyType::Sec1 } else { KeyType::Pkcs8 }
}

pub(crate) fn write_document(
    call: &mut Call,
    label: &str,
    der: &[u8],
    format: FileFormat,
) -> Result {
    if format == FileFormat::Pem { call.write(pem(label, der).as_bytes()) } else { call.write(der) }
}
