//! Lets one module serve engines with and without relaxed SIMD.
//!
//! The kernel's swizzle indices are all below 16 or above 127, where both swizzles agree. LEB128 allows the
//! standard opcode to be padded to the relaxed one's length, so either can overwrite the other. The loader finds
//! the padded opcode by its bytes alone.

use anyhow::{Context, Result, ensure};
use wasmparser::{Operator, Parser, Payload, Validator, WasmFeatures};

const RELAXED: [u8; 3] = [0xfd, 0x80, 0x02];
const STANDARD_PADDED: [u8; 3] = [0xfd, 0x8e, 0x00];

/// Rewrites each relaxed swizzle as a standard one. Fails if the loader could take anything else for one,
/// or if the result needs anything beyond WebAssembly 2.0, such as another relaxed instruction.
pub fn standardise(wasm: &mut [u8]) -> Result<()> {
    let stray = wasm.windows(3).position(|bytes| bytes == STANDARD_PADDED);
    ensure!(stray.is_none(), "the bytes at {stray:?} would pass for a swizzle");
    for offset in find_relaxed_swizzles(wasm)? {
        let opcode = &mut wasm[offset..offset + RELAXED.len()];
        ensure!(*opcode == RELAXED, "the swizzle at {offset} has an unexpected encoding");
        opcode.copy_from_slice(&STANDARD_PADDED);
    }
    Validator::new_with_features(WasmFeatures::WASM2)
        .validate_all(wasm)
        .context("the module needs more than WebAssembly 2.0")?;
    Ok(())
}

fn find_relaxed_swizzles(wasm: &[u8]) -> Result<Vec<usize>> {
    let mut offsets = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::CodeSectionEntry(body) = payload? {
            for operator in body.get_operators_reader()?.into_iter_with_offsets() {
                if let (Operator::I8x16RelaxedSwizzle, offset) = operator? {
                    offsets.push(offset);
                }
            }
        }
    }
    Ok(offsets)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A module of one function, `(v128) -> v128`, that pushes its argument twice and runs `code`.
    fn module(code: &[u8]) -> Vec<u8> {
        let body = [&[0, 0x20, 0, 0x20, 0], code, &[0x0b]].concat();
        let length = u8::try_from(body.len()).unwrap();
        let header = b"\0asm\x01\0\0\0\x01\x06\x01\x60\x01\x7b\x01\x7b\x03\x02\x01\0";
        [header, &[0x0a, length + 2, 1, length][..], &body].concat()
    }

    #[test]
    fn rewrites_instructions_but_not_constants_with_the_same_bytes() {
        let xor_constant = [&[0xfd, 0x0c][..], &RELAXED, &[0; 13], &[0xfd, 0x51]].concat();
        let mut wasm = module(&[&xor_constant[..], &RELAXED].concat());
        standardise(&mut wasm).unwrap();
        assert_eq!(wasm, module(&[&xor_constant[..], &STANDARD_PADDED].concat()));
    }

    #[test]
    fn refuses_a_constant_that_the_loader_would_rewrite() {
        let xor_constant = [&[0xfd, 0x0c][..], &STANDARD_PADDED, &[0; 13], &[0xfd, 0x51]].concat();
        let error = standardise(&mut module(&[&xor_constant[..], &RELAXED].concat())).unwrap_err();
        assert!(error.to_string().contains("pass for a swizzle"), "{error}");
    }

    #[test]
    fn refuses_other_relaxed_instructions() {
        let relaxed_min = [0xfd, 0x8d, 0x02];
        let error = standardise(&mut module(&relaxed_min)).unwrap_err();
        assert!(format!("{error:#}").contains("relaxed SIMD"), "{error:#}");
    }
}
