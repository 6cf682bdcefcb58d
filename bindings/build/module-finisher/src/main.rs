//! Turns the modules that cargo compiled into the ones that ship.
//!
//! For each `NAME.wasm` it writes, into the output folder:
//! - `NAME.wasm`: wasm-bindgen's output, in standard SIMD, without custom sections;
//! - `NAME.named.wasm`: the same code with its function names, for profilers;
//! - `NAME.d.ts`: wasm-bindgen's declarations of the exports.
//!
//! wasm-bindgen's JavaScript is not kept: every export takes and returns numbers, and the
//! package's loader has to instantiate one module many times, in workers too.

mod copies;
mod select;
mod swizzle;

use anyhow::{Context, Result, bail, ensure};
use std::{env, fs, path::Path};
use walrus::ir::Value;
use walrus::{ConstExpr, GlobalKind, ValType};
use wasm_bindgen_cli_support::Bindgen;
use wasmparser::{Parser, Payload};

/// 64 MiB. An engine without guard pages reserves a memory's maximum, which is 4 GiB if none is declared.
const MAXIMUM_PAGES: u64 = 1024;
/// 384 MiB, for the module in which a key file may ask scrypt for 256.
const MAXIMUM_PAGES_FOR_SCRYPT: u64 = 6144;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [output, modules @ ..] = arguments.as_slice() else {
        bail!("usage: binary-curves-module-finisher OUTPUT_FOLDER MODULE.wasm...");
    };
    for module in modules.iter().map(Path::new) {
        process(module, Path::new(output)).with_context(|| module.display().to_string())?;
    }
    Ok(())
}

fn process(module: &Path, output: &Path) -> Result<()> {
    let name = module.file_stem().context("the module has no name")?;
    let write =
        |extension, bytes: &[u8]| fs::write(output.join(name).with_extension(extension), bytes);

    let linked = fs::read(module)?;
    let mut bindings = Bindgen::new()
        .input_bytes(&name.to_string_lossy(), linked.clone())
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    remove_glue_support(bindings.wasm_mut());
    declare_maximum_memory(bindings.wasm_mut(), &name.to_string_lossy());
    declare_stack(bindings.wasm_mut(), smaller_stack(&name.to_string_lossy()))?;
    copies::replace_with_vectors(bindings.wasm_mut());
    walrus::passes::gc::run(bindings.wasm_mut());
    select::replace_with_masks(bindings.wasm_mut(), &linked)?;
    let mut wasm = bindings.wasm_mut().emit_wasm();
    swizzle::standardise(&mut wasm)?;

    let shipped = without_custom_sections(&wasm)?;
    write("wasm", shipped)?;
    write("named.wasm", &wasm)?;
    write("d.ts", bindings.ts().context("no declarations")?.as_bytes())?;
    Ok(())
}

/// Drops the table of JavaScript values that only the glue would use, and with it the module's one import.
fn remove_glue_support(module: &mut walrus::Module) {
    let for_glue = module.exports.iter().filter(|export| export.name.starts_with("__wbindgen"));
    for export in for_glue.map(walrus::Export::id).collect::<Vec<_>>() {
        module.exports.delete(export);
    }
}

fn declare_maximum_memory(module: &mut walrus::Module, name: &str) {
    for memory in module.memories.iter_mut() {
        memory.maximum = Some(match name {
            "key_encryption" => MAXIMUM_PAGES_FOR_SCRYPT,
            _ => MAXIMUM_PAGES,
        });
    }
}

/// The loader wipes the whole stack after each call, so a tuned field's is cut to its deepest call and a fifth more.
/// Its frames are all of fixed size, and a call that overran it would trap in the tests.
fn smaller_stack(module_name: &str) -> Option<i32> {
    let degree: u32 = module_name.strip_prefix('f')?.parse().ok()?;
    Some(if degree <= 283 { 20 << 10 } else { 34 << 10 })
}

/// Exports the size of the stack, which starts at address 0 and grows down to it.
fn declare_stack(module: &mut walrus::Module, smaller: Option<i32>) -> Result<()> {
    let pointer =
        module.globals.iter().find(|global| global.mutable).context("no stack pointer")?.id();
    let GlobalKind::Local(ConstExpr::Value(Value::I32(top))) =
        &mut module.globals.get_mut(pointer).kind
    else {
        bail!("the stack pointer has no fixed start");
    };
    *top = smaller.unwrap_or(*top);
    let bytes = ConstExpr::Value(Value::I32(*top));
    let bytes = module.globals.add_local(ValType::I32, false, false, bytes);
    module.exports.add("stack_bytes", bytes);
    Ok(())
}

/// Cuts off the custom sections. They must all come last, so that no offset moves.
fn without_custom_sections(wasm: &[u8]) -> Result<&[u8]> {
    let mut end = 0;
    let mut seen_custom = false;
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if matches!(payload, Payload::CustomSection(_)) {
            seen_custom = true;
        } else if let Some((_, range)) = payload.as_section() {
            ensure!(!seen_custom, "a custom section comes before a standard one");
            end = range.end;
        }
    }
    Ok(&wasm[..end])
}
