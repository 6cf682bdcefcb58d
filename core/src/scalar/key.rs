//! Secret keys from bytes. Whether one is valid may show. The caller wipes the stack.

use crate::error::Error;
use crate::low::Integer;
use crate::params::Parameters;
use crate::secret::reveal;
use crypto_bigint::Choice;

const MOST_BYTES: usize = 128;
/// A random key has more leading zero bytes than this less than once in 2^64.
const MOST_MISSING_BYTES: usize = 8;

/// One draw, from as many bytes as a key has. It keeps bitlen(n) bits and accepts them if they lie in
/// [1, n − 1], which has no bias. At least about half of all draws do.
pub fn from_random_bytes(parameters: &Parameters, bytes: &[u8]) -> Option<Integer> {
    if bytes.len() != parameters.order_bytes() {
        return None;
    }
    let (mut key, bits) = (Integer::from_be_bytes(bytes), parameters.order_bits());
    key.0[bits / 64] &= (1 << (bits % 64)) - 1;
    in_range(parameters, key, Choice::TRUE)
}

/// Refuses a key that is so short that it was more likely cut off than chosen.
pub fn from_bytes(parameters: &Parameters, bytes: &[u8]) -> Result<Integer, Error> {
    let least = parameters.order_bytes().saturating_sub(MOST_MISSING_BYTES).max(1);
    if !(least..=MOST_BYTES).contains(&bytes.len()) {
        return Err(Error::SecretKeyLength);
    }
    let (padding, digits) = bytes.split_at(bytes.len().saturating_sub(Integer::BYTES));
    let is_padding = Choice::from_u8_eq(padding.iter().fold(0, |any, byte| any | byte), 0);
    in_range(parameters, Integer::from_be_bytes(digits), is_padding).ok_or(Error::SecretKeyRange)
}

fn in_range(parameters: &Parameters, key: Integer, fits: Choice) -> Option<Integer> {
    reveal(fits & !key.is_zero() & key.is_below(&parameters.n)).then_some(key)
}
