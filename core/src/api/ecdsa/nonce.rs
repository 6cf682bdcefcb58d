//! The nonces of RFC 6979 §3.2.
//!
//! The `rfc6979` crate keys its HMAC anew for each block, and steps once more after the last. That is 32
//! compressions for sect283k1 with SHA-256 where these 20 do, and would make signing slower than ECDH.

use crate::low::Integer;
use crate::scalar::{Order, shift_right};
use crate::secret::reveal;
use hmac::{EagerHash, Hmac, KeyInit, Mac};

/// The longest digest.
const BLOCK: usize = 64;

/// HMAC on any of the hashes, so that the generator is compiled once.
pub trait KeyedHash {
    fn set_key(&mut self, key: &[u8]);
    fn tag(&self, parts: &[&[u8]], out: &mut [u8]);
}

impl<D: EagerHash> KeyedHash for Hmac<D> {
    fn set_key(&mut self, key: &[u8]) {
        *self = with_key(key);
    }

    fn tag(&self, parts: &[&[u8]], out: &mut [u8]) {
        let mut mac = self.clone();
        parts.iter().for_each(|part| mac.update(part));
        out.copy_from_slice(&mac.finalize().into_bytes());
    }
}

/// An empty key is the same as the key of zeros that the generator starts from.
#[inline(never)]
pub fn with_key<D: EagerHash>(key: &[u8]) -> Hmac<D> {
    Hmac::new_from_slice(key).unwrap_or_else(|_| unreachable!("HMAC takes a key of any length"))
}

/// The RFC's K and V. They live on the stack, which the caller wipes.
pub struct Nonces<'a> {
    mac: &'a mut dyn KeyedHash,
    value: [u8; BLOCK],
    length: usize,
    is_fresh: bool,
}

impl<'a> Nonces<'a> {
    /// `mac` has its first key, which is empty in ECDSA, and tags of `length` bytes. The seed is the secret key and the reduced digest,
    /// both at the width of n, and the extra entropy.
    #[inline(always)]
    pub fn new(mac: &'a mut dyn KeyedHash, length: usize, seed: [&[u8]; 3]) -> Self {
        let mut nonces = Self { mac, value: [1; BLOCK], length, is_fresh: true };
        nonces.rekey(0, seed);
        nonces.rekey(1, seed);
        nonces
    }

    /// The next candidate from 1 to n − 1.
    #[inline(always)]
    pub fn next(&mut self, order: &Order) -> Integer {
        let mut buffer = [0; Integer::BYTES];
        let bytes = &mut buffer[..order.bits.div_ceil(8)];
        loop {
            if !core::mem::take(&mut self.is_fresh) {
                self.rekey(0, [&[]; 3]);
            }
            for chunk in bytes.chunks_mut(self.length) {
                self.step();
                chunk.copy_from_slice(&self.value[..chunk.len()]);
            }
            let k = leftmost_bits(bytes, order.bits);
            // A rejected nonce may show.
            if reveal(order.is_unit(&k)) {
                return k;
            }
        }
    }

    fn rekey(&mut self, marker: u8, [key, digest, entropy]: [&[u8]; 3]) {
        let new_key = &mut [0; BLOCK][..self.length];
        self.mac.tag(&[&self.value[..self.length], &[marker], key, digest, entropy], new_key);
        self.mac.set_key(new_key);
        self.step();
    }

    fn step(&mut self) {
        let old = self.value;
        self.mac.tag(&[&old[..self.length]], &mut self.value[..self.length]);
    }
}

/// The RFC's bits2int.
pub fn leftmost_bits(bytes: &[u8], bits: usize) -> Integer {
    let bytes = &bytes[..bytes.len().min(Integer::BYTES)];
    shift_right(&Integer::from_be_bytes(bytes), (8 * bytes.len()).saturating_sub(bits))
}
