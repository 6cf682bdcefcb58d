//! The code that is added to a module: a probe before each watched instruction, and the function that it calls.

use crate::watched::{Operand, is_modelled, watched_operands};
use anyhow::{Result, ensure};
use wasm_encoder::ValType::{self, F32, F64, I32, I64, V128};
use wasm_encoder::{
    BlockType, ConstExpr, ExportKind, ExportSection, Function, GlobalSection, GlobalType,
    InstructionSink,
};
use wasmparser::FunctionBody;

const EXPORTED: [&str; 3] = ["trace_hash", "trace_length", "trace_limit"];
const SCRATCH_TYPES: [ValType; 5] = [I32, I64, F32, F64, V128];
const MAX_OPERANDS: usize = 3;

/// The indices of the additions. They come after the module's own, so none of those moves.
pub struct Probes {
    pub first_global: u32,
    pub recorder: u32,
}

impl Probes {
    pub fn globals() -> GlobalSection {
        let mut globals = GlobalSection::new();
        let scratch = SCRATCH_TYPES.repeat(MAX_OPERANDS);
        for val_type in EXPORTED.map(|_| I64).into_iter().chain(scratch) {
            let zero = match val_type {
                I32 => ConstExpr::i32_const(0),
                I64 => ConstExpr::i64_const(0),
                F32 => ConstExpr::f32_const(0.0.into()),
                F64 => ConstExpr::f64_const(0.0.into()),
                _ => ConstExpr::v128_const(0),
            };
            globals.global(GlobalType { val_type, mutable: true, shared: false }, &zero);
        }
        globals
    }

    pub fn exports(&self) -> ExportSection {
        let mut exports = ExportSection::new();
        for (index, name) in (self.first_global..).zip(EXPORTED) {
            exports.export(name, ExportKind::Global, index);
        }
        exports
    }

    /// `(value: i64, site: i64)`. Each step is a bijection of the hash, so a lone difference always shows.
    pub fn recorder(&self) -> Function {
        let [hash, length, limit] = [0, 1, 2].map(|i| self.first_global + i);
        let mut function = Function::new([]);
        let mut code = function.instructions();
        code.global_get(hash);
        for argument in 0..2 {
            code.local_get(argument).i64_xor();
            code.i64_const(0x2545_f491_4f6c_dd1d).i64_mul().i64_const(29).i64_rotl();
        }
        code.global_set(hash);
        code.global_get(length).i64_const(1).i64_add().global_set(length);
        code.global_get(length).global_get(limit).i64_eq();
        code.if_(BlockType::Empty).unreachable().end().end();
        function
    }

    /// The body with its probes. Its own instructions are copied byte for byte.
    pub fn insert(&self, wasm: &[u8], body: &FunctionBody<'_>) -> Result<Vec<u8>> {
        let (mut output, mut copied) = (Vec::new(), body.range().start);
        for operator in body.get_operators_reader()?.into_iter_with_offsets() {
            let (operator, site) = operator?;
            ensure!(is_modelled(&operator), "cannot trace {operator:?} at offset {site}");
            output.extend(&wasm[copied..site]);
            copied = site;
            self.probe(&mut InstructionSink::new(&mut output), &watched_operands(&operator), site);
        }
        output.extend(&wasm[copied..body.range().end]);
        Ok(output)
    }

    /// Takes the operands off the stack, then records each and puts it back.
    fn probe(&self, code: &mut InstructionSink<'_>, operands: &[Operand], site: usize) {
        let scratch = |position: usize| {
            let value_type = operands[position].value_type();
            let column = SCRATCH_TYPES.iter().take_while(|&&other| other != value_type).count();
            self.first_global + (EXPORTED.len() + position * SCRATCH_TYPES.len() + column) as u32
        };
        for position in (0..operands.len()).rev() {
            code.global_set(scratch(position));
        }
        for (position, operand) in operands.iter().enumerate() {
            let global = scratch(position);
            code.global_get(global);
            match operand {
                Operand::Data(_) => continue,
                Operand::Condition => code.global_get(global).i32_eqz().i64_extend_i32_u(),
                Operand::Number(I32) => code.global_get(global).i64_extend_i32_u(),
                Operand::Number(_) => code.global_get(global),
            };
            code.i64_const(site as i64).call(self.recorder);
        }
    }
}
