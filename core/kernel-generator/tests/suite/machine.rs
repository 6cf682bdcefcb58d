//! Runs a kernel's object file, and is stricter than an engine. It knows no instruction that takes a number out of
//! a vector, so no branch or address can depend on an operand. It refuses a swizzle index of 16 or more, on which
//! the two swizzles differ, and any access that leaves the buffer which the caller gave.

use binary_curves_kernel_generator::Kernel;
use wasmparser::{MemArg, Operator, Parser, Payload, Validator};

/// Buffer i starts at i times this.
const SPACING: usize = 1 << 20;

pub struct Machine<'a> {
    functions: Vec<(&'a str, Vec<Operator<'a>>)>,
    buffers: Vec<Vec<u8>>,
    /// The swizzles so far.
    pub lookups: usize,
}

impl<'a> Machine<'a> {
    pub fn new(kernel: &'a Kernel) -> Self {
        Validator::new().validate_all(&kernel.object).unwrap();
        let bodies = Parser::new(0).parse_all(&kernel.object).filter_map(|payload| {
            let Payload::CodeSectionEntry(body) = payload.unwrap() else { return None };
            Some(body.get_operators_reader().unwrap().into_iter().map(Result::unwrap).collect())
        });
        let functions = kernel.symbols.iter().map(String::as_str).zip(bodies).collect();
        Self { functions, buffers: vec![kernel.constants.concat()], lookups: 0 }
    }

    /// Returns the new buffer's address.
    pub fn buffer(&mut self, bytes: Vec<u8>) -> usize {
        self.buffers.push(bytes);
        SPACING * (self.buffers.len() - 1)
    }

    pub fn read(&self, address: usize) -> &[u8] {
        &self.buffers[address / SPACING]
    }

    fn memory(&mut self, base: u128, memarg: MemArg, length: usize) -> &mut [u8] {
        let address = base as usize + memarg.offset as usize;
        &mut self.buffers[address / SPACING][address % SPACING..][..length]
    }

    /// The last parameter is left out: it is the address of the constants, which is 0.
    pub fn call(&mut self, symbol: &str, arguments: &[usize]) {
        use Operator::*;
        let code = self.functions.iter().find(|it| it.0 == symbol).unwrap().1.clone();
        let mut locals: Vec<u128> = arguments.iter().map(|&it| it as u128).collect();
        locals.resize(1024, 0);
        let (mut stack, mut next, mut loop_start) = (Vec::new(), 0, 0);
        while let Some(operator) = code.get(next) {
            next += 1;
            let mut pop = || -> u128 { stack.pop().unwrap() };
            let mut result = None;
            match *operator {
                // Loops do not nest, and every branch goes back to the start of its own.
                Loop { .. } => loop_start = next,
                Br { relative_depth: 1 } => next = loop_start,
                BrIf { relative_depth: 0 } => next = if pop() != 0 { loop_start } else { next },
                If { .. } if pop() == 0 => {
                    next += code[next..].iter().position(|it| *it == End).unwrap()
                }
                If { .. } | End => {}
                Drop => _ = pop(),
                LocalSet { local_index } => locals[local_index as usize] = pop(),
                LocalTee { local_index } => locals[local_index as usize] = *stack.last().unwrap(),
                LocalGet { local_index } => result = Some(locals[local_index as usize]),
                I32Const { value } => result = Some((value as u32).into()),
                V128Const { value } => result = Some(value.into()),
                V128Load { memarg } => result = Some(number(self.memory(pop(), memarg, 16))),
                V128Load64Zero { memarg } => result = Some(number(self.memory(pop(), memarg, 8))),
                V128Store { memarg } => {
                    let bytes = pop().to_le_bytes();
                    self.memory(pop(), memarg, 16).copy_from_slice(&bytes);
                }
                _ => {
                    self.lookups +=
                        usize::from(matches!(operator, I8x16Swizzle | I8x16RelaxedSwizzle));
                    let b = pop();
                    result = Some(binary(operator, pop(), b));
                }
            }
            stack.extend(result);
        }
    }
}

fn number(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u128::from(byte))
}

fn binary(operator: &Operator<'_>, a: u128, b: u128) -> u128 {
    use Operator::*;
    let words = |shift: fn(u64, u32) -> u64| {
        let [low, high] = [a, a >> 64].map(|word| u128::from(shift(word as u64, b as u32)));
        low | high << 64
    };
    let pick = |table: &[u8], indices: [u8; 16]| number(&indices.map(|i| table[usize::from(i)]));
    match operator {
        I32Add => (a as u32).wrapping_add(b as u32).into(),
        I32Ne => (a != b).into(),
        V128Xor => a ^ b,
        V128And => a & b,
        I64x2Shl => words(u64::wrapping_shl),
        I64x2ShrU => words(u64::wrapping_shr),
        I8x16Shuffle { lanes } => pick([a, b].map(u128::to_le_bytes).as_flattened(), *lanes),
        I8x16Swizzle | I8x16RelaxedSwizzle => pick(&a.to_le_bytes(), b.to_le_bytes()),
        _ => panic!("a kernel has no use for {operator:?}"),
    }
}
