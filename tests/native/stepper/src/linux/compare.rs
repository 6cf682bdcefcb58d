//! Runs the same calls with different secrets, each in a copy of this process, and finds what differs.

use super::library::{Call, Library, locate};
use super::stretch::Stretch;
use super::tracee::{RETURN_ADDRESS, Tracee, fork_stopped};
use iced_x86::CpuidFeature;
use nix::sched::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

const PAGE_BYTES: usize = 4096;

/// Where a branch went, or the value of a watched operand.
#[derive(PartialEq)]
struct Event {
    instruction: u64,
    kind: &'static str,
    value: u64,
}

#[derive(Default)]
struct Trace {
    events: Vec<Event>,
    /// After each call, every byte of memory that has changed, with its address.
    residues: Vec<Vec<(u64, u8)>>,
    instructions: u64,
    stops: u64,
}

#[derive(Default)]
pub struct Comparer {
    stretches: HashMap<u64, Stretch>,
    /// What the library's own code has used so far, which shows its back end.
    features: BTreeSet<CpuidFeature>,
}

impl Comparer {
    pub fn compare(&mut self, library: &Library, runs: &[Vec<Call>]) -> Value {
        let traces: Vec<_> = on_one_core(|| {
            let copies: Vec<_> = runs.iter().map(|_| fork_stopped()).collect();
            let pairs = copies.into_iter().zip(runs);
            pairs.map(|(pid, calls)| self.trace(Tracee::new(pid), library, calls)).collect()
        });
        let first = &traces[0];
        let faults = traces.iter().enumerate().skip(1).flat_map(|(run, other)| {
            [parting(run, first, other), residue(run, first, other, library)]
        });
        json!({
            "faults": faults.flatten().collect::<Vec<_>>(),
            "instructions": first.instructions,
            "stops": first.stops,
            "features": self.features.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>(),
        })
    }

    fn trace(&mut self, mut tracee: Tracee, library: &Library, calls: &[Call]) -> Trace {
        let mut trace = Trace::default();
        let before = tracee.snapshot();
        for call in calls {
            tracee.enter(library, call);
            while tracee.registers.rip != RETURN_ADDRESS {
                self.advance(&mut tracee, library, &mut trace);
            }
            let result = tracee.registers.rax as i32;
            assert_eq!(result, call.result, "a call ended otherwise than when it was recorded");
            // As much as JavaScript wipes.
            let used = call.input.len() + result.max(0) as usize;
            tracee.write(library.buffer.as_ptr() as u64, &vec![0; used]);
            trace.residues.push(changes(&before, &tracee.snapshot()));
        }
        trace
    }

    fn advance(&mut self, tracee: &mut Tracee, library: &Library, trace: &mut Trace) {
        let start = tracee.registers.rip;
        let stretch = self.stretches.entry(start).or_insert_with(|| {
            let stretch = Stretch::decode(tracee);
            if locate(start).0 == locate(library.serve as usize as u64).0 {
                self.features.extend(&stretch.features);
            }
            stretch
        });
        trace.instructions += stretch.instructions;
        trace.stops += 1;
        trace.events.extend(stretch.watches.iter().map(|watch| Event {
            instruction: watch.instruction,
            kind: watch.kind,
            value: watch.operand.value(tracee),
        }));
        if let Some((address, byte)) = stretch.end {
            return tracee.run_to(address, byte);
        }
        tracee.step();
        trace.events.push(Event {
            instruction: start,
            kind: "branch",
            value: tracee.registers.rip,
        });
    }
}

/// A tracer and its tracee take turns, and waking another core for each would take most of the time.
fn on_one_core<T>(work: impl FnOnce() -> T) -> T {
    let this = Pid::from_raw(0);
    let (all, mut one) = (sched_getaffinity(this).unwrap(), CpuSet::new());
    one.set(sched_getcpu().unwrap()).unwrap();
    sched_setaffinity(this, &one).unwrap();
    let result = work();
    sched_setaffinity(this, &all).unwrap();
    result
}

/// Memory that was not there before counts as zeros.
fn changes(before: &[(u64, Vec<u8>)], after: &[(u64, Vec<u8>)]) -> Vec<(u64, u8)> {
    fn pages(snapshot: &[(u64, Vec<u8>)]) -> impl Iterator<Item = (u64, &[u8])> {
        let addresses = |start: &u64| (*start..).step_by(PAGE_BYTES);
        snapshot
            .iter()
            .flat_map(move |(start, bytes)| addresses(start).zip(bytes.chunks(PAGE_BYTES)))
    }
    let before: HashMap<_, _> = pages(before).collect();
    let mut changes = Vec::new();
    for (address, new) in pages(after) {
        let old = before.get(&address).copied().unwrap_or(&[0; PAGE_BYTES]);
        if old != new {
            let bytes = (address..).zip(new.iter().copied()).zip(old);
            changes.extend(bytes.filter(|((_, new), old)| new != *old).map(|(change, _)| change));
        }
    }
    changes
}

/// Each call ends with a branch to `RETURN_ADDRESS`, so no trace is the start of a longer one.
fn parting(run: usize, first: &Trace, other: &Trace) -> Option<Value> {
    let (event, _) = first.events.iter().zip(&other.events).find(|(a, b)| a != b)?;
    let (file, offset) = locate(event.instruction);
    Some(json!({ "run": run, "kind": event.kind, "file": file, "offset": offset }))
}

fn residue(run: usize, first: &Trace, other: &Trace, library: &Library) -> Option<Value> {
    let mut pairs = first.residues.iter().zip(&other.residues).enumerate();
    let (call, (a, b)) = pairs.find(|(_, (a, b))| a != b)?;
    let (a, b): (BTreeSet<_>, BTreeSet<_>) = (a.iter().collect(), b.iter().collect());
    let &&(address, _) = a.symmetric_difference(&b).next()?;
    let depth = (library.stack.as_ptr_range().end as u64).wrapping_sub(address);
    Some(if depth <= library.stack.len() as u64 {
        json!({ "run": run, "kind": "stack", "call": call, "depth": depth })
    } else {
        json!({ "run": run, "kind": "heap", "call": call })
    })
}
