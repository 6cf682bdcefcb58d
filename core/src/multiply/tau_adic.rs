//! Regular τ-adic multiplication on Koblitz curves: five Frobenius maps and one addition for each digit.

use crate::curve::{Coefficient, Law, Projective};
use crate::low::{Element, Field, Gather, Mask, Selector};
use crate::scalar::{Digits, TAU_WINDOW};
use core::array::from_fn;

/// α(u)·P for u from 0 to 16.
type Table<E> = [Projective<E>; 17];
/// For a run of sixteen digits, the entries of those below 16 in size. The others' are blank.
type Gathered<E> = Projective<[E; 16]>;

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
    let mut gathered = F::GATHER.map(|_| {
        const {
            Projective {
                x: [Element::ZERO; 16],
                s: [Element::ZERO; 16],
                z: [Element::ZERO; 16],
                t: [Element::ZERO; 16],
            }
        }
    });
    let mut entry = |i: usize| {
        if let (Some(gather), Some(gathered)) = (F::GATHER, &mut gathered)
            && (i % 16 == 15 || i == top)
        {
            gather_run(gather, &table, &digits[0], i, gathered);
        }
        look_up(law, &table, gathered.as_ref(), digits, i)
    };
    let mut sum = entry(top);
    for i in (0..top).rev() {
        let entry = entry(i);
        law.field.fused(
            #[inline(always)]
            || {
                let moved = law.frobenius_filling_t(&sum, TAU_WINDOW);
                // Assigned by coordinates, as WebAssembly would copy a whole point by a slow call.
                let Projective { x, s, z, .. } = law.add_leaving_t(&moved, &entry);
                (sum.x, sum.s, sum.z) = (x, s, z);
            },
        );
    }
    law.with_t(sum)
}

/// 7 additions, and 8 applications of f = μτ.
fn fill_table<F: Field>(law: &Law<F>, p: &Projective<F::Element>, table: &mut Table<F::Element>) {
    enum Step {
        Map(i8),
        Sum(i8, i8),
    }
    use Step::*;
    // A negative index stands for the negated entry.
    #[rustfmt::skip]
    const STEPS: [(usize, Step); 15] = [
        (6, Map(1)), (4, Map(6)), (8, Map(-4)), (16, Map(8)), (5, Sum(6, -1)), (7, Sum(6, 1)), (3, Sum(4, -1)),
        (2, Map(-5)), (10, Map(7)), (12, Map(2)), (14, Map(-3)), (9, Sum(4, 5)), (11, Sum(5, 6)), (13, Sum(6, 7)),
        (15, Sum(-11, -6)),
    ];
    let mu = if let Coefficient::Zero = law.a { -1 } else { 1 };
    (table[0], table[1]) = (law.neutral(), *p);
    for (u, step) in &STEPS {
        table[*u] = match *step {
            Map(source) => law.frobenius(&signed(law, table, mu * source)),
            Sum(left, right) => law.add(&signed(law, table, left), &signed(law, table, right)),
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

/// Gathers for the run that ends with digit `last`.
#[inline(never)]
fn gather_run<E: Element>(
    gather: Gather<E>,
    table: &Table<E>,
    digits: &Digits,
    last: usize,
    found: &mut Gathered<E>,
) {
    let indices = from_fn(|i| digits.magnitude(last.min(last / 16 * 16 + i)) as u8);
    gather(from_fn(|u| &table[u].x), &indices, &mut found.x);
    gather(from_fn(|u| &table[u].s), &indices, &mut found.s);
    gather(from_fn(|u| &table[u].z), &indices, &mut found.z);
    gather(from_fn(|u| &table[u].t), &indices, &mut found.t);
}

/// Reads every entry that was not gathered, and keeps the right one by masks.
#[inline(never)]
fn look_up<F: Field>(
    law: &Law<F>,
    table: &Table<F::Element>,
    gathered: Option<&Gathered<F::Element>>,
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
            let first = if F::GATHER.is_some() { 16 } else { 0 };
            let mut found = law.select(&table[first as usize..], first, magnitude);
            if let Some(run) = F::GATHER.and(gathered) {
                found.merge(Mask::all(), &run.map(|all| all[i % 16]));
            }
            found.negate_if(Mask::from_bits(
                #[inline(always)]
                |lane| digits[lane].sign(i),
            ))
        },
    )
}
