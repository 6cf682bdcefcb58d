//! Replaces each short `memory.copy` of a fixed length by loads and stores of vectors.
//!
//! Rust moves a point, or a pair of elements, by that instruction. V8 runs it by a call out of WebAssembly,
//! which costs several times the copy itself: without this pass, a curve's operations take 2 to 6% longer in Node 20.

use std::collections::BTreeMap;
use walrus::ir::{
    Call, Const, Instr, InstrSeq, LoadKind, MemArg, StoreKind, Value, VisitorMut, dfs_pre_order_mut,
};
use walrus::{FunctionBuilder, FunctionId, MemoryId, Module, ValType};

/// In bytes. The longest is a point over the largest field.
const LENGTHS: std::ops::RangeInclusive<i32> = 16..=320;

pub fn replace_with_vectors(module: &mut Module) {
    let Some(memory) = module.memories.iter().next().map(walrus::Memory::id) else { return };
    // Those that no code calls are collected later.
    let copiers = LENGTHS.step_by(8).map(|length| (length, copier(module, memory, length as u64)));
    let mut replacer = Replacer(copiers.collect());
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut replacer, function, function.entry_block());
    }
}

/// A function of a destination and a source. It loads all before it stores any, so the two may overlap.
fn copier(module: &mut Module, memory: MemoryId, length: u64) -> FunctionId {
    let [destination, source] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let vectors =
        (0..length).step_by(16).map(|offset| MemArg { align: 1, offset: offset.min(length - 16) });
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let mut body = builder.name(format!("copy_{length}")).func_body();
    for vector in vectors.clone() {
        body.local_get(destination).local_get(source).load(memory, LoadKind::V128, vector);
    }
    for vector in vectors.collect::<Vec<_>>().into_iter().rev() {
        body.store(memory, StoreKind::V128, vector);
    }
    builder.finish(vec![destination, source], &mut module.funcs)
}

struct Replacer(BTreeMap<i32, FunctionId>);

impl VisitorMut for Replacer {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, location) in std::mem::take(&mut sequence.instrs) {
            if instruction.is_memory_copy()
                && let Some((last, _)) = sequence.instrs.last_mut()
                && let Instr::Const(Const { value: Value::I32(length) }) = last
                && let Some(&func) = self.0.get(length)
            {
                *last = Call { func }.into();
            } else {
                sequence.instrs.push((instruction, location));
            }
        }
    }
}
