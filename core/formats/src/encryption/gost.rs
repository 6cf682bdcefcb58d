//! GOST 28147 as Ukraine's containers use it, by the modes of RFC 5830.

use super::ciphers::Decryptor;
use super::derivation::{Derivation, Method, Passphrase, Purpose};
use super::hashes::GOST;
use super::sealed::Sealed;
use crate::ber::{Element, OCTET_STRING};
use crate::error::{Error, Result, require};
use crate::secret::{Buffer, are_equal};
use alloc::boxed::Box;
use binary_curves_gost::{DKE_1, Gost28147, SBox};
use der::asn1::ObjectIdentifier as Oid;

pub const CFB: Oid = Oid::new_unwrap("1.2.804.2.1.1.1.1.1.1.3");
/// IIT's `Key-6.dat`.
pub const IIT: Oid = Oid::new_unwrap("1.3.6.1.4.1.19398.1.1.1.2");

/// The cipher of PBES2, and its IV with the S-box after it.
pub fn read_cfb(parameters: Element<'_>) -> Result<(Decryptor, Buffer)> {
    let run = |key: &[u8], parameters: &[u8], data: &mut [u8]| {
        let (&(mut previous), s_box) = parameters.split_first_chunk()?;
        let s_box = SBox::from_packed(s_box.try_into().ok()?);
        let cipher = Gost28147::new(&s_box, key.try_into().ok()?);
        for block in data.chunks_mut(8) {
            let stream = cipher.encrypt(previous);
            previous[..block.len()].copy_from_slice(block);
            block.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
        }
        Some(data.len())
    };
    let ([iv], s_box) = parameters.split()?;
    let s_box = s_box.first().map_or(Ok(DKE_1.to_vec().into()), |it| it.octets(OCTET_STRING))?;
    let iv = [&iv.octets(OCTET_STRING)?[..], &s_box].concat();
    Ok((Decryptor { key_bytes: 32, iv_bytes: 8 + 64, block_bytes: 1, run }, iv.into()))
}

/// ECB, under the passphrase's 10,000th hash. The parameters are the plaintext's MAC, and the end of the last block.
pub fn read_iit(parameters: Element<'_>, data: Buffer) -> Result<Sealed> {
    let ([tag], end) = parameters.split()?;
    let tag = tag.octets(OCTET_STRING)?;
    let blocks = [&data[..], end.first().map_or(&[][..], |end| end.value)].concat();
    let whole = data.len().next_multiple_of(8);
    require(blocks.len() >= whole, Error::KeyFileTruncated)?;
    let derivation =
        Derivation { method: Method::Pbkdf1, hash: GOST, count: 10_000, salt: Buffer::default() };
    let iterations = derivation.cost(&[32])?;
    let attempt = Box::new(move |passphrase: Passphrase<'_>| {
        let key = derivation.derive(passphrase, Purpose::Key, 32);
        let cipher = Gost28147::new(SBox::dke_1(), key[..].try_into().ok()?);
        let (mut plain, mut mac) = (Buffer::new(blocks[..whole].to_vec()), [0; 8]);
        plain.as_chunks_mut().0.iter_mut().for_each(|block| *block = cipher.decrypt(*block));
        plain[data.len()..].fill(0);
        for block in plain.as_chunks::<8>().0 {
            mac = cipher.mac_rounds(core::array::from_fn(|i| mac[i] ^ block[i]));
        }
        plain.truncate(data.len());
        are_equal(&mac[..4], &tag).then_some(plain)
    });
    Ok(Sealed { attempt, iterations, is_pkcs12: false })
}
