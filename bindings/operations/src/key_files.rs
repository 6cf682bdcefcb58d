//! Reading and writing key files. There is no arithmetic here: each curve's own operations check the keys.

use crate::call::{Call, Failure, Result};
use binary_curves::internals::Parameters;
use binary_curves::internals::keyfile::{Contents, Encoder, StatedCurve};
use binary_curves::internals::params::named::NAMED_CURVES;

/// Field: a file. Writes as fields the secret key or nothing, the number of public keys, those keys, and then
/// two for each statement of the curve: its name and nothing, or its parameters and their generator.
pub fn read_key_file(call: &mut Call) -> Result {
    let Contents { curves, secret_key, public_keys } = Contents::read(call.field()?)?;
    call.write_field(secret_key.as_ref().map_or(&[], |key| key))?;
    call.write_field(&[public_keys.len() as u8])?;
    public_keys.iter().try_for_each(|key| call.write_field(key))?;
    curves.iter().try_for_each(|curve| match curve {
        StatedCurve::Named(place) => {
            call.write_field(NAMED_CURVES[*place].name.as_bytes())?;
            call.write_field(&[])
        }
        StatedCurve::Explicit { parameters, generator } => {
            call.write_field(&parameters.to_wire())?;
            call.write_field(generator)
        }
    })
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
    if is_pem == 1 { call.write(document.to_pem().as_bytes()) } else { call.write(&document.der) }
}
