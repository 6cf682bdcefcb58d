//! The hashes of `binary-curves/node`. The caller keeps each message's state, so any number may be under way at once.

use crate::{Call, Failure, Result, choose};
use sha2::digest::Digest;
use sha2::digest::common::hazmat::SerializableState;

/// In the order of `NAMES` in node/digests.ts.
const HASHES: &[fn(&mut Call, bool) -> Result] = &[
    step::<sha1::Sha1>,
    step::<sha2::Sha224>,
    step::<sha2::Sha256>,
    step::<sha2::Sha384>,
    step::<sha2::Sha512>,
    step::<sha2::Sha512_224>,
    step::<sha2::Sha512_256>,
    step::<sha3::Sha3_224>,
    step::<sha3::Sha3_256>,
    step::<sha3::Sha3_384>,
    step::<sha3::Sha3_512>,
    step::<ripemd::Ripemd160>,
    step::<sm3::Sm3>,
    step::<md5::Md5>,
];

/// Fields: the state so far, which is empty at first, and a piece. Writes the next state, or at last the digest.
pub fn absorb(call: &mut Call, hash: u32, is_last: u32) -> Result {
    choose(HASHES, hash)?(call, is_last != 0)
}

fn step<Hash: Digest + SerializableState>(call: &mut Call, is_last: bool) -> Result {
    let mut hash = match call.field()? {
        [] => Hash::new(),
        state => (state.try_into().ok())
            .and_then(|state| Hash::deserialize(state).ok())
            .ok_or(Failure::MALFORMED_CALL)?,
    };
    hash.update(call.field()?);
    if is_last { call.write(&hash.finalize()) } else { call.write(&hash.serialize()) }
}
