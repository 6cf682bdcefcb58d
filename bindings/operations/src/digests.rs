//! Hashing in pieces. The caller keeps each message's state, so any number may be under way at once.
//!
//! Each operation takes the state so far, which is empty at first, and a piece. It writes the next state, or at last
//! the digest. They are apart so that a module links only the hashes that it serves.

use crate::call::{Call, Failure, Result};
use crate::options::{Dstu4145Hash, Hash, NodeHash};
use sha2::digest::Digest;
use sha2::digest::common::hazmat::SerializableState;

pub fn digest(call: &mut Call, state: &[u8], piece: &[u8], hash: Hash, is_last: bool) -> Result {
    let step = match hash {
        Hash::Sha1 => step::<sha1::Sha1>,
        Hash::Sha224 => step::<sha2::Sha224>,
        Hash::Sha256 => step::<sha2::Sha256>,
        Hash::Sha384 => step::<sha2::Sha384>,
        Hash::Sha512 => step::<sha2::Sha512>,
        _ => return Err(Failure::MALFORMED_CALL),
    };
    step(call, state, piece, is_last)
}

pub fn dstu_digest(
    call: &mut Call,
    state: &[u8],
    piece: &[u8],
    hash: Dstu4145Hash,
    is_last: bool,
) -> Result {
    let step = match hash {
        Dstu4145Hash::Gost34311 => step::<binary_curves_gost::Gost34311>,
        Dstu4145Hash::Kupyna256 => step::<kupyna::Kupyna256>,
        Dstu4145Hash::Kupyna384 => step::<kupyna::Kupyna384>,
        Dstu4145Hash::Kupyna512 => step::<kupyna::Kupyna512>,
        _ => return Err(Failure::MALFORMED_CALL),
    };
    step(call, state, piece, is_last)
}

pub fn node_digest(
    call: &mut Call,
    state: &[u8],
    piece: &[u8],
    hash: NodeHash,
    is_last: bool,
) -> Result {
    let step = match hash {
        NodeHash::Sha1 => step::<sha1::Sha1>,
        NodeHash::Sha224 => step::<sha2::Sha224>,
        NodeHash::Sha256 => step::<sha2::Sha256>,
        NodeHash::Sha384 => step::<sha2::Sha384>,
        NodeHash::Sha512 => step::<sha2::Sha512>,
        NodeHash::Sha512_224 => step::<sha2::Sha512_224>,
        NodeHash::Sha512_256 => step::<sha2::Sha512_256>,
        NodeHash::Sha3_224 => step::<sha3::Sha3_224>,
        NodeHash::Sha3_256 => step::<sha3::Sha3_256>,
        NodeHash::Sha3_384 => step::<sha3::Sha3_384>,
        NodeHash::Sha3_512 => step::<sha3::Sha3_512>,
        NodeHash::Ripemd160 => step::<ripemd::Ripemd160>,
        NodeHash::Sm3 => step::<sm3::Sm3>,
        NodeHash::Md5 => step::<md5::Md5>,
    };
    step(call, state, piece, is_last)
}

fn step<H: Digest + SerializableState>(
    call: &mut Call,
    state: &[u8],
    piece: &[u8],
    is_last: bool,
) -> Result {
    let mut hash = match state {
        [] => H::new(),
        _ => (state.try_into().ok())
            .and_then(|state| H::deserialize(state).ok())
            .ok_or(Failure::MALFORMED_CALL)?,
    };
    hash.update(piece);
    if is_last { call.write(&hash.finalize()) } else { call.write(&hash.serialize()) }
}
