//! The letters are those of RFC 5831. A block is four little-endian words.

use crate::cipher::{SBox, key_word};
use core::array::from_fn;
use digest::block_api::{
    self, BlockSizeUser, Buffer, BufferKindUser, Eager, FixedOutputCore, OutputSizeUser, Reset,
    UpdateCore,
};
use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
use digest::typenum::{U32, U72};
use digest::{HashMarker, Output};
use zeroize::Zeroize;

type Block = [u64; 4];

digest::buffer_fixed!(
    /// GOST 34.311-95 on DKE No. 1, from a state of zeros.
    pub struct Gost34311(Gost34311Core);
    impl: BaseFixedTraits Default Clone HashMarker Reset FixedOutputReset SerializableState;
);

/// The state between whole blocks. It is wiped when dropped.
#[derive(Clone, Default)]
pub struct Gost34311Core {
    h: Block,
    /// Of the blocks, mod 2^256.
    sum: Block,
    bytes: u64,
}

impl Gost34311Core {
    fn absorb(&mut self, s_box: &SBox, block: &[u8], length: usize) {
        let (m, mut carry) = (read(block), false);
        step(s_box, &mut self.h, &m);
        for (sum, word) in self.sum.iter_mut().zip(m) {
            (*sum, carry) = sum.carrying_add(word, carry);
        }
        self.bytes = self.bytes.wrapping_add(length as u64);
    }
}

/// The step function χ. Its four encryptions go side by side, as each round waits for its look-ups.
fn step(s_box: &SBox, h: &mut Block, m: &Block) {
    const C3: Block =
        [0xff00ff00ff00ff00, 0x00ff00ff00ff00ff, 0xff0000ff00ffff00, 0xff00ffff000000ff];
    let (mut u, mut v, mut keys) = (*h, *m, [[0; 8]; 4]);
    for (j, key) in keys.iter_mut().enumerate() {
        *key = p(xor(u, v));
        (u, v) = (xor(a(u), if j == 1 { C3 } else { [0; 4] }), a(a(v)));
    }
    let halves = |j: usize| [h[j] as u32, (h[j] >> 32) as u32];
    let mut s = [halves(0), halves(1), halves(2), halves(3)];
    for round in (0..32).step_by(2) {
        let (first, second) = (key_word(round), key_word(round + 1));
        macro_rules! two_rounds {
            ($($j:literal)*) => { [$(s_box.round(s_box.round(s[$j], keys[$j][first]), keys[$j][second])),*] };
        }
        s = two_rounds!(0 1 2 3);
    }
    let word = |j: usize| u64::from(s[j][0]) << 32 | u64::from(s[j][1]);
    let s = [word(0), word(1), word(2), word(3)];
    // ψ⁶¹(H + ψ(M + ψ¹²(S))).
    *h = psi(psi_fours(xor(*h, psi(xor(*m, psi_fours(s, 3)))), 15));
}

#[inline(always)]
fn xor(x: Block, y: Block) -> Block {
    [x[0] ^ y[0], x[1] ^ y[1], x[2] ^ y[2], x[3] ^ y[3]]
}

#[inline(always)]
fn a(y: Block) -> Block {
    [y[1], y[2], y[3], y[0] ^ y[1]]
}

/// Word i of the key is byte i of each of the four words: a transposition, in two rounds of swaps.
#[inline(always)]
fn p(y: Block) -> [u32; 8] {
    let swap = |x: u64, y: u64, bits: u32, mask: u64| {
        let difference = (x >> bits ^ y) & mask;
        [x ^ difference << bits, y ^ difference]
    };
    let [even_low, odd_low] = swap(y[0], y[1], 8, 0x00ff_00ff_00ff_00ff);
    let [even_high, odd_high] = swap(y[2], y[3], 8, 0x00ff_00ff_00ff_00ff);
    let [k0, k2] = swap(even_low, even_high, 16, 0x0000_ffff_0000_ffff);
    let [k1, k3] = swap(odd_low, odd_high, 16, 0x0000_ffff_0000_ffff);
    let high = |pair: u64| (pair >> 32) as u32;
    [k0 as u32, k1 as u32, k2 as u32, k3 as u32, high(k0), high(k1), high(k2), high(k3)]
}

/// ψ is a shift register of sixteen 16-bit cells, fed by cells 1, 2, 3, 4, 13 and 16. These are its next four.
#[inline(always)]
fn feedback(y: &Block) -> u64 {
    let pairs = y[0] ^ (y[0] >> 16 | y[1] << 48);
    let sums = pairs ^ (pairs >> 32 | (y[1] ^ y[1] >> 16) << 32) ^ y[3] ^ y[3] >> 48;
    // Each new cell is the next one's cell 16.
    let sums = sums ^ sums << 16;
    sums ^ sums << 32
}

#[inline(always)]
fn psi(y: Block) -> Block {
    let shifted = |low: u64, high: u64| low >> 16 | high << 48;
    [shifted(y[0], y[1]), shifted(y[1], y[2]), shifted(y[2], y[3]), shifted(y[3], feedback(&y))]
}

/// ψ^(4·times).
#[inline(always)]
fn psi_fours(y: Block, times: usize) -> Block {
    (0..times).fold(y, |y, _| [y[1], y[2], y[3], feedback(&y)])
}

fn read<const WORDS: usize>(bytes: &[u8]) -> [u64; WORDS] {
    from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
}

fn write(words: &[u64], out: &mut [u8]) {
    out.as_chunks_mut().0.iter_mut().zip(words).for_each(|(out, word)| *out = word.to_le_bytes());
}

impl UpdateCore for Gost34311Core {
    fn update_blocks(&mut self, blocks: &[block_api::Block<Self>]) {
        let s_box = SBox::dke_1();
        blocks.iter().for_each(|block| self.absorb(s_box, block, block.len()));
    }
}

impl FixedOutputCore for Gost34311Core {
    fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, out: &mut Output<Self>) {
        let (s_box, rest) = (SBox::dke_1(), buffer.get_pos());
        if rest > 0 {
            self.absorb(s_box, &buffer.pad_with_zeros(), rest);
        }
        step(s_box, &mut self.h, &[self.bytes << 3, self.bytes >> 61, 0, 0]);
        step(s_box, &mut self.h, &self.sum);
        write(&self.h, out);
    }
}

impl SerializableState for Gost34311Core {
    type SerializedStateSize = U72;

    fn serialize(&self) -> SerializedState<Self> {
        let mut state = SerializedState::<Self>::default();
        write(&self.h, &mut state);
        write(&self.sum, &mut state[32..]);
        write(&[self.bytes], &mut state[64..]);
        state
    }

    fn deserialize(state: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
        Ok(Self { h: read(state), sum: read(&state[32..]), bytes: read::<1>(&state[64..])[0] })
    }
}

impl Reset for Gost34311Core {
    fn reset(&mut self) {
        *self = Self::default();
    }
}

impl Drop for Gost34311Core {
    fn drop(&mut self) {
        self.h.zeroize();
        self.sum.zeroize();
    }
}

impl HashMarker for Gost34311Core {}

impl BlockSizeUser for Gost34311Core {
    type BlockSize = U32;
}

impl OutputSizeUser for Gost34311Core {
    type OutputSize = U32;
}

impl BufferKindUser for Gost34311Core {
    type BufferKind = Eager;
}
