//! The modules of `binary-curves/ecdh`: the `agreement` operations on one NIST curve, in the fewest bytes.
//!
//! They run core's formulas with no engine around them, and so with no table and no heap. The curve is a constant.

use binary_curves::PointFormat;
use binary_curves::internals::curve::{Affine, Coefficient, Law, parse_point, write_point};
use binary_curves::internals::field::{Invert, odd_half_trace};
use binary_curves::internals::group::{Secrecy, Validation};
use binary_curves::internals::low::{Element, Field};
use binary_curves::internals::multiply::{ladder, tau_adic};
use binary_curves::internals::params::named::NAMED_CURVES;
use binary_curves::internals::scalar::tau::{AtWidth, Recoder};
use binary_curves::internals::scalar::{TauRecoding, from_uint, key, to_uint};
use binary_curves::internals::{Integer, Parameters};
use binary_curves_operations::{Call, Result};
use core::mem::discriminant;
use crypto_bigint::{Choice, Limb, NonZero, U640};

/// A curve of odd degree, with cofactor 2 or 4.
pub trait Nist {
    type Field: Field + Default;
    const PARAMETERS: Parameters;
}

pub const fn parameters_of(name: &str) -> Parameters {
    let mut index = 0;
    while !NAMED_CURVES[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    NAMED_CURVES[index].parameters
}

/// `LIMBS` hold n, and `HALF` half of it with 16 bits to spare.
pub struct BareCurve<C: Nist, const LIMBS: usize, const HALF: usize>(Law<C::Field>);

impl<C: Nist, const LIMBS: usize, const HALF: usize> Default for BareCurve<C, LIMBS, HALF> {
    fn default() -> Self {
        Self(Law::new(C::Field::default(), &C::PARAMETERS))
    }
}

type ElementOf<C> = <<C as Nist>::Field as Field>::Element;

impl<C: Nist, const LIMBS: usize, const HALF: usize> Validation<C::Field>
    for BareCurve<C, LIMBS, HALF>
{
    fn law(&self) -> &Law<C::Field> {
        &self.0
    }

    fn cofactor(&self) -> u64 {
        C::PARAMETERS.cofactor
    }

    fn trace(&self, a: &ElementOf<C>) -> Choice {
        a.inner_product(&const { C::PARAMETERS.polynomial.trace_mask() })
    }

    fn solve_quadratic(&self, c: &ElementOf<C>, _: Secrecy) -> ElementOf<C> {
        odd_half_trace(&self.0.field, c)
    }

    fn passes_without_traces(&self, _: &Affine<ElementOf<C>>) -> Choice {
        const { assert!(matches!(C::PARAMETERS.cofactor, 2 | 4)) };
        Choice::FALSE
    }
}

/// The operations, as `bindings/operations/src/agreement.rs` describes them.
impl<C: Nist, const LIMBS: usize, const HALF: usize> BareCurve<C, LIMBS, HALF> {
    pub fn generate_key(&self, call: &mut Call, random: &[u8], format: PointFormat) -> Result {
        let Some(key) = key::from_random_bytes(&C::PARAMETERS, random) else { return Ok(()) };
        Self::write_scalar(call, &key)?;
        self.write_product(call, Some(&key), None, Some(format))
    }

    pub fn public_key(&self, call: &mut Call, secret: &[u8], format: PointFormat) -> Result {
        self.write_for_key(call, secret, None, false, Some(format))
    }

    pub fn convert_public_key(&self, call: &mut Call, key: &[u8], format: PointFormat) -> Result {
        self.write_product(call, None, Some(key), Some(format))
    }

    pub fn compute_secret(
        &self,
        call: &mut Call,
        own: &[u8],
        peer: &[u8],
        cofactor: bool,
    ) -> Result {
        self.write_for_key(call, own, Some(peer), cofactor, None)
    }

    pub fn shared_point(&self, call: &mut Call, own: &[u8], peer: &[u8], cofactor: bool) -> Result {
        self.write_for_key(call, own, Some(peer), cofactor, Some(PointFormat::Uncompressed))
    }

    /// By Horner's rule, on the bits of both at once.
    pub fn scalar_subtract(&self, call: &mut Call, a: &[u8], b: &[u8]) -> Result {
        let mut sum = Integer::ZERO;
        for (a, b) in a.iter().zip(b) {
            for shift in (0..8).rev() {
                let copy = sum;
                Self::add_if(&mut sum, &copy, 1);
                Self::add_if(&mut sum, &Integer::ONE, a >> shift);
                Self::add_if(&mut sum, &Self::MINUS_ONE, b >> shift);
            }
        }
        Self::write_scalar(call, &sum)
    }
}

impl<C: Nist, const LIMBS: usize, const HALF: usize> BareCurve<C, LIMBS, HALF> {
    /// At an `Integer`'s full width, whose loops are too long to be unrolled.
    const N: NonZero<U640> = NonZero::<U640>::new_unwrap(to_uint(&C::PARAMETERS.n));

    const MINUS_ONE: Integer = {
        let mut even = C::PARAMETERS.n;
        even.0[0] -= 1;
        even
    };

    const TAU: Option<AtWidth<LIMBS, HALF>> = match Recoder::new(&C::PARAMETERS) {
        Some(recoder) => Some(AtWidth(recoder)),
        None => None,
    };

    #[inline(never)]
    fn write_for_key(
        &self,
        call: &mut Call,
        secret: &[u8],
        point: Option<&[u8]>,
        cofactor: bool,
        format: Option<PointFormat>,
    ) -> Result {
        let mut key = key::from_bytes(&C::PARAMETERS, secret)?;
        for _ in 0..C::PARAMETERS.cofactor.ilog2() {
            let copy = key;
            Self::add_if(&mut key, &copy, cofactor.into());
        }
        self.write_product(call, Some(&key), point, format)
    }

    /// Validates the point, multiplies it and writes it. `None` stands for k = 1, the generator, and x alone.
    #[inline(never)]
    fn write_product(
        &self,
        call: &mut Call,
        k: Option<&Integer>,
        point: Option<&[u8]>,
        format: Option<PointFormat>,
    ) -> Result {
        self.show_coefficients();
        let mut p = match point {
            Some(bytes) => {
                let (x, y) = parse_point(&C::PARAMETERS, bytes)?;
                self.validate(&x, &y, Secrecy::Public)?
            }
            None => Affine { x: C::PARAMETERS.gx, y: C::PARAMETERS.gy }.map(Element::from_words),
        };
        if let Some(k) = k {
            p = self.multiply(k, &p);
        }
        let words = p.map(|element| self.0.field.words(element));
        let bytes = write_point(&C::PARAMETERS, &words, format.unwrap_or_default(), || {
            self.compression_bit(&p)
        });
        call.write(if format.is_some() {
            &bytes
        } else {
            &bytes[1..][..const { C::PARAMETERS.field_bytes() }]
        })
    }

    /// Once the compiler has seen which coefficients are 0 or 1, it drops the formulas' other cases.
    #[inline(always)]
    fn show_coefficients(&self) {
        #[inline(always)]
        fn show<E: Element>(coefficient: &Coefficient<E>, like: Coefficient<E>) {
            if discriminant(coefficient) != discriminant(&like) {
                core::arch::wasm32::unreachable()
            }
        }
        let (law, Parameters { a, b, .. }) = (&self.0, &C::PARAMETERS);
        show(&law.a, Coefficient::new(a));
        show(&law.a_plus_one, Coefficient::new(a).plus_one());
        show(&law.b, Coefficient::new(b));
        show(&law.c, Coefficient::new(b));
    }

    #[inline(always)]
    fn multiply(&self, k: &Integer, p: &Affine<ElementOf<C>>) -> Affine<ElementOf<C>> {
        let law = &self.0;
        let product = match const { &Self::TAU } {
            Some(rounds) => {
                let digits = TauRecoding::on(&C::PARAMETERS, rounds).digits(k);
                tau_adic::multiply(law, &law.lift(p), &[digits])
            }
            None => ladder::multiply(law, p, const { C::PARAMETERS.order_bits() }, k),
        };
        law.to_affine(&product, &law.field.invert(&product.x))
    }

    #[inline(never)]
    fn write_scalar(call: &mut Call, k: &Integer) -> Result {
        let bytes = &mut [0; Integer::BYTES][..const { C::PARAMETERS.order_bytes() }];
        k.write_be_bytes(bytes);
        call.write(bytes)
    }

    /// Adds the term mod n, if the lowest bit of `bits` is set.
    #[inline(never)]
    fn add_if(sum: &mut Integer, term: &Integer, bits: u8) {
        let term = to_uint(term).bitand_limb(Limb(u32::from(bits & 1).wrapping_neg()));
        *sum = from_uint(&to_uint(sum).add_mod(&term, &Self::N));
    }
}

/// Makes the module of a curve, on the kernel of that tuned field.
#[macro_export]
macro_rules! export_ecdh {
    ($name:literal on $field:ident) => {
        use ::binary_curves::internals::backend::tuned::$field;
        use ::binary_curves::internals::backend::{Tuned, wasm::Simd};
        use ::binary_curves::internals::Parameters;
        use $crate::ecdh::{BareCurve, Nist, parameters_of};
        use $crate::operations::{Call, Result, options::Choice};
        use $crate::{Global, export_ecdh};

        struct Named;

        impl Nist for Named {
            type Field = Simd<$field, { $field::BLOCKS }>;
            const PARAMETERS: Parameters = parameters_of($name);
        }

        const BITS: usize = Named::PARAMETERS.order_bits();
        type Curve = BareCurve<Named, { BITS.div_ceil(32) }, { (BITS / 2 + 16).div_ceil(32) }>;
        static CURVE: Global<Option<Curve>> = Global::new(None);

        #[inline(never)]
        fn serve(length: usize, option: u32, operation: fn(&Curve, &mut Call, u32) -> Result) -> i32 {
            $crate::serve(length, &|call| operation(CURVE.borrow_mut().get_or_insert_default(), call, option))
        }

        $crate::operations::interface!(agreement export_ecdh ());
    };
    (() $module:ident $found:tt $($name:ident [$($field:ident),*] ($($option:ident: $type:ty)?);)*) => {$(
        #[::wasm_bindgen::prelude::wasm_bindgen]
        pub fn $name(input_length: usize, option: u32) -> i32 {
            serve(input_length, option, |curve, call, _option| {
                $(let $field = call.field()?;)*
                curve.$name(call, $($field,)* $({ let $option = Choice::from_number(_option)?; $option })?)
            })
        }
    )*};
}
