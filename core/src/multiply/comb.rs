//! Multiples of a public point from a table, by the signed comb of Hamburg, "Fast and compact elliptic-curve
//! cryptography" (ePrint 2012/309, §3.3).
//!
//! The comb computes Σ (2bᵢ − 1)·Rⁱ·P from bits bᵢ, where the radix R is 2 or, on Koblitz curves, f = μτ.
//! Write the bits in rows of `columns`. A block is `teeth` rows, and its table holds every signed sum of their
//! first places, so one addition serves a whole column of it. Each lane has blocks of its own.

use crate::curve::{Affine, Law, Normal, Point};
use crate::field::Invert;
use crate::low::{Element, Field, Gather, Integer, MOST_LANES, Mask, Selector};
use crate::measured::comb;
use crate::secret::{Secrecy, WipedVec};
use alloc::vec::Vec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Radix {
    Two,
    Frobenius,
}

pub struct Comb<F: Field> {
    radix: Radix,
    /// That of the scalars. For public ones the table is larger, and is never read whole.
    secrecy: Secrecy,
    teeth: usize,
    blocks: usize,
    columns: usize,
    /// 2 where c = 1, since T is then Z, and otherwise 3.
    coordinates: usize,
    /// For each block, the S of its entries, then their Z and their T. An entry's top row is positive.
    groups: Vec<[F::Element; 16]>,
}

/// A column of a block: which entry it takes, and whether negated.
#[derive(Clone, Copy, Default)]
struct Digit {
    index: u32,
    sign: u32,
}

impl<F: Field> Comb<F> {
    const SECRET_TEETH: usize = comb::teeth(F::GATHER.is_some(), F::PRODUCTS_IN_HARDWARE);
    const BLANK: Normal<F::Element> =
        Normal { s: Element::ZERO, z: Element::ZERO, t: Element::ZERO };

    /// Such a comb only adds, so its radix makes no difference.
    pub fn has_one_column(secrecy: Secrecy) -> bool {
        secrecy == Secrecy::Secret
            && comb::has_one_column(F::PRODUCTS_IN_HARDWARE, F::Element::LANES)
    }

    /// A comb of at least so many places. `None` if an entry is the neutral, as happens where n is tiny.
    pub fn new(
        law: &Law<F>,
        radix: Radix,
        places: usize,
        secrecy: Secrecy,
        p: &Affine<F::Element>,
        is_generator: bool,
    ) -> Option<Self> {
        let (lanes, is_frobenius) = (F::Element::LANES, radix == Radix::Frobenius);
        let teeth = match secrecy {
            Secrecy::Secret => Self::SECRET_TEETH,
            Secrecy::Public => comb::public_teeth(lanes, is_frobenius),
        };
        let columns = |blocks: usize| places.div_ceil(lanes * blocks * teeth);
        let steps = |blocks: &usize| {
            (blocks * comb::steps_per_addition(is_frobenius) + 1) * columns(*blocks)
        };
        let signs = is_generator && secrecy == Secrecy::Secret;
        let blocks = if Self::has_one_column(secrecy) {
            places.div_ceil(teeth)
        } else {
            (1..=comb::most_blocks(teeth, lanes, is_frobenius, signs)).min_by_key(steps)?
        };
        let coordinates = if law.c.general().is_some() { 3 } else { 2 };
        let groups = Vec::with_capacity(((blocks * coordinates) << (teeth - 1)) / 16);
        let mut comb =
            Self { radix, secrecy, teeth, blocks, columns: columns(blocks), coordinates, groups };

        let mut row = law.lift(p);
        for first in 1..F::Element::LANES {
            let ahead = comb.advance(law, &row, blocks * teeth * comb.columns);
            row = row.or_if(Mask::from_bits(|lane| u32::from(lane >= first)), &ahead);
        }
        for _ in 0..blocks {
            let mut rows = Vec::with_capacity(teeth);
            for _ in 0..teeth {
                rows.push(row);
                row = comb.advance(law, &row, comb.columns);
            }
            comb.add_block(law, &rows)?;
        }
        Some(comb)
    }

    /// The number of bits that [`Self::multiply`] reads.
    pub fn places(&self) -> usize {
        F::Element::LANES * self.blocks * self.teeth * self.columns
    }

    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.groups[..])
    }

    /// R^steps·P.
    #[inline(never)]
    fn advance(&self, law: &Law<F>, p: &Point<F>, steps: usize) -> Point<F> {
        (0..steps).fold(*p, |p, _| self.step(law, &p))
    }

    /// R·P.
    #[inline(always)]
    fn step(&self, law: &Law<F>, p: &Point<F>) -> Point<F> {
        match self.radix {
            Radix::Two => law.double(p),
            Radix::Frobenius => law.signed_frobenius(p),
        }
    }

    /// Entry 0 subtracts every lower row from the top one. Each bit of an index adds its row back twice.
    fn add_block(&mut self, law: &Law<F>, rows: &[Point<F>]) -> Option<()> {
        let (top, lower) = rows.split_last()?;
        let count = 1 << lower.len();
        let mut entries = Vec::with_capacity(count);
        entries.push(lower.iter().fold(*top, |sum, row| law.add(&sum, &row.negate())));
        for row in lower {
            let twice = law.double(row);
            for index in 0..entries.len() {
                entries.push(law.add(&entries[index], &twice));
            }
        }
        let mut inverses: Vec<_> = entries.iter().map(|entry| entry.x).collect();
        law.field.invert_all(&mut inverses);
        if law.field.is_zero(&inverses[0]).to_bool() {
            return None;
        }
        let start = self.groups.len();
        self.groups.resize(start + self.coordinates * count / 16, [Element::ZERO; 16]);
        let block = &mut self.groups[start..];
        for (index, (entry, inverse)) in entries.iter().zip(&inverses).enumerate() {
            let Normal { s, z, t } = law.to_normal(entry, inverse);
            for (table, value) in block.as_flattened_mut().chunks_mut(count).zip([s, z, t]) {
                table[index] = value;
            }
        }
        if let (Some(gather), Secrecy::Secret) = (F::GATHER, self.secrecy) {
            block.iter_mut().for_each(gather.arrange);
        }
        Some(())
    }

    /// Each lane's share of Σ (2bᵢ − 1)·Rⁱ·P. It takes constant time if the comb was made for secret scalars.
    pub fn multiply(&self, law: &Law<F>, bits: &Integer) -> Point<F> {
        let gathered = F::GATHER
            .filter(|_| self.secrecy == Secrecy::Secret)
            .map(|gather| self.gather_all(gather, bits));
        let (mut sum, mut found) = (Point::<F>::BLANK, Self::BLANK);
        for column in (0..self.columns).rev() {
            for block in 0..self.blocks {
                let term = match &gathered {
                    Some(terms) => &terms[block * self.columns + column],
                    None => {
                        // With a gather no secret comes here. Saying so keeps `scan` out of that build.
                        if F::GATHER.is_none() && self.secrecy == Secrecy::Secret {
                            self.scan(&law.field, bits, block, column, &mut found);
                        } else {
                            self.index_vartime(&law.field, bits, block, column, &mut found);
                        }
                        &found
                    }
                };
                if block == 0 && column == self.columns - 1 {
                    sum = law.lift_normal(term);
                } else {
                    law.add_normal(&mut sum, term);
                }
            }
            if column > 0 {
                sum = self.step(law, &sum);
            }
        }
        sum
    }

    /// A column whose top bit is clear is the negative of its complement.
    #[inline(always)]
    fn digit(
        &self,
        teeth: usize,
        bits: &Integer,
        lane: usize,
        block: usize,
        column: usize,
    ) -> Digit {
        let first = (lane * self.blocks + block) * teeth * self.columns + column;
        let mut value = 0;
        for tooth in 0..teeth {
            value |= bits.bit(first + tooth * self.columns) << tooth;
        }
        let sign = value >> (teeth - 1) ^ 1;
        Digit { index: (value ^ sign.wrapping_neg()) & ((1 << (teeth - 1)) - 1), sign }
    }

    /// Coordinate 0 is S, 1 is Z, and the last is T.
    #[inline(always)]
    fn table(&self, teeth: usize, block: usize, coordinate: usize) -> &[[F::Element; 16]] {
        let groups = (1 << (teeth - 1)) / 16;
        &self.groups[(block * self.coordinates + coordinate) * groups..][..groups]
    }

    /// The S, the Z and the T of a block's entries.
    #[inline(always)]
    fn entries(&self, teeth: usize, block: usize) -> [&[F::Element]; 3] {
        [
            self.table(teeth, block, 0).as_flattened(),
            self.table(teeth, block, 1).as_flattened(),
            self.table(teeth, block, self.coordinates - 1).as_flattened(),
        ]
    }

    #[inline(always)]
    fn gather_all(
        &self,
        gather: Gather<F::Element>,
        bits: &Integer,
    ) -> WipedVec<Normal<F::Element>> {
        let mut terms = WipedVec::filled(Self::BLANK, self.blocks * self.columns);
        for (block, terms) in terms.chunks_mut(self.columns).enumerate() {
            self.gather_block(gather, bits, block, terms);
        }
        terms
    }

    #[inline(never)]
    fn gather_block(
        &self,
        gather: Gather<F::Element>,
        bits: &Integer,
        block: usize,
        terms: &mut [Normal<F::Element>],
    ) {
        let mut found = [[Element::ZERO; 16]; 3];
        for (run, terms) in terms.chunks_mut(16).enumerate() {
            let (mut indices, mut signs) = ([0; 16], [0; 16]);
            for i in 0..terms.len() {
                let digit = self.digit(Self::SECRET_TEETH, bits, 0, block, 16 * run + i);
                (indices[i], signs[i]) = (digit.index as u8, digit.sign);
            }
            for (coordinate, found) in found[..self.coordinates].iter_mut().enumerate() {
                (gather.look_up)(
                    self.table(Self::SECRET_TEETH, block, coordinate),
                    &indices,
                    found,
                );
            }
            for (i, term) in terms.iter_mut().enumerate() {
                let mask = Mask::from_bits(|_| signs[i]);
                let entry =
                    Normal { s: found[0][i], z: found[1][i], t: found[self.coordinates - 1][i] };
                // Assigned by coordinates, which spares copying the whole.
                Normal { s: term.s, z: term.z, t: term.t } = entry.negate_if(mask);
            }
        }
    }

    #[inline(always)]
    fn scan(
        &self,
        field: &F,
        bits: &Integer,
        block: usize,
        column: usize,
        term: &mut Normal<F::Element>,
    ) {
        field.fused(
            #[inline(always)]
            || {
                let entries = 1 << (Self::SECRET_TEETH - 1);
                let [all_s, all_z, all_t] = self.entries(Self::SECRET_TEETH, block);
                let mut digits = [Digit::default(); MOST_LANES];
                unroll!(lane < F::Element::LANES => digits[lane] = self.digit(Self::SECRET_TEETH, bits, lane, block, column));
                let index = Selector::new(
                    #[inline(always)]
                    |lane| digits[lane].index,
                );
                let [s, z] = field.masked_sum((0..entries).map(
                    #[inline(always)]
                    |u| (index.equals(u as u32), [&all_s[u], &all_z[u]]),
                ));
                let [t] = match self.coordinates {
                    2 => [z],
                    _ => field.masked_sum((0..entries).map(
                        #[inline(always)]
                        |u| (index.equals(u as u32), [&all_t[u]]),
                    )),
                };
                let sign = Mask::from_bits(
                    #[inline(always)]
                    |lane| digits[lane].sign,
                );
                *term = Normal { s, z, t }.negate_if(sign);
            },
        )
    }

    #[inline(always)]
    fn index_vartime(
        &self,
        field: &F,
        bits: &Integer,
        block: usize,
        column: usize,
        term: &mut Normal<F::Element>,
    ) {
        field.fused(
            #[inline(always)]
            || {
                let [all_s, all_z, all_t] = self.entries(self.teeth, block);
                for lane in 0..F::Element::LANES {
                    let digit = self.digit(self.teeth, bits, lane, block, column);
                    let u = digit.index as usize;
                    let entry = Normal { s: all_s[u], z: all_z[u], t: all_t[u] }
                        .negate_if(Mask::from_bits(|_| digit.sign));
                    if lane == 0 {
                        *term = entry;
                    } else {
                        let own = Mask::from_bits(|it| u32::from(it == lane));
                        term.s += (term.s + entry.s).masked(own);
                        term.z += (term.z + entry.z).masked(own);
                        term.t += (term.t + entry.t).masked(own);
                    }
                }
            },
        );
    }
}
