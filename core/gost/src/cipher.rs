use alloc::boxed::Box;
use core::array::from_fn;
use once_cell::race::OnceBox;
use zeroize::Zeroizing;

/// Ukraine's default S-box, DKE No. 1, packed as [`SBox::from_packed`] reads it.
pub const DKE_1: [u8; 64] = *b"\
    \xa9\xd6\xeb\x45\xf1\x3c\x70\x82\x80\xc4\x96\x7b\x23\x1f\x5e\xad\
    \xf6\x58\xeb\xa4\xc0\x37\x29\x1d\x38\xd9\x6b\xf0\x25\xca\x4e\x17\
    \xf8\xe9\x72\x0d\xc6\x15\xb4\x3a\x28\x97\x5f\x0b\xc1\xde\xa3\x64\
    \x38\xb5\x64\xea\x2c\x17\x9f\xd0\x12\x3e\x6d\xb8\xfa\xc5\x79\x04";

/// The round function, as a table for each byte of its input, with the rotation folded in.
pub struct SBox([[u32; 256]; 4]);

impl SBox {
    /// From eight rows of sixteen nibbles, as key files state them: the row of a word's lowest nibble comes first,
    /// and so does a byte's high nibble.
    pub fn from_packed(packed: &[u8; 64]) -> Self {
        let entry = |row: usize, at: usize| packed[8 * row + at / 2] >> (4 - at % 2 * 4) & 15;
        let mut tables = [[0; 256]; 4];
        for (i, word) in tables.as_flattened_mut().iter_mut().enumerate() {
            let byte = entry(i / 256 * 2, i % 16) | entry(i / 256 * 2 + 1, i / 16 % 16) << 4;
            *word = u32::from(byte).rotate_left(8 * (i / 256) as u32 + 11);
        }
        Self(tables)
    }

    /// That of [`DKE_1`], expanded on first use.
    pub fn dke_1() -> &'static Self {
        static EXPANDED: OnceBox<SBox> = OnceBox::new();
        EXPANDED.get_or_init(|| Box::new(Self::from_packed(&DKE_1)))
    }

    /// The half that a round makes from the two before it, the later one first.
    #[inline(always)]
    pub(crate) fn round(&self, [later, earlier]: [u32; 2], key: u32) -> [u32; 2] {
        let (sum, [t0, t1, t2, t3]) = (later.wrapping_add(key) as usize, &self.0);
        [
            earlier ^ t0[sum & 255] ^ t1[sum >> 8 & 255] ^ (t2[sum >> 16 & 255] ^ t3[sum >> 24]),
            later,
        ]
    }
}

/// Which word of the key each of the 32 rounds of an encryption takes.
#[inline(always)]
pub(crate) const fn key_word(round: usize) -> usize {
    if round < 24 { round % 8 } else { !round % 8 }
}

/// The cipher under one key, which is wiped when dropped. Keys and blocks are little-endian words.
pub struct Gost28147<'a> {
    s_box: &'a SBox,
    key: Zeroizing<[u32; 8]>,
}

impl<'a> Gost28147<'a> {
    pub fn new(s_box: &'a SBox, key: &[u8; 32]) -> Self {
        Self { s_box, key: Zeroizing::new(from_fn(|i| u32::from_le_bytes(key.as_chunks().0[i]))) }
    }

    pub fn encrypt(&self, block: [u8; 8]) -> [u8; 8] {
        self.rounds(block, (0..32).map(key_word)).rotate_left(32).to_le_bytes()
    }

    pub fn decrypt(&self, block: [u8; 8]) -> [u8; 8] {
        self.rounds(block, (0..32).rev().map(key_word)).rotate_left(32).to_le_bytes()
    }

    /// The sixteen rounds that its MAC (RFC 5830 §8) applies after it adds each block to its state.
    pub fn mac_rounds(&self, state: [u8; 8]) -> [u8; 8] {
        self.rounds(state, (0..16).map(key_word)).to_le_bytes()
    }

    fn rounds(&self, block: [u8; 8], words: impl Iterator<Item = usize>) -> u64 {
        let block = u64::from_le_bytes(block);
        let halves = [block as u32, (block >> 32) as u32];
        let [low, high] =
            words.fold(halves, |halves, word| self.s_box.round(halves, self.key[word]));
        u64::from(high) << 32 | u64::from(low)
    }
}
