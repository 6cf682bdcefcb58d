//! Which operands of which instructions may show in a program's timing.

use wasm_encoder::ValType::{self, F32, F64, I32, I64, V128};
use wasmparser::Operator;

#[derive(Clone, Copy)]
pub enum Operand {
    /// An `i32` of which only zero or not matters.
    Condition,
    /// An address, a length, a target or an operand of a division.
    Number(ValType),
    /// It lies above a watched operand on the stack, and may be secret.
    Data(ValType),
}

use Operand::{Condition, Data, Number};

impl Operand {
    pub fn value_type(self) -> ValType {
        match self {
            Condition => I32,
            Number(value_type) | Data(value_type) => value_type,
        }
    }
}

/// The top of the stack, deepest first, down to the last operand that must be public.
/// Instructions are told by their names, so that no kind of load or store can be forgotten.
pub fn watched_operands(operator: &Operator<'_>) -> Vec<Operand> {
    let name = name_of(operator);
    let has = |part| name.contains(part);
    let value_type = || {
        let types = [("I32", I32), ("I64", I64), ("F32", F32), ("F64", F64)];
        types.into_iter().find(|(prefix, _)| name.starts_with(prefix)).map_or(V128, |it| it.1)
    };
    match name {
        // An engine is free to compile `select` to a branch.
        "If" | "BrIf" | "Select" | "TypedSelect" => vec![Condition],
        "BrTable" | "CallIndirect" | "MemoryGrow" => vec![Number(I32)],
        "MemoryCopy" | "MemoryInit" => vec![Number(I32); 3],
        "MemoryFill" => vec![Number(I32), Data(I32), Number(I32)],
        _ if has("Store") || has("Load") && has("Lane") => vec![Number(I32), Data(value_type())],
        _ if has("Load") => vec![Number(I32)],
        _ if name.starts_with('I') && (has("Div") || has("Rem")) => vec![Number(value_type()); 2],
        _ => Vec::new(),
    }
}

/// Floating point and tables have timings of their own, which the trace does not model.
pub fn is_modelled(operator: &Operator<'_>) -> bool {
    let name = name_of(operator);
    let only_moves = ["Load", "Store", "Const"].iter().any(|part| name.contains(part));
    let is_float = name.contains("F32") || name.contains("F64");
    !name.starts_with("Table") && (only_moves || !is_float)
}

macro_rules! define_name_of {
    ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
        fn name_of(operator: &Operator<'_>) -> &'static str {
            match operator {
                $(Operator::$name { .. } => stringify!($name),)*
                _ => unreachable!("wasmparser lists every operator"),
            }
        }
    };
}
wasmparser::for_each_operator!(define_name_of);
