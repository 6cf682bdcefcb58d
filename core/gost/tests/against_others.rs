//! Against RustCrypto's `gost94` and `magma`, on seeded inputs.

use binary_curves_gost::digest::Digest;
use binary_curves_gost::digest::common::hazmat::SerializableState;
use binary_curves_gost::{Gost28147, Gost34311, SBox};
use gost94::Gost94UA;
use hmac::{Hmac, KeyInit, Mac};
use magma::cipher::BlockCipherEncrypt;
use magma::{Gost89CryptoProA, Sbox};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

fn seeded<const LENGTH: usize>(seed: usize) -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    Xoshiro256PlusPlus::seed_from_u64(seed as u64).fill_bytes(&mut bytes);
    bytes
}

#[test]
fn the_hash_of_every_length_whole_and_resumed() {
    for length in 0..=200 {
        // All ones carry through every word of the sum.
        for message in [&seeded::<200>(length)[..length], &[0xff; 200][..length]] {
            let expected = Gost94UA::digest(message);
            assert_eq!(Gost34311::digest(message), expected, "{length}");
            let (start, rest) = message.split_at(length * 2 / 3);
            let resumed = Gost34311::deserialize(&Gost34311::new_with_prefix(start).serialize());
            assert_eq!(resumed.unwrap().chain_update(rest).finalize(), expected, "{length}");
        }
    }
}

#[test]
fn hmac_takes_the_hash() {
    let (key, message) = (seeded::<40>(1), seeded::<70>(2));
    let ours = Hmac::<Gost34311>::new_from_slice(&key).unwrap().chain_update(message);
    let theirs = Hmac::<Gost94UA>::new_from_slice(&key).unwrap().chain_update(message);
    assert_eq!(ours.finalize().into_bytes(), theirs.finalize().into_bytes());
}

#[test]
fn the_cipher_on_another_s_box() {
    fn packed<S: Sbox>(_: &magma::Gost89<S>) -> [u8; 64] {
        std::array::from_fn(|i| S::SBOX[i / 8][i % 8 * 2] << 4 | S::SBOX[i / 8][i % 8 * 2 + 1])
    }
    for seed in 0..50 {
        // `magma` reads big-endian words.
        let (key, block) = (seeded::<32>(seed), seeded::<8>(seed + 50));
        let theirs = Gost89CryptoProA::new(&std::array::from_fn::<_, 32, _>(|i| key[i ^ 3]).into());
        let mut expected = std::array::from_fn::<_, 8, _>(|i| block[7 - i]).into();
        theirs.encrypt_block(&mut expected);
        expected.reverse();

        let s_box = SBox::from_packed(&packed(&theirs));
        let ours = Gost28147::new(&s_box, &key);
        assert_eq!(ours.encrypt(block), expected.0);
        assert_eq!(ours.decrypt(expected.0), block);
    }
}
