//! The modified ripple-carry adder of Tillich and Großschädl, section 4, gate for gate.
//!
//! Bit i of a word is a wire of cell i, so one operation on words is the same gate in all 32 cells.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outputs {
    pub sum: u32,
    /// It means nothing where carries are inserted.
    pub carry_out: bool,
    /// The most cells that a carry passed through before the wires settled.
    pub ripple: usize,
}

/// A multiplexor before each full adder picks its third input: the carry of the cell below or, if `insert`
/// is set, its bit of `cins`. The lowest cell always takes its bit of `cins`.
///
/// So the sum is the integer a + b + c_in, or else the polynomial a + b + `cins`.
#[inline]
pub fn modified_adder(a: u32, b: u32, cins: u32, insert: bool) -> Outputs {
    let inserted = if insert { u32::MAX } else { 1 };
    let (mut carries_in, mut ripple) = (cins & inserted, 0);
    loop {
        let (sum, carries_out) = (a ^ b ^ carries_in, a & b | (a ^ b) & carries_in);
        let selected = cins & inserted | carries_out << 1 & !inserted;
        if selected == carries_in {
            return Outputs { sum, carry_out: carries_out >> 31 == 1, ripple };
        }
        (carries_in, ripple) = (selected, ripple + 1);
    }
}
