//! Recodings, each checked by evaluating its digits back to the scalar.

use super::{published, scalars_of};
use crate::case::{Label, Prepared, Section, Suite, checked};
use binary_curves::internals::scalar::Order;
use binary_curves::internals::{Integer, Words};
use binary_curves_lab::{Algorithm, Choice, Lab, Plan, Term, WINDOWS};

static RECODINGS: Section = Section {
    name: "recodings",
    title: "Recodings",
    source: Some("Taverne et al., Table 7, Sandy Bridge with GCC"),
};

pub fn register(suite: &mut Suite, curve: &'static str, lab: &'static Lab) {
    let mut add = |variant: &str, prepare: Box<dyn FnOnce() -> Prepared>| {
        suite.add(&RECODINGS, Label::ours(curve, "recode", variant), prepare).published_cycles =
            published::recoding(curve, variant);
    };
    let is_koblitz = lab.supports(Algorithm::Tnaf).is_ok();
    let (name, algorithm) =
        if is_koblitz { ("tnaf", Algorithm::Tnaf) } else { ("naf", Algorithm::DoubleAndAdd) };
    for window in WINDOWS {
        let plan = lab
            .plan(&Choice { window: Some(window), ..Choice::new(algorithm) })
            .expect("it applies");
        add(&format!("{name}, w = {window}"), Box::new(move || recode(curve, lab, plan)));
    }
    if let (false, Ok(split)) = (is_koblitz, lab.plan(&Choice::new(Algorithm::DoubleHalve))) {
        for (variant, bits) in [("halving", lab.order().bits), ("parallel", split.split_at)] {
            add(&format!("scaling, {variant}"), Box::new(move || scale(curve, lab.order(), bits)));
        }
    }
}

fn recode(curve: &str, lab: &'static Lab, plan: Plan) -> Prepared {
    let (scalars, order) = (scalars_of(curve), lab.order());
    let digit_values = lab.tau_digit_values(plan.window);
    let base = if digit_values.is_some() { frobenius_eigenvalue(lab) } else { order.small(2) };
    let value = |digit: i8| {
        let size = i64::from(digit.abs());
        let [beta, gamma] = digit_values.map_or([size, 0], |values| values[size as usize / 2]);
        let [beta, gamma] =
            [beta, gamma].map(|part| signed(order, part * i64::from(digit.signum())));
        order.add(&beta, &order.mul(&gamma, &base))
    };
    let evaluate = |terms: Vec<Term>| {
        let (mut sum, mut power, mut position) = (Words::ZERO, Words::ONE, 0);
        for term in terms {
            power = (position..term.position).fold(power, |power, _| order.mul(&power, &base));
            position = term.position;
            sum = order.add(&sum, &order.mul(&value(term.digit), &power));
        }
        sum
    };
    checked(
        1,
        move |i| lab.recode_vartime(&plan, &scalars[i]),
        |i, terms| evaluate(terms) == scalars[i],
    )
}

/// 2^bits·k mod n, which halving recodes in place of k.
fn scale(curve: &str, order: &'static Order, bits: usize) -> Prepared {
    let scalars = scalars_of(curve);
    checked(
        1,
        move |i| order.mul(&scalars[i], &order.power_of_two(bits)),
        |i, scaled| (0..bits).fold(scalars[i], |k, _| order.add(&k, &k)) == scaled,
    )
}

fn signed(order: &Order, value: i64) -> Integer {
    let size = order.small(value.unsigned_abs());
    if value < 0 { order.negate(&size) } else { size }
}

/// τ as an integer mod n. With τ² = μτ − 2, the power τ^m is some a + b·τ, and it is also 1.
fn frobenius_eigenvalue(lab: &Lab) -> Integer {
    let (order, parameters) = (lab.order(), lab.parameters());
    let [mu, minus_two] =
        [if parameters.a == Words::ONE { 1 } else { -1 }, -2].map(|value| signed(order, value));
    let [a, b] = (0..parameters.polynomial.degree())
        .fold([Words::ONE, Words::ZERO], |[a, b], _| {
            [order.mul(&minus_two, &b), order.add(&a, &order.mul(&mu, &b))]
        });
    order.mul(&order.add(&Words::ONE, &order.negate(&a)), &order.invert(&b))
}
