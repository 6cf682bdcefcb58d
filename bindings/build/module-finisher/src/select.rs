//! Replaces every `select` between integers by arithmetic on a mask.
//!
//! LLVM turns masks into `select` wherever it sees through them, in our dependencies too, and an
//! engine is free to compile `select` to a branch. Any other `select` stays, and the trace counts it as one.

use anyhow::Result;
use std::collections::HashMap;
use walrus::ir::{
    BinaryOp, Binop, Const, Instr, InstrLocId, InstrSeq, LocalGet, LocalSet, LocalTee, UnaryOp,
    Unop, Value, VisitorMut, dfs_pre_order_mut,
};
use walrus::{LocalId, Module, ValType};
use wasmparser::{Operator, Parser, ValidPayload, Validator};

/// `module` must have been parsed from `original`, as its instructions know their offsets there.
pub fn replace_with_masks(module: &mut Module, original: &[u8]) -> Result<()> {
    let [mask, narrow, wide] =
        [ValType::I32, ValType::I32, ValType::I64].map(|it| module.locals.add(it));
    let mut replacer = Replacer { widths: find_selects(original)?, mask, narrow, wide };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut replacer, function, function.entry_block());
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Width {
    Narrow,
    Wide,
}

/// By offset. A `select` does not state its type, so a validator has to follow the stack.
fn find_selects(wasm: &[u8]) -> Result<HashMap<u32, Width>> {
    let (mut validator, mut widths) = (Validator::new(), HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        let ValidPayload::Func(function, body) = validator.payload(&payload?)? else { continue };
        let mut function = function.into_validator(Default::default());
        function.read_locals(&mut body.get_binary_reader())?;
        for operator in body.get_operators_reader()?.into_iter_with_offsets() {
            let (operator, offset) = operator?;
            function.op(offset, &operator)?;
            if matches!(operator, Operator::Select | Operator::TypedSelect { .. }) {
                let width = match function.get_operand_type(0).flatten() {
                    Some(wasmparser::ValType::I32) => Width::Narrow,
                    Some(wasmparser::ValType::I64) => Width::Wide,
                    _ => continue,
                };
                widths.insert(offset.try_into()?, width);
            }
        }
    }
    Ok(widths)
}

struct Replacer {
    widths: HashMap<u32, Width>,
    mask: LocalId,
    narrow: LocalId,
    wide: LocalId,
}

impl Replacer {
    /// From a, b and c on the stack: ((a ⊕ b) ∧ mask) ⊕ b, where the mask is (c = 0) − 1.
    fn masked(&self, width: Width) -> Vec<Instr> {
        let (b, xor, and, widen) = match width {
            Width::Narrow => (self.narrow, BinaryOp::I32Xor, BinaryOp::I32And, None),
            Width::Wide => {
                (self.wide, BinaryOp::I64Xor, BinaryOp::I64And, Some(UnaryOp::I64ExtendSI32))
            }
        };
        let mut code: Vec<Instr> = vec![
            Unop { op: UnaryOp::I32Eqz }.into(),
            Const { value: Value::I32(1) }.into(),
            Binop { op: BinaryOp::I32Sub }.into(),
            LocalSet { local: self.mask }.into(),
            LocalTee { local: b }.into(),
            Binop { op: xor }.into(),
            LocalGet { local: self.mask }.into(),
        ];
        code.extend(widen.map(|op| Instr::from(Unop { op })));
        code.extend::<[Instr; 3]>([
            Binop { op: and }.into(),
            LocalGet { local: b }.into(),
            Binop { op: xor }.into(),
        ]);
        code
    }

    fn width_of(&self, instruction: &Instr, location: InstrLocId) -> Option<Width> {
        let is_original_select = instruction.is_select() && !location.is_default();
        is_original_select.then(|| self.widths.get(&location.data()).copied())?
    }
}

impl VisitorMut for Replacer {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, location) in std::mem::take(&mut sequence.instrs) {
            let code = match self.width_of(&instruction, location) {
                Some(width) => self.masked(width),
                None => vec![instruction],
            };
            sequence.instrs.extend(code.into_iter().map(|instruction| (instruction, location)));
        }
    }
}
