//! The papers' field methods, each against the one that it would replace: alone, and in a whole ladder.

use super::field::{self, Operands, field_name};
use super::optimisations::{mul_shared, sum_of_products};
use super::reductions::{field_with, reduce};
use super::{coordinates, keep, published, repeated, scalars_of};
use crate::case::{Label, Prepared, Section, Suite, checked};
use crate::inputs::{inputs_of, named};
use binary_curves::internals::Integer;
use binary_curves::internals::backend::clmul::Instructions;
use binary_curves::internals::backend::tuned::{F233, F251, F283, F409};
use binary_curves::internals::backend::{Backend, Tuned};
use binary_curves::internals::curve::{Affine, Law, Projective};
use binary_curves::internals::field::Invert;
use binary_curves::internals::low::{Block, Element, Field};
use binary_curves::internals::multiply::ladder;
use binary_curves_lab::ladder_by_b_vartime;
use binary_curves_lab::methods::*;

static METHODS: Section = Section {
    name: "methods",
    title: "Field methods on and off (a ladder leaves out the last division)",
    source: Some(
        "Negre and Robert, Table 5; Bluhm and Gueron, Tables 5 and 6; Taverne et al., Table 9",
    ),
};

/// The rows of each method on the field of each curve. That curve's ladder comes last.
macro_rules! compare {
    ($suite:ident, $cpu:ident, $name:expr, $operations:tt, $methods:tt; $($field:ident $curve:literal)*) => {
        $(compare!(@field $suite, $cpu, $name, $operations, $methods, $field, $curve);)*
    };
    (@field $suite:ident, $cpu:ident, $name:expr, $operations:tt, [$($method:ident $variant:literal),*], $field:ident, $curve:literal) => {
        $(compare!(@method $suite, $cpu, $name, $operations, $method, $variant, $field, $curve);)*
    };
    (@method $suite:ident, $cpu:ident, $name:expr, [$($operation:literal $prepare:path),*], $method:ident, $variant:literal, $field:ident, $curve:literal) => {{
        let (field, mark) = field_with::<_, $field, { $field::BLOCKS }, $method>($cpu);
        let variant = format!("{}: {}{mark}", $name, $variant);
        $(
            let label = Label::ours(&field_name(field.degree()), $operation, &variant);
            $suite.add(&METHODS, label, move || $prepare(field)).published_cycles =
                published::method(field.degree(), $operation, $variant);
        )*
        $suite.add(&METHODS, Label::ours($curve, "ladder", &variant), move || usual_ladder($curve, field));
    }};
}

pub fn register(suite: &mut Suite) {
    for backend in Backend::available() {
        match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Pclmul(cpu) => register_one_lane(suite, cpu, backend.name()),
            #[cfg(target_arch = "x86_64")]
            Backend::Vpclmul(cpu) => register_two_lanes(suite, cpu, backend.name()),
            #[cfg(target_arch = "aarch64")]
            Backend::Pmull(cpu) => register_one_lane(suite, cpu, backend.name()),
            _ => {}
        }
    }
}

/// On the instructions that the papers had.
fn register_one_lane<I: Instructions<Vector = Block>>(suite: &mut Suite, cpu: I, name: &str) {
    compare!(suite, cpu, name,
        ["ab" field::mul, "ab-ac" mul_shared, "ab+cd" sum_of_products],
        [TWO_LEVELS "two-level Karatsuba", KARAT_REC "KaratRec"];
        F233 "sect233r1" F409 "sect409r1");
    compare!(suite, cpu, name,
        ["reduce" reduce],
        [MULTIPLY_AND_ADD "multiply-and-add", SHIFT_AND_ADD "shift-and-add", SHIFTS_BY_FACTORS "shifts by factors"];
        F283 "sect283r1");
    #[cfg(target_arch = "x86_64")]
    compare!(suite, cpu, name,
        ["square" field::square],
        [SQUARE_BY_PRODUCTS "squares by products", SQUARE_BY_TABLE "squares by pshufb"];
        F233 "sect233r1" F283 "sect283r1");
    register_short_product(suite, WithMethod::new(cpu), name);
}

#[cfg(target_arch = "x86_64")]
fn register_two_lanes<I: Instructions<Vector = Block>>(suite: &mut Suite, cpu: I, name: &str) {
    compare!(suite, cpu, name,
        ["ab+cd" sum_of_products],
        [SUM_LANES_APART "two lanes, apart", SUM_LANES_FUSED "two lanes, fused", SUM_EARLY "one lane, fused"];
        F233 "sect233r1" F409 "sect409r1");
    compare!(suite, cpu, name,
        ["5-square-pairs" square_pair],
        [SQUARE_BY_PRODUCTS "squares by products", SQUARE_BY_TABLE "squares by pshufb"];
        F233 "sect233r1" F283 "sect283r1");
}

/// Five times over, as between two digits of a τ-adic multiplication.
#[cfg(target_arch = "x86_64")]
fn square_pair<F: Field>(field: F) -> Prepared {
    let data = Operands::new(&field);
    repeated(
        field.clone(),
        #[inline(always)]
        |field, i| field.square_pair_times([&data.elements[i][0], &data.elements[i][1]], 5),
        |i, powers| {
            powers.map(|it| field.words(&it))
                == [0, 1].map(|j| data.square_times(data.words(i)[j], 5))
        },
    )
}

fn register_short_product<I: Instructions<Vector = Block>>(
    suite: &mut Suite,
    field: WithMethod<I, F251, 2, TWO_LEVELS>,
    name: &str,
) {
    const CURVE: &str = "curve2251";
    let b = named(CURVE).parameters().b;
    let (long, short) = (Element::from_words(&b), b.0[0]);
    let label =
        |of: &str, operation, variant| Label::ours(of, operation, &format!("{name}: {variant}"));

    macro_rules! times_b {
        ($variant:literal, $cycles:expr, |$a:ident| $product:expr) => {
            let prepare = move || {
                let data = Operands::new(&field);
                let is_right = |i, it| field.words(&it) == data.product(data.words(i)[0], b);
                repeated(
                    field,
                    #[inline(always)]
                    move |_, i| {
                        let $a = &data.elements[i][0];
                        $product
                    },
                    is_right,
                )
            };
            suite.add(&METHODS, label(&field_name(251), "times-b", $variant), prepare);
            let prepare = move || {
                any_ladder(CURVE, field, move |law, p, k| {
                    ladder_by_b_vartime(
                        law,
                        p,
                        k,
                        #[inline(always)]
                        |$a| $product,
                    )
                })
            };
            suite.add(&METHODS, label(CURVE, "ladder", $variant), prepare).published_cycles =
                $cycles;
        };
    }
    times_b!("full product by b", None, |a| field.mul(a, &long));
    times_b!("short product by b", Some(published::SHORT_LADDER), |a| field.mul_short(a, short));
    suite.add(&METHODS, label(CURVE, "ladder", "a root of b (in use)"), move || {
        usual_ladder(CURVE, field)
    });
}

fn usual_ladder<F: Field>(curve: &'static str, field: F) -> Prepared {
    let bits = named(curve).parameters().order_bits();
    any_ladder(curve, field, move |law, p, k| ladder::multiply(law, p, bits, k))
}

fn any_ladder<F: Field>(
    curve: &str,
    field: F,
    multiply: impl Fn(&Law<F>, &Affine<F::Element>, &Integer) -> Projective<F::Element> + Sync + 'static,
) -> Prepared {
    let (law, scalars, inputs) =
        (keep(Law::new(field, named(curve).parameters())), scalars_of(curve), inputs_of(curve));
    let points: Vec<_> =
        inputs.iter().map(|input| coordinates(&input.peer).map(Element::from_words)).collect();
    checked(
        1,
        move |i| multiply(law, &points[i], &scalars[i]),
        |i, product| {
            let product = law.to_affine(&product, &law.field.invert(&product.x));
            product.map(|it| law.field.words(it)) == coordinates(&inputs[i].product)
        },
    )
}
