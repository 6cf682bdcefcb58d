//! Square roots, after section 2.2 of Taverne et al. With a = e² + x·o², the root is e + √x·o.

use binary_curves::internals::field::{Gf, LinearMap};
use binary_curves::internals::low::{Coordinate, Element, Field, Lazy, Polynomial};

pub struct SquareRoots<E> {
    sqrt_x: E,
    /// The product by √x, where a table is faster.
    times_sqrt_x: Lazy<LinearMap<E>>,
}

impl<E: Element> SquareRoots<E> {
    pub fn new<F: Field<Element = E>>(field: &F) -> Self {
        Self { sqrt_x: field.square_times(&x(), field.degree() - 1), times_sqrt_x: Lazy::new() }
    }

    #[inline(never)]
    pub fn of_vartime<F: Field<Element = E>>(&self, field: &Gf<F>, a: &E) -> E {
        field.fused(
            #[inline(always)]
            || {
                let words = field.words(a);
                let (even, odd) =
                    (field.every_other_bit(&words, 0), field.every_other_bit(&words, 1));
                if let Some([high, low]) = sparse_sqrt_x(field.polynomial()) {
                    return E::from_words(&(even ^ odd.shifted_up(high) ^ odd.shifted_up(low)));
                }
                E::from_words(&even)
                    + if F::PRODUCTS_IN_HARDWARE {
                        field.mul(&E::from_words(&odd), &self.sqrt_x)
                    } else {
                        self.times_sqrt_x
                            .force(|| self.table(&**field))
                            .apply_vartime(&**field, &odd)
                    }
            },
        )
    }

    fn table<F: Field<Element = E>>(&self, field: &F) -> LinearMap<E> {
        let mut next = self.sqrt_x;
        LinearMap::new(field.degree() / 2, &mut |_| {
            let image = next;
            next = field.mul(&image, &x());
            image
        })
    }
}

fn x<E: Element>() -> E {
    E::from_words(&Coordinate::ZERO.with_bit(1))
}

/// For a trinomial x^m + x^k + 1 with m and k odd, the exponents of √x = x^((m+1)/2) + x^((k+1)/2).
/// It has no loop, so that it is a constant for a polynomial that is one.
#[inline(always)]
fn sparse_sqrt_x(polynomial: &Polynomial) -> Option<[usize; 2]> {
    let (m, mut terms, mut tap) = (polynomial.degree(), 0, 0);
    let middle = *polynomial.bits() ^ Coordinate::ONE.with_bit(m);
    unroll!(i < 9 => if middle.0[i] != 0 {
        terms += middle.0[i].count_ones();
        tap = 64 * i + middle.0[i].trailing_zeros() as usize;
    });
    (terms == 1 && m % 2 == 1 && tap % 2 == 1).then_some([m.div_ceil(2), tap.div_ceil(2)])
}
