//! RFC 7914. The `scrypt` crate frees its table unwiped, and that starts with a one-round hash of the passphrase.

use super::hashes::SHA256;
use crate::secret::{Buffer, buffer};
use alloc::vec::Vec;
use salsa20::SalsaCore;
use salsa20::cipher::{StreamCipherCore, consts::U4};

/// The table is allocated in pieces. One block of 256 MB may not fit in WebAssembly's memory after one of 128 MB.
const PIECE_BYTES: usize = 4 << 20;

/// `n` is a power of two.
pub fn scrypt(passphrase: &[u8], salt: &[u8], costs: [u64; 3], key: &mut [u8]) {
    let [n, r, p] = costs.map(|it| it as usize);
    let (width, zeros) = (128 * r, |length| Buffer::new(alloc::vec![0; length]));
    let rows = n.min((PIECE_BYTES / width).next_power_of_two());
    let mut table: Vec<Buffer> = (0..n / rows).map(|_| zeros(rows * width)).collect();
    let mut blocks = zeros(p * width);
    (SHA256.pbkdf2)(passphrase, salt, 1, &mut blocks);
    for x in blocks.chunks_mut(width) {
        for row in table.iter_mut().flat_map(|piece| piece.chunks_mut(width)) {
            row.copy_from_slice(x);
            block_mix(row, x);
        }
        let mut sum = buffer(x);
        for _ in 0..n {
            let j = u32::from_le_bytes(x[width - 64..].as_chunks().0[0]) as usize & (n - 1);
            let row = &table[j / rows][j % rows * width..];
            sum.iter_mut().zip(x.iter().zip(row)).for_each(|(sum, (a, b))| *sum = a ^ b);
            block_mix(&sum, x);
        }
    }
    (SHA256.pbkdf2)(passphrase, &blocks, 1, key);
}

fn block_mix(input: &[u8], output: &mut [u8]) {
    let (input, output) = (input.as_chunks::<64>().0, output.as_chunks_mut::<64>().0);
    let word = |block: &[u8; 64], i: usize| u32::from_le_bytes(block.as_chunks().0[i]);
    let mut x = input[input.len() - 1];
    for (i, block) in input.iter().enumerate() {
        let state = core::array::from_fn(|i| word(&x, i) ^ word(block, i));
        SalsaCore::<U4>::from_raw_state(state).write_keystream_block((&mut x).into());
        output[i / 2 + i % 2 * input.len() / 2] = x;
    }
}
