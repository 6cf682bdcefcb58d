//! Regular τ-adic multiplication on Koblitz curves: five Frobenius maps and one addition for each digit.

use crate::curve::{Law, Projective};
use crate::low::{Element, Field, Gather, Mask, Selector};
use crate::scalar::{ALPHA_CHAIN, Digits, Link, TAU_WINDOW};
use core::array::from_fn;
use core::slice;

/// α(u)·P for u from 0 to 16.
type Table<E> = [Projective<E>; 17];
/// Where lookups are gathered, they serve the digits below 16 in size, for a run of sixteen digits at a time.
struct Gathering<E> {
    /// The first sixteen entries, by coordinate, as `Gather::arrange` leaves them.
    arranged: [[E; 16]; 4],
    /// The run's entries, by coordinate. That of a larger digit is blank.
    found: [[E; 16]; 4],
}

/// Σ α(uᵢ)·τ^(5i)·P. The first lane has at least one digit, and no other lane has more.
/// For each digit, 7M + 17S if a = 0, and 8M + 17S if a = 1.
#[inline(never)]
pub fn multiply<F: Field>(
    law: &Law<F>,
    p: &Projective<F::Element>,
    digits: &[Digits],
) -> Projective<F::Element> {
    let top = digits[0].as_slice().len() - 1;
    let mut table = [Projective::BLANK; 17];
    fill_table(law, p, &mut table);
    // Apart, or the room for gathering would double the stack of a field that has no use for it.
    if const { F::GATHER.is_none() } {
        return horner(law, top, &mut |i| look_up(law, &table, None, digits, i));
    }
    let mut gathering = F::GATHER.map(|_| {
        const { Gathering { arranged: [[Element::ZERO; 16]; 4], found: [[Element::ZERO; 16]; 4] } }
    });
    if let (Some(gather), Some(gathering)) = (F::GATHER, &mut gathering) {
        gathering.arrange(gather, &table);
    }
    horner(law, top, &mut |i| {
        if let (Some(gather), Some(gathering)) = (F::GATHER, &mut gathering)
            && (i % 16 == 15 || i == top)
        {
            gathering.find_run(gather, &digits[0], i);
        }
        look_up(law, &table, gathering.as_ref(), digits, i)
    })
}

/// The same for public digits, which read their own entries alone.
#[inline(never)]
pub fn multiply_vartime<F: Field>(
    law: &Law<F>,
    p: &Projective<F::Element>,
    digits: &[Digits],
) -> Projective<F::Element> {
    let mut table = [Projective::BLANK; 17];
    fill_table(law, p, &mut table);
    horner(law, digits[0].as_slice().len() - 1, &mut |i| {
        law.field.fused(
            #[inline(always)]
            || {
                let (mut found, lanes) = (Projective::BLANK, Selector::new(|lane| lane as u32));
                for (lane, digits) in (0..).zip(&digits[..F::Element::LANES]) {
                    found.merge(lanes.equals(lane), &table[digits.magnitude(i) as usize]);
                }
                found.negate_if(Mask::from_bits(|lane| digits[lane].sign(i)))
            },
        )
    })
}

/// Σ τ^(5i)·entry(i), for i from `top` down to 0.
#[inline(never)]
fn horner<F: Field>(
    law: &Law<F>,
    top: usize,
    entry: &mut dyn FnMut(usize) -> Projective<F::Element>,
) -> Projective<F::Element> {
    let mut sum = entry(top);
    for i in (0..top).rev() {
        let entry = entry(i);
        law.field.fused(
            #[inline(always)]
            || {
                // Assigned by coordinates, which spares copying the blank T.
                let Projective { x, s, z, .. } = law.frobenius_then_add(&sum, TAU_WINDOW, &entry);
                (sum.x, sum.s, sum.z) = (x, s, z);
            },
        );
    }
    law.with_t(sum)
}

/// 7 additions, and 8 applications of f = μτ.
fn fill_table<F: Field>(law: &Law<F>, p: &Projective<F::Element>, table: &mut Table<F::Element>) {
    (table[0], table[1]) = (law.neutral(), *p);
    for &(u, link) in &ALPHA_CHAIN {
        table[u] = match link {
            Link::Map(source) => law.signed_frobenius(&signed(law, table, source)),
            Link::Sum(left, right) => {
                law.add(&signed(law, table, left), &signed(law, table, right))
            }
        };
    }
}

/// The entry for a public index.
#[inline(always)]
fn signed<F: Field>(law: &Law<F>, table: &Table<F::Element>, index: i8) -> Projective<F::Element> {
    let entry = &table[usize::from(index.unsigned_abs())];
    law.field.fused(
        #[inline(always)]
        move || if index < 0 { entry.negate() } else { *entry },
    )
}

impl<E: Element> Gathering<E> {
    #[inline(never)]
    fn arrange(&mut self, gather: Gather<E>, table: &Table<E>) {
        let [x, s, z, t] = &mut self.arranged;
        for (u, entry) in table[..16].iter().enumerate() {
            Projective { x: x[u], s: s[u], z: z[u], t: t[u] } = *entry;
        }
        self.arranged.iter_mut().for_each(gather.arrange);
    }

    /// Gathers for the run that ends with digit `last`.
    #[inline(never)]
    fn find_run(&mut self, gather: Gather<E>, digits: &Digits, last: usize) {
        let indices = from_fn(|i| digits.magnitude(last.min(last / 16 * 16 + i)) as u8);
        for (group, found) in self.arranged.iter().zip(&mut self.found) {
            (gather.look_up)(slice::from_ref(group), &indices, found);
        }
    }
}

/// Reads every entry that was not gathered, and keeps the right one by masks.
#[inline(never)]
fn look_up<F: Field>(
    law: &Law<F>,
    table: &Table<F::Element>,
    gathering: Option<&Gathering<F::Element>>,
    digits: &[Digits],
    i: usize,
) -> Projective<F::Element> {
    law.field.fused(
        #[inline(always)]
        move || {
            let magnitude = Selector::new(
                #[inline(always)]
                |lane| digits[lane].magnitude(i),
            );
            let sign = Mask::from_bits(
                #[inline(always)]
                |lane| digits[lane].sign(i),
            );
            match F::GATHER.and(gathering) {
                Some(Gathering { found: [x, s, z, t], .. }) => {
                    let at = i % 16;
                    let mut found = Projective { x: x[at], s: s[at], z: z[at], t: t[at] };
                    found.merge(magnitude.equals(16), &table[16]);
                    found.negate_if(sign)
                }
                None => law.select(table, 0, magnitude).negate_if(sign),
            }
        },
    )
}
