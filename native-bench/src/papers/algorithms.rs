//! Every published scalar multiplication and window, from an affine point to an affine point.

use super::{coordinates, lab_over, published, scalars_of};
use crate::case::{Label, Prepared, Section, Suite, checked};
use crate::inputs::{inputs_of, named};
use crate::measure::helper;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves_lab::threads::{multiply_apart_vartime, multiply_sharing_vartime};
use binary_curves_lab::{Algorithm, Choice, Lab, Plan, WINDOWS};

static ALGORITHMS: Section = Section {
    name: "algorithms",
    title: "Scalar multiplications as published (variable time, but for the ladder)",
    source: Some("Taverne et al., Tables 9 and 10, Sandy Bridge with GCC"),
};

/// Where an algorithm runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Threads {
    One,
    /// Two, each with a recoding and a table of its own.
    Apart,
    /// Two that share them, as in the paper.
    Sharing,
}

impl Threads {
    pub fn fastest(algorithm: Algorithm) -> Self {
        if algorithm.has_halves() && !cfg!(target_family = "wasm") {
            Self::Apart
        } else {
            Self::One
        }
    }

    fn of(algorithm: Algorithm) -> &'static [Self] {
        match Self::fastest(algorithm) {
            Self::One => &[Self::One],
            _ => &[Self::One, Self::Apart, Self::Sharing],
        }
    }

    pub fn count(self) -> usize {
        if self == Self::One { 1 } else { 2 }
    }
}

fn label(curve: &str, algorithm: Algorithm, window: usize, threads: Threads) -> Label {
    let window = if algorithm.has_digits() { format!(", w = {window}") } else { String::new() };
    let sharing = if threads == Threads::Sharing { ", shared table" } else { "" };
    Label::ours(curve, "multiply", &format!("{}{window}{sharing}", algorithm.name()))
        .on_threads(threads.count())
}

/// The name of each split, its cases on two threads, and those of its serial forms.
pub fn published_splits() -> impl Iterator<Item = (String, Vec<Label>, Vec<Label>)> {
    use Algorithm::*;
    let (random, koblitz) = (["sect233r1", "sect409r1"], ["sect233k1", "sect409k1"]);
    [
        (random, DoubleHalve, [DoubleAndAdd, HalveAndAdd]),
        (koblitz, TauTau, [Tnaf, TnafRightToLeft]),
        (koblitz, TauInverseTau, [Tnaf, TnafRightToLeft]),
    ]
    .into_iter()
    .flat_map(|(curves, split, serial)| {
        curves.map(|curve| {
            let windows = |algorithm, threads| {
                WINDOWS.map(move |window| label(curve, algorithm, window, threads))
            };
            let halves = windows(split, Threads::Apart).chain(windows(split, Threads::Sharing));
            let serial = serial.into_iter().flat_map(|algorithm| windows(algorithm, Threads::One));
            (format!("{curve} {}", split.name()), halves.collect(), serial.collect())
        })
    })
}

pub fn register(suite: &mut Suite, curve: &'static str, lab: &'static Lab) {
    for algorithm in Algorithm::ALL {
        let windows = if algorithm.has_digits() { WINDOWS.count() } else { 1 };
        for window in WINDOWS.take(windows) {
            let choice = Choice { window: Some(window), ..Choice::new(algorithm) };
            let Ok(plan) = lab.plan(&choice) else { continue };
            for &threads in Threads::of(algorithm) {
                let label = label(curve, algorithm, window, threads);
                // The paper times a split on two threads only.
                let is_published = threads == Threads::Sharing || !algorithm.has_halves();
                suite
                    .add(&ALGORITHMS, label, move || multiply(curve, lab, plan, threads))
                    .published_cycles =
                    published::multiplication(curve, algorithm, window).filter(|_| is_published);
            }
        }
    }
}

/// None of the papers' curves has a Hessian form.
pub fn register_hessian(suite: &mut Suite) {
    let curve = "c2tnb191v3";
    let lab = lab_over(
        RuntimeField::new(&named(curve).parameters().polynomial, Backend::fastest()),
        curve,
    );
    for algorithm in Algorithm::ALL.into_iter().filter(|algorithm| !algorithm.has_digits()) {
        let plan = lab.plan(&Choice::new(algorithm)).expect("3 divides this curve's cofactor");
        let label = Label::ours(curve, "multiply", &format!("{}, untuned field", algorithm.name()));
        suite.add(&ALGORITHMS, label, move || multiply(curve, lab, plan, Threads::One));
    }
}

pub fn multiply(curve: &str, lab: &'static Lab, plan: Plan, threads: Threads) -> Prepared {
    let (scalars, inputs) = (scalars_of(curve), inputs_of(curve));
    let points: Vec<_> = inputs.iter().map(|input| coordinates(&input.peer)).collect();
    checked(
        1,
        move |i| match threads {
            Threads::One => lab.multiply_vartime(&plan, &scalars[i], &points[i]),
            Threads::Apart => {
                multiply_apart_vartime(lab, &mut helper(), plan, scalars[i], points[i])
            }
            Threads::Sharing => {
                multiply_sharing_vartime(lab, &mut helper(), plan, scalars[i], points[i])
            }
        },
        |i, product| product == Some(coordinates(&inputs[i].product)),
    )
}
