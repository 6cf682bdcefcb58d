//! Makes a module record all that its timing may depend on. Reads it from stdin and writes it to stdout.
//!
//! The result has three more exports, all mutable `i64` globals:
//! - `trace_hash`, of every branch, call target, address, bulk length, `select` and division so far;
//! - `trace_length`, the number of those events;
//! - `trace_limit`: the module traps on that event, and the engine's stack trace then tells where it is.
//!
//! What an imported function does is not recorded: trace its module too.

mod probes;
mod watched;

use anyhow::Result;
use probes::Probes;
use std::io::{Read, Write, stdin, stdout};
use wasm_encoder::{
    CodeSection, Encode, FunctionSection, Module, RawSection, Section, TypeSection, ValType,
};
use wasmparser::{BinaryReader, CodeSectionReader, Parser, Payload, Validator, WasmFeatures};

fn main() -> Result<()> {
    let mut wasm = Vec::new();
    stdin().read_to_end(&mut wasm)?;
    Ok(stdout().write_all(&instrument(&wasm)?)?)
}

fn instrument(wasm: &[u8]) -> Result<Vec<u8>> {
    // Later versions have more kinds of branch. Emscripten's exceptions add none that takes a condition.
    let exceptions = WasmFeatures::EXCEPTIONS | WasmFeatures::LEGACY_EXCEPTIONS;
    let features = WasmFeatures::WASM2 | WasmFeatures::RELAXED_SIMD | exceptions;
    let declared = Validator::new_with_features(features).validate_all(wasm)?;
    let declared = declared.as_ref();
    let probes =
        Probes { first_global: declared.global_count(), recorder: declared.function_count() };

    let (mut module, mut has_globals) = (Module::new(), false);
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        let Some((id, range)) = payload.as_section() else { continue };
        let original = BinaryReader::new(&wasm[range.clone()], range.start);
        let data = match payload {
            Payload::TypeSection(_) => {
                let mut types = TypeSection::new();
                types.ty().function([ValType::I64; 2], []);
                extend(original, &types)?
            }
            Payload::FunctionSection(_) => {
                let recorder_type = declared.core_type_count_in_module();
                extend(original, FunctionSection::new().function(recorder_type))?
            }
            Payload::GlobalSection(_) => {
                has_globals = true;
                extend(original, &Probes::globals())?
            }
            Payload::ExportSection(_) => {
                if !has_globals {
                    module.section(&Probes::globals());
                }
                extend(original, &probes.exports())?
            }
            Payload::CodeSectionStart { .. } => {
                let mut code = CodeSection::new();
                for body in CodeSectionReader::new(original)? {
                    code.raw(&probes.insert(wasm, &body?)?);
                }
                module.section(code.function(&probes.recorder()));
                continue;
            }
            _ => wasm[range].to_vec(),
        };
        module.section(&RawSection { id, data: &data });
    }
    Ok(module.finish())
}

/// The content of a section, which is a count and then that many entries, with more entries at its end.
fn extend(original: BinaryReader<'_>, more: &impl Section) -> Result<Vec<u8>> {
    let mut encoded = Vec::new();
    more.encode(&mut encoded);
    let more = BinaryReader::new(&encoded, 0).read_reader()?;

    let (mut count, mut entries) = (0, Vec::new());
    for mut part in [original, more] {
        count += part.read_var_u32()?;
        entries.extend_from_slice(part.read_bytes(part.bytes_remaining())?);
    }
    let mut content = Vec::new();
    count.encode(&mut content);
    content.extend(entries);
    Ok(content)
}
