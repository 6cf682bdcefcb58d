//! Replaces each short `memory.copy` of a fixed length, and each such `memory.fill` with zeros, by moves of vectors.
//!
//! Built for size, Rust moves and clears elements and points by those instructions. V8 runs them by a call out of
//! WebAssembly, which costs several times the work itself. In Node 20 this pass makes whole operations 2 to 8% faster.

use std::collections::BTreeMap;
use walrus::ir::{
    Call, Const, Instr, InstrSeq, Load, LoadKind, LocalGet, LocalSet, MemArg, Store, StoreKind,
    Value, VisitorMut, dfs_pre_order_mut,
};
use walrus::{FunctionBuilder, FunctionId, FunctionKind, LocalId, MemoryId, Module, ValType};

/// In bytes. The longest is a point over the largest field.
const LENGTHS: std::ops::RangeInclusive<i32> = 16..=320;
/// In the functions of these layers, an element's moves stand in place of the instruction. Others are called, which
/// takes fewer bytes.
const BUSY_LAYERS: [&str; 3] = ["::backend::", "::curve::law::", "::multiply::"];
const ELEMENT_LENGTHS: [i32; 5] = [16, 32, 48, 64, 80];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Kind {
    Copy,
    Clear,
}

pub fn replace_with_vectors(module: &mut Module) {
    let Some(memory) = module.memories.iter().next().map(walrus::Memory::id) else { return };
    let operands = [(); 2].map(|()| module.locals.add(ValType::I32));
    let (mut called, mut busy) = (Replacer::default(), Replacer::default());
    for kind in [Kind::Copy, Kind::Clear] {
        // Those that no code calls are collected later.
        for length in LENGTHS.step_by(8) {
            let call = Call { func: function(module, kind, memory, length) };
            called.0.insert((kind, length), vec![call.into()]);
        }
        for length in ELEMENT_LENGTHS {
            let taken = operands.into_iter().rev().map(|local| LocalSet { local }.into());
            busy.0.insert(
                (kind, length),
                taken.chain(moves(kind, memory, length, operands)).collect(),
            );
        }
    }
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        let FunctionKind::Local(code) = &mut function.kind else { continue };
        if BUSY_LAYERS.iter().any(|layer| name.contains(layer)) {
            dfs_pre_order_mut(&mut busy, code, code.entry_block());
        }
        dfs_pre_order_mut(&mut called, code, code.entry_block());
    }
}

/// It loads all before it stores any, so the source and the destination may overlap. Clearing has no source.
fn moves(
    kind: Kind,
    memory: MemoryId,
    length: i32,
    [destination, source]: [LocalId; 2],
) -> Vec<Instr> {
    let length = length as u64;
    let vectors = (0..length as usize)
        .step_by(16)
        .map(|at| MemArg { align: 1, offset: (at as u64).min(length - 16) });
    let mut code: Vec<Instr> = Vec::new();
    for arg in vectors.clone() {
        code.push(LocalGet { local: destination }.into());
        if kind == Kind::Copy {
            code.push(LocalGet { local: source }.into());
            code.push(Load { memory, kind: LoadKind::V128, arg }.into());
        } else {
            code.push(Const { value: Value::V128(0) }.into());
        }
    }
    code.extend(vectors.rev().map(|arg| Instr::from(Store { memory, kind: StoreKind::V128, arg })));
    code
}

fn function(module: &mut Module, kind: Kind, memory: MemoryId, length: i32) -> FunctionId {
    let parameters = [(); 2].map(|()| module.locals.add(ValType::I32));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let mut body = builder.name(format!("{kind:?}{length}")).func_body();
    for instruction in moves(kind, memory, length, parameters) {
        body.instr(instruction);
    }
    builder.finish(parameters.to_vec(), &mut module.funcs)
}

/// Each replacement takes the instruction's first two operands.
#[derive(Default)]
struct Replacer(BTreeMap<(Kind, i32), Vec<Instr>>);

impl VisitorMut for Replacer {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, location) in std::mem::take(&mut sequence.instrs) {
            let constant = |back: usize| match sequence.instrs.iter().nth_back(back) {
                Some((Instr::Const(Const { value: Value::I32(value) }), _)) => Some(*value),
                _ => None,
            };
            let kind = match instruction {
                Instr::MemoryCopy(_) => Some(Kind::Copy),
                Instr::MemoryFill(_) if constant(1) == Some(0) => Some(Kind::Clear),
                _ => None,
            };
            if let Some(code) = kind.zip(constant(0)).and_then(|key| self.0.get(&key)) {
                sequence.instrs.pop();
                sequence.instrs.extend(code.iter().map(|it| (it.clone(), location)));
            } else {
                sequence.instrs.push((instruction, location));
            }
        }
    }
}
