//! RFC 7914. The `scrypt` crate frees its table unwiped, and that starts with a one-round hash of the passphrase.
//!
//! This is a crate so that it can be built for speed where key files are built for size, which makes it three times as fast.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::vec::Vec;
use core::array::from_fn;
use salsa20::SalsaCore;
use salsa20::cipher::{StreamCipherCore, consts::U4};
use zeroize::{Zeroize, Zeroizing};

/// PBKDF2 with HMAC-SHA-256, from a passphrase, a salt and a count of iterations.
pub type Pbkdf2 = fn(&[u8], &[u8], u32, &mut [u8]);

/// The table is allocated in pieces. One block of 256 MB may not fit in WebAssembly's memory after one of 128 MB.
const PIECE_BYTES: usize = 4 << 20;

/// `n` is a power of two.
#[inline(never)]
pub fn scrypt(pbkdf2: Pbkdf2, passphrase: &[u8], salt: &[u8], costs: [u64; 3], key: &mut [u8]) {
    let [n, r, p] = costs.map(|it| it as usize);
    let width = 128 * r;
    let rows = n.min((PIECE_BYTES / width).next_power_of_two());
    let mut table: Vec<_> = (0..n / rows).map(|_| alloc::vec![0; rows * width]).collect();
    let mut blocks = Zeroizing::new(alloc::vec![0; p * width]);
    pbkdf2(passphrase, salt, 1, &mut blocks);
    for x in blocks.chunks_mut(width) {
        for row in table.iter_mut().flat_map(|piece| piece.chunks_mut(width)) {
            row.copy_from_slice(x);
            block_mix(row, None, x);
        }
        let mut previous = Zeroizing::new(x.to_vec());
        for _ in 0..n {
            let j = u32::from_le_bytes(x[width - 64..].as_chunks().0[0]) as usize & (n - 1);
            previous.copy_from_slice(x);
            block_mix(&previous, Some(&table[j / rows][j % rows * width..][..width]), x);
        }
    }
    pbkdf2(passphrase, &blocks, 1, key);
    // A slice is wiped in bulk, and a vector byte by byte.
    table.iter_mut().for_each(|piece| piece[..].zeroize());
}

/// Of the input, plus any row of the table.
#[inline(always)]
fn block_mix(input: &[u8], row: Option<&[u8]>, output: &mut [u8]) {
    let words = |bytes: &[u8]| -> [u32; 16] {
        from_fn(|i| u32::from_le_bytes(bytes[..64].as_chunks().0[i]))
    };
    let xor = |a: [u32; 16], b: [u32; 16]| from_fn(|i| a[i] ^ b[i]);
    let block =
        |i: usize| xor(words(&input[64 * i..]), row.map_or([0; 16], |it| words(&it[64 * i..])));
    let output = output.as_chunks_mut::<64>().0;
    let mut x = block(output.len() - 1);
    for i in 0..output.len() {
        let place = &mut output[i / 2 + i % 2 * output.len() / 2];
        SalsaCore::<U4>::from_raw_state(xor(x, block(i))).write_keystream_block(place.into());
        x = words(place);
    }
}
