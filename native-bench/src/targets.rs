//! The project's native speed targets, each a ratio of two times from one run.

use crate::case::{DEFAULT, Label};
use crate::measure::Timing;
use crate::protocols::{BATCH, CONTROL, CRRL, ED25519, NIST_CURVES, OPENSSL, P256, PARSED, SPLIT};
use crate::table::{duration, print_table};

#[derive(Clone, Copy)]
enum Goal {
    /// The reference's time over ours is at least this.
    Faster(f64),
    /// Our time over the reference's is at most this.
    Within(f64),
    /// The reference's time over ours is only shown.
    None,
}

/// On each side, the fastest case counts.
struct Target {
    claim: String,
    ours: Vec<Label>,
    references: Vec<Label>,
    goal: Goal,
}

fn targets() -> Vec<Target> {
    let mut targets = Vec::new();
    let mut add = |ours: Label, what: &str, reference, goal| {
        targets.push(Target {
            claim: format!("{} {what}", ours.curve),
            ours: vec![ours],
            references: vec![reference],
            goal,
        });
    };
    let ecdh = |curve, variant| Label::ours(curve, "ecdh", variant);
    let derive = |curve| Label::new(OPENSSL, curve, "ecdh", PARSED);

    for curve in &NIST_CURVES[2..] {
        let goal = Goal::Faster(if curve.ends_with("k1") { 20.0 } else { 12.0 });
        add(ecdh(curve, DEFAULT), "against OpenSSL's derive", derive(curve), goal);
    }
    add(
        ecdh("sect283k1", DEFAULT),
        "against OpenSSL's X25519",
        derive("X25519"),
        Goal::Faster(1.8),
    );
    add(
        ecdh("sect283k1", BATCH),
        "batch against X25519, given VPCLMULQDQ",
        derive("X25519"),
        Goal::Faster(3.0),
    );
    for (backend, most) in [("vpclmul512", 0.9), ("vpclmul", 1.0)] {
        let what = format!("on {backend} against crrl's GLS254");
        add(
            ecdh("sect233k1", backend),
            &what,
            Label::new(CRRL, "GLS254", "ecdh", DEFAULT),
            Goal::Within(most),
        );
    }
    for (curve, peer) in [("sect233r1", P256), ("sect283r1", P256), ("sect283r1", ED25519)] {
        for operation in ["sign", "verify"] {
            let (ours, theirs) = (
                Label::ours(curve, operation, DEFAULT),
                Label::new(OPENSSL, peer, operation, PARSED),
            );
            add(ours, &format!("{operation} against OpenSSL's {peer}"), theirs, Goal::None);
        }
    }

    let control = Label::new(CONTROL, "plain", "loop", DEFAULT);
    add(
        control.clone().on_threads(2),
        "loop, two threads against one (the control)",
        control,
        Goal::None,
    );
    let batch = ecdh("sect283k1", BATCH);
    add(batch.clone().on_threads(2), "batch, two threads against one", batch, Goal::Faster(1.6));
    for curve in &NIST_CURVES[6..] {
        let split = ecdh(curve, SPLIT).on_threads(2);
        add(split, "split against one thread", ecdh(curve, DEFAULT), Goal::Faster(1.3));
    }
    for (name, ours, references) in crate::papers::published_splits() {
        let claim = format!("{name} against one thread");
        targets.push(Target { claim, ours, references, goal: Goal::Faster(1.6) });
    }
    targets
}

pub fn labels() -> impl Iterator<Item = Label> {
    targets().into_iter().flat_map(|target| [target.ours, target.references].concat())
}

/// Prints the targets whose cases were all measured.
pub fn print(timings: &[Timing]) {
    let time =
        |label: &Label| Some(timings.iter().find(|timing| timing.label == *label)?.nanoseconds);
    let fastest = |labels: &[Label]| {
        labels.iter().try_fold(f64::INFINITY, |best, label| Some(best.min(time(label)?)))
    };
    let rows: Vec<_> = (targets().into_iter())
        .filter_map(|Target { claim, ours, references, goal }| {
            let (ours, reference) = (fastest(&ours)?, fastest(&references)?);
            let (gain, verdict) =
                (reference / ours, |is_met| if is_met { "met" } else { "missed" });
            let (goal, ratio, verdict) = match goal {
                Goal::Faster(least) => {
                    (format!("{least} times faster"), gain, verdict(gain >= least))
                }
                Goal::Within(most) => {
                    (format!("{most} times the time"), 1.0 / gain, verdict(1.0 / gain <= most))
                }
                Goal::None => ("none".into(), gain, ""),
            };
            Some(vec![
                claim,
                goal,
                duration(ours),
                duration(reference),
                format!("{ratio:.2}"),
                verdict.into(),
            ])
        })
        .collect();
    if !rows.is_empty() {
        println!("\nTargets");
        let head = ["target", "goal", "time", "reference", "ratio", "verdict"];
        print_table(head.map(String::from).into(), rows, 2);
    }
}
