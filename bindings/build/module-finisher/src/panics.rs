//! Removes what only a panic's message would need, which is about 4 KB of a compressed module.
//!
//! A module's panic handler traps and reads nothing. Stable Rust still builds the message: its formatting code,
//! and the file, line and column of every check. Those paths would also name the folder that the module was built in.

use std::collections::HashSet;
use walrus::ir::{Instr, InstrSeq, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, ElementItems, FunctionBuilder, Module};

pub fn remove_messages(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut TrapAtOnce, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
    unlist_formatters(module);
    walrus::passes::gc::run(module);
    blank_locations(module);
}

/// A run of plain instructions that ends in a trap might as well be the trap: the loader then wipes the instance.
struct TrapAtOnce;

impl VisitorMut for TrapAtOnce {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let Some(trap) = sequence.instrs.iter().position(|(it, _)| it.is_unreachable()) else {
            return;
        };
        let may_leave = |it: &Instr| {
            use Instr::*;
            matches!(it, Block(_) | Loop(_) | IfElse(_) | Br(_) | BrIf(_) | BrTable(_) | Return(_))
        };
        let last_exit = sequence.instrs[..trap].iter().rposition(|(it, _)| may_leave(it));
        sequence.instrs.drain(last_exit.map_or(0, |index| index + 1)..trap);
    }
}

/// `Display` and `Debug` are reached through the table, by `core::fmt::write`. Without that, nothing calls them there.
fn unlist_formatters(module: &mut Module) {
    let named = |test: fn(&str) -> bool| -> HashSet<_> {
        module
            .funcs
            .iter()
            .filter(|it| it.name.as_deref().is_some_and(test))
            .map(|it| it.id())
            .collect()
    };
    if !named(|name| name.starts_with("core::fmt::write")).is_empty() {
        return;
    }
    let formatters = named(|name| name.contains("core::fmt::") && name.contains(">::fmt"));
    let mut trap = FunctionBuilder::new(&mut module.types, &[], &[]);
    trap.func_body().unreachable();
    let trap = trap.finish(Vec::new(), &mut module.funcs);
    for element in module.elements.iter_mut() {
        if let ElementItems::Functions(functions) = &mut element.items {
            functions.iter_mut().filter(|it| formatters.contains(it)).for_each(|it| *it = trap);
        }
    }
}

/// A `Location` is four words: the address and length of a path that ends in `.rs`, a line and a column.
fn blank_locations(module: &mut Module) {
    for id in module.data.iter().map(walrus::Data::id).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind else {
            continue;
        };
        let original = data.value.clone();
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|i| original[at + i])) as usize;
        for at in (0..original.len().saturating_sub(15)).step_by(4) {
            let Some(start) = word(at).checked_sub(base as usize) else { continue };
            let path = start..start + word(at + 4);
            let is_path = |it: &[u8]| it.ends_with(b".rs") && !it.contains(&0);
            if original.get(path.clone()).is_some_and(is_path) {
                data.value[path].fill(0);
                data.value[at..at + 16].fill(0);
            }
        }
    }
}
