//! Removes the code that only a panic's message would need. With `locations.rs`, that saves about 4 KB of a
//! compressed module.
//!
//! A module's panic handler traps and reads nothing, but stable Rust still builds the message.

use std::collections::HashSet;
use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{ElementItems, FunctionBuilder, Module};

pub fn remove_messages(module: &mut Module) {
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut TrapAtOnce, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
    unlist_formatters(module);
    walrus::passes::gc::run(module);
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
