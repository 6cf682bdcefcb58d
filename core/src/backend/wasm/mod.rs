//! WebAssembly SIMD128, where a swizzle is a table lookup that touches no memory.

mod emitted;
mod gather;
mod plain;

pub use emitted::Emitted;
#[cfg(imported_kernel)]
pub use emitted::imported::Imported;
pub use plain::product;

use crate::low::{Field, Gather, Poly, Polynomial, StepProducts, Tuning};
use core::mem::MaybeUninit;

/// A field on an emitted kernel. Elements are always fully reduced.
///
/// Scratch memory is on the stack, which is wiped after an operation on secrets. Two products are
/// both prepared before either is multiplied, which gives the first one's stores time to settle.
#[derive(Clone, Copy, Default)]
pub struct Simd<P, const N: usize>(P);

/// Names pointers to new scratch memories.
macro_rules! scratch {
    ($($name:ident),*) => {$(
        let mut $name = MaybeUninit::<P::Scratch>::uninit();
        let $name = $name.as_mut_ptr();
    )*};
}

impl<P, const N: usize> Tuning<Poly<N>> for Simd<P, N> {
    const GATHER: Option<Gather<Poly<N>>> = Some(gather::by_swizzles());
}

impl<P: Emitted, const N: usize> Field for Simd<P, N> {
    type Element = Poly<N>;

    fn polynomial(&self) -> &Polynomial {
        self.0.polynomial()
    }

    #[inline(never)]
    fn mul(&self, a: &Poly<N>, b: &Poly<N>) -> Poly<N> {
        scratch!(s);
        // SAFETY: scratch memory is prepared before it is multiplied.
        unsafe {
            P::prepare(s, a, b);
            P::multiply(s, s)
        }
    }

    #[inline(never)]
    fn mul_pair(&self, a: [&Poly<N>; 2], b: [&Poly<N>; 2]) -> [Poly<N>; 2] {
        scratch!(s, t);
        // SAFETY: as in `mul`.
        unsafe {
            P::prepare(s, a[0], b[0]);
            P::prepare(t, a[1], b[1]);
            [P::multiply(s, s), P::multiply(t, t)]
        }
    }

    #[inline(never)]
    fn mul_shared(&self, a: &Poly<N>, b: [&Poly<N>; 2]) -> [Poly<N>; 2] {
        scratch!(s, t);
        // SAFETY: as in `mul`. Of `t`, only the table is read.
        unsafe {
            P::prepare(s, a, b[0]);
            P::prepare_table(t, b[1]);
            [P::multiply(s, s), P::multiply(s, t)]
        }
    }

    #[inline(never)]
    fn sum_of_products(&self, a: [&Poly<N>; 2], b: [&Poly<N>; 2]) -> Poly<N> {
        scratch!(s, t);
        // SAFETY: as in `mul`.
        unsafe {
            P::prepare(s, a[0], b[0]);
            P::prepare(t, a[1], b[1]);
            P::multiply_sum(s, t)
        }
    }

    #[inline(never)]
    fn mul_crosswise(&self, a: [&Poly<N>; 2], b: [&Poly<N>; 2]) -> [Poly<N>; 3] {
        scratch!(s, t);
        // SAFETY: as in `mul`.
        unsafe {
            P::prepare(s, a[0], b[0]);
            P::prepare(t, a[1], b[1]);
            [P::multiply(s, t), P::multiply(t, s), P::multiply(s, s)]
        }
    }

    #[inline(always)]
    fn step_products<'a>(
        &'a self,
        x: &'a Poly<N>,
        c: Option<&'a Poly<N>>,
    ) -> impl StepProducts<Poly<N>> {
        let mut prepared = PreparedConstants::<P> {
            x: MaybeUninit::uninit(),
            c: c.map(|_| MaybeUninit::uninit()),
        };
        // SAFETY: these only write to the scratch memories. The table beside x's digits is never read.
        unsafe {
            P::prepare(prepared.x.as_mut_ptr(), x, x);
            if let (Some(scratch), Some(c)) = (&mut prepared.c, c) {
                P::prepare_table(scratch.as_mut_ptr(), c);
            }
        }
        prepared
    }

    #[inline(always)]
    fn square_times(&self, a: &Poly<N>, times: usize) -> Poly<N> {
        if times == 0 {
            return *a;
        }
        // SAFETY: `times` is not zero.
        unsafe { P::square(times, a) }
    }

    #[inline(always)]
    fn square_pair_times(&self, [a, b]: [&Poly<N>; 2], times: usize) -> [Poly<N>; 2] {
        if times == 0 {
            return [*a, *b];
        }
        // SAFETY: `times` is not zero.
        unsafe { P::square_pair(times, a, b) }
    }
}

/// The digits of x and the table of c. With them a ladder step prepares 7 operands for its 6 products.
struct PreparedConstants<P: Emitted> {
    x: MaybeUninit<P::Scratch>,
    c: Option<MaybeUninit<P::Scratch>>,
}

impl<P: Emitted, const N: usize> StepProducts<Poly<N>> for PreparedConstants<P> {
    #[inline(never)]
    fn cross(&mut self, z: [&Poly<N>; 2], x: [&Poly<N>; 2]) -> [[Poly<N>; 2]; 2] {
        scratch!(s, t);
        // SAFETY: scratch memory is prepared before it is multiplied. Of c's, only the table is read.
        unsafe {
            P::prepare(s, z[0], x[0]);
            P::prepare(t, z[1], x[1]);
            [
                [P::multiply(t, s), P::multiply(s, t)],
                [
                    P::multiply(s, s),
                    self.c.as_mut().map_or(*z[0], |c| P::multiply(s, c.as_mut_ptr())),
                ],
            ]
        }
    }

    #[inline(never)]
    fn sum(&mut self, p: &Poly<N>, q: &Poly<N>, z: &Poly<N>) -> Poly<N> {
        scratch!(s);
        // SAFETY: as above. The table of z goes beside the digits of x.
        unsafe {
            P::prepare(s, p, q);
            P::prepare_table(self.x.as_mut_ptr(), z);
            P::multiply_sum(s, self.x.as_mut_ptr())
        }
    }
}
