//! The papers' figures, and ours from the counting field and the cycle model.
//! Every multiplication is checked against the ladder.

use binary_curves::Curve;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::{Element, Field, Poly};
use binary_curves::internals::multiply::ladder;
use binary_curves::internals::{Coordinate, Integer, Parameters, Words};
use binary_curves::rand_core::{Rng, SeedableRng};
use binary_curves_lab::hardware::{
    CountingField, Counts, CycleModel, Event, Strategy, Unit, count_vartime, finishing_time,
};
use binary_curves_lab::{
    Algorithm, Arithmetic, Choice, Coordinates, Lab, Method, Multiplier, Operations, Point,
    Product, Reduction, Sum,
};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Scalars in an average.
const RUNS: usize = 40;

pub struct Figure {
    pub label: String,
    pub paper: f64,
    pub ours: f64,
}

impl Figure {
    fn new(label: impl Into<String>, paper: impl Into<f64>, ours: f64) -> Self {
        Self { label: label.into(), paper: paper.into(), ours }
    }

    /// Within 4 per cent.
    pub fn is_close(&self) -> bool {
        (self.ours / self.paper - 1.0).abs() <= 0.04
    }
}

pub struct Table {
    pub title: &'static str,
    pub figures: Vec<Figure>,
}

pub fn tables() -> Vec<Table> {
    [
        ("Taverne et al., section 3: products in a point operation", point_operations()),
        ("Taverne et al., Table 1: products before and after the main loop", tables_and_accumulators()),
        ("Rodríguez-Henríquez et al., Table 10.1: cycles for each bit, m = 191", table_10_1()),
        ("Rodríguez-Henríquez et al., section 10.7: cycles on one multiplier", one_multiplier()),
        ("Rodríguez-Henríquez et al., equations 10.21 and 10.22, on sect233k1", tau_savings()),
        ("Tillich and Großschädl, Tables 1 and 2: cycles that MULGFS2 saves over MULGFS", multiply_step_savings()),
        ("Tillich and Großschädl, Tables 1 and 2: all cycles of k·P, beside our multiply steps alone", multiply_steps()),
    ]
    .into_iter()
    .map(|(title, figures)| Table { title, figures })
    .collect()
}

/// A named curve, with what the runs on it share.
struct Subject {
    parameters: Parameters,
    lab: Lab,
    model: CycleModel,
    g: Affine<Coordinate>,
    /// Scalars, each with its product by the ladder.
    cases: Vec<(Integer, Product)>,
}

impl Subject {
    fn new(name: &str) -> Self {
        let parameters = *Curve::by_name(name).expect("a named curve").parameters();
        let lab =
            Lab::over(RuntimeField::new(&parameters.polynomial, Backend::fastest()), &parameters);
        let g = Affine { x: parameters.gx, y: parameters.gy };
        let ladder =
            lab.plan(&Choice::new(Algorithm::MontgomeryLadder)).expect("every curve has it");
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let case = |_| {
            let k =
                lab.order().reduce(&Integer::new([(); 10].map(|()| rng.next_u64())).to_be_bytes());
            (k, lab.multiply_vartime(&ladder, &k, &g))
        };
        let cases = (0..RUNS).map(case).collect();
        Self { parameters, model: CycleModel::new(&parameters), lab, g, cases }
    }

    /// What `run` reports for each scalar.
    fn checked<T>(&self, run: impl Fn(&Integer) -> (Product, T)) -> Vec<T> {
        let check = |(k, expected): &(Integer, Product)| {
            let (product, report) = run(k);
            assert_eq!(product, *expected);
            report
        };
        self.cases.iter().map(check).collect()
    }

    fn per_bit(&self, total: usize) -> f64 {
        total as f64 / self.cases.iter().map(|(k, _)| k.bit_length_vartime()).sum::<usize>() as f64
    }

    /// The operations that `work` does with the generator.
    fn count(
        &self,
        (multiplier, reduction): Variant,
        work: impl FnOnce(&Arithmetic<CountingField>, Affine<Poly<5>>),
    ) -> Counts {
        let field = CountingField::new(&self.parameters.polynomial, multiplier, reduction);
        let arithmetic = Arithmetic::counting(field.clone(), &self.parameters);
        field.count(|| work(&arithmetic, self.g.map(Element::from_words))).1
    }

    /// Those of a whole ladder.
    fn count_ladder(&self, (multiplier, reduction): Variant) -> Counts {
        let choice = Choice {
            multiplier,
            reduction: Some(reduction),
            ..Choice::new(Algorithm::MontgomeryLadder)
        };
        let (k, expected) = self.cases[0];
        let (product, counts) =
            count_vartime(&self.lab, &self.lab.plan(&choice).expect("a variant"), &k, &self.g);
        assert_eq!(product, expected);
        counts
    }
}

type Variant = (Multiplier, Reduction);
const PLAIN: Variant = (Multiplier::Default, Reduction::Tailored);

fn point_operations() -> Vec<Figure> {
    let subject = Subject::new("sect233r1");
    let mut figures = Vec::new();
    for coordinates in Coordinates::ALL {
        let doubling =
            subject.count(PLAIN, |ops, g| ops.double(&mut Point::lift(&g, coordinates), 1));
        let both = subject.count(PLAIN, |ops, g| {
            let mut q = Point::lift(&g, coordinates);
            ops.double(&mut q, 1);
            ops.add_affine(&mut q, &g);
        });
        let name = coordinates.name();
        figures.push(Figure::new(format!("doubling, {name}"), 4, doubling.mul as f64));
        figures.push(Figure::new(
            format!("mixed addition, {name}"),
            8,
            (both.mul - doubling.mul) as f64,
        ));
    }
    let step = subject.count(PLAIN, |ops, g| {
        ladder::climb(&ops.group.law, &g.x, 1, &[Words::ONE]);
    });
    figures.push(Figure::new("ladder step", 6, step.mul as f64));
    figures
}

fn tables_and_accumulators() -> Vec<Figure> {
    let random = (Subject::new("sect233r1"), Algorithm::DoubleHalve, Method::Doubling);
    let koblitz = (Subject::new("sect233k1"), Algorithm::Tnaf, Method::Tau);
    let rows = [
        (&random, 3, 14, 43),
        (&random, 4, 38, 116),
        (&koblitz, 3, 2, 26),
        (&koblitz, 4, 9, 79),
        (&koblitz, 5, 23, 200),
    ];
    let mut figures = Vec::new();
    for (&(ref subject, algorithm, method), window, before, after) in rows {
        let plan = subject
            .lab
            .plan(&Choice { window: Some(window), ..Choice::new(algorithm) })
            .expect("a window");
        let (chain, coordinates) = (subject.lab.chain(&plan), Coordinates::LopezDahab);
        let sum = Sum { method, terms: &[], origin: 0, chain, coordinates };
        let precomputation = subject.count(PLAIN, |ops, g| drop(sum.precompute(ops, &g)));
        // Any unrelated points will do as accumulators.
        let point = |(_, p): &(Integer, Product)| {
            Some(Point::lift(&(*p)?.map(Element::from_words), coordinates))
        };
        let accumulators = subject.cases[..=chain.len()].iter().filter_map(point).collect();
        let postcomputation = subject.count(PLAIN, |ops, _| {
            sum.postcompute(ops, accumulators);
        });
        let name =
            format!("{}, w = {window}", if algorithm.is_tau_adic() { "τNAF" } else { "NAF" });
        figures.push(Figure::new(
            format!("precomputation, {name}"),
            before,
            precomputation.mul as f64,
        ));
        figures.push(Figure::new(
            format!("postcomputation, {name}"),
            after,
            postcomputation.mul as f64,
        ));
    }
    figures
}

fn table_10_1() -> Vec<Figure> {
    let subject = Subject::new("c2tnb191v3");
    let Subject { model, g, .. } = &subject;
    let mut figures = Vec::new();
    for (multipliers_each, overlaps, hessian, ladder) in
        [(1, false, 12.0, 6), (1, true, 9.0, 4), (2, false, 6.0, 3), (2, true, 4.5, 2)]
    {
        let strategy = Strategy { multipliers_each, overlaps };
        let plural = if multipliers_each == 1 { "" } else { "s" };
        let name = match overlaps {
            true => format!(
                "{multipliers_each} + {multipliers_each} multipliers, addition beside doubling"
            ),
            false => format!("{multipliers_each} multiplier{plural}, addition after doubling"),
        };
        let per_bit = |cycles: Vec<usize>| subject.per_bit(cycles.iter().sum());
        let cycles =
            subject.checked(|k| model.hessian_vartime(strategy, k, g).expect("a sound schedule"));
        figures.push(Figure::new(format!("Hessian form, {name}"), hessian, per_bit(cycles)));
        let cycles =
            subject.checked(|k| model.ladder_vartime(strategy, k, g).expect("a sound schedule"));
        figures.push(Figure::new(format!("ladder, {name}"), ladder, per_bit(cycles)));
    }
    figures
}

fn one_multiplier() -> Vec<Figure> {
    let events = |subject: &Subject, algorithm| -> Vec<Event> {
        subject
            .checked(|k| {
                subject.model.naf_vartime(algorithm, k, &subject.g).expect("a sound schedule")
            })
            .concat()
    };
    let each = |unit: Unit, events: &[Event]| {
        unit.total(events) as f64 / events.iter().filter(|event| event.unit == unit).count() as f64
    };
    let (koblitz, random) = (Subject::new("sect163k1"), Subject::new("sect163r2"));
    let halving = events(&random, Algorithm::HalveAndAdd);
    let cycles = Unit::Halving.total(&halving) + Unit::Addition.total(&halving);
    let per_degree = |cycles: usize| cycles as f64 / (163 * RUNS) as f64;
    vec![
        Figure::new("addition", 8, each(Unit::Addition, &halving)),
        Figure::new(
            "doubling, b = 1",
            3,
            each(Unit::Doubling, &events(&koblitz, Algorithm::DoubleAndAdd)),
        ),
        Figure::new(
            "doubling, any b",
            3,
            each(Unit::Doubling, &events(&random, Algorithm::DoubleAndAdd)),
        ),
        Figure::new("halving", 1, each(Unit::Halving, &halving)),
        Figure::new(
            "halve-and-add, over m: halvings and additions",
            11.0 / 3.0,
            per_degree(cycles),
        ),
        Figure::new(
            "halve-and-add, over m: with the conversions to affine",
            11.0 / 3.0,
            per_degree(cycles + Unit::Conversion.total(&halving)),
        ),
    ]
}

fn tau_savings() -> Vec<Figure> {
    let subject = Subject::new("sect233k1");
    let mut figures = Vec::new();
    for (window, saving) in [(4, 14.28), (5, 13.51), (6, 13.04)] {
        let runs = subject.checked(|k| {
            let ([sequential, parallel], runs) =
                subject.model.tau_vartime(window, k, &subject.g).expect("a Koblitz curve");
            assert_eq!(sequential, parallel);
            (parallel, runs)
        });
        // The columns leave two points. The chapter counts their sum as one more addition.
        let last_addition = runs[0]
            .sequential
            .iter()
            .find(|event| event.unit == Unit::Addition)
            .map_or(0, |event| event.amount);
        let percent_saved = |frobenius_cycles: &dyn Fn(usize) -> f64| {
            let time = |columns: &[Vec<Event>]| finishing_time(columns, frobenius_cycles);
            let sequential: f64 =
                runs.iter().map(|run| time(std::slice::from_ref(&run.sequential))).sum();
            let parallel: f64 =
                runs.iter().map(|run| time(&run.columns) + last_addition as f64).sum();
            100.0 * (1.0 - parallel / sequential)
        };
        let by_zeros = percent_saved(&|times| times.saturating_sub(1) as f64 / (window - 1) as f64);
        figures.push(Figure::new(
            format!("per cent saved, w = {window}: a zero takes 1/{} cycle", window - 1),
            saving,
            by_zeros,
        ));
        let whole = percent_saved(&|times| times.div_ceil(window - 1) as f64);
        figures.push(Figure::new(
            format!("per cent saved, w = {window}: whole cycles"),
            saving,
            whole,
        ));
    }
    figures
}

fn multiply_step_savings() -> Vec<Figure> {
    let subject = Subject::new("c2tnb191v1");
    let product = |variant| subject.count(variant, |ops, g| _ = ops.group.field.mul(&g.x, &g.y));
    let square = |variant| subject.count(variant, |ops, g| _ = ops.group.field.square(&g.x));
    let ladder = |variant| subject.count_ladder(variant);
    let saved = |reduction, count: &dyn Fn(Variant) -> Counts| {
        (count((Multiplier::Mulgfs, reduction)).steps
            - count((Multiplier::Mulgfs2, reduction)).steps) as f64
    };
    vec![
        Figure::new("tailored product", 2076 - 1500, saved(Reduction::Tailored, &product)),
        Figure::new("flexible product", 2306 - 1620, saved(Reduction::Flexible, &product)),
        Figure::new("flexible square", 691 - 476, saved(Reduction::Flexible, &square)),
        Figure::new("tailored k·P", 2_706_560 - 2_054_282, saved(Reduction::Tailored, &ladder)),
        Figure::new("flexible k·P", 3_260_478 - 2_319_558, saved(Reduction::Flexible, &ladder)),
    ]
}

fn multiply_steps() -> Vec<Figure> {
    use {Multiplier::*, Reduction::*};
    let subject = Subject::new("c2tnb191v1");
    let rows = [
        ("OPT1", Comb, Tailored, 3_909_690),
        ("OPT2", Mulgfs, Tailored, 2_706_560),
        ("OPT3", Mulgfs2, Tailored, 2_054_282),
        ("FLEX1", ShiftXor, Flexible, 22_485_650),
        ("FLEX2", Mulgfs, Flexible, 3_260_478),
        ("FLEX3", Mulgfs2, Flexible, 2_319_558),
    ];
    let figure = |(name, multiplier, reduction, cycles): (&str, Multiplier, Reduction, u32)| {
        let Counts { word_products, steps, .. } = subject.count_ladder((multiplier, reduction));
        let label = format!(
            "{name}: {}, {}; {word_products} word products",
            multiplier.name(),
            reduction.name()
        );
        Figure::new(label, cycles, steps as f64)
    };
    rows.map(figure).into()
}
