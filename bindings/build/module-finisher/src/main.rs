//! Turns the modules that cargo compiled into the ones that ship.
//!
//! For each `NAME.wasm` it writes, into the output folder:
//! - `NAME.wasm`: wasm-bindgen's output, in standard SIMD, without custom sections;
//! - `NAME.named.wasm`: the same code with its function names, for profilers;
//! - `NAME.d.ts`: wasm-bindgen's declarations of the exports.
//!
//! It also writes the kernels that these modules import, as `kernels/NAME.wasm`.
//!
//! wasm-bindgen's JavaScript is not kept: every export takes and returns numbers, and the
//! package's loader has to instantiate one module many times, in workers too.

mod copies;
mod kernels;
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
    let (output, mut shared_pages) = (Path::new(output), 0);
    for module in modules.iter().map(Path::new) {
        let pages = process(module, output).with_context(|| module.display().to_string())?;
        shared_pages = shared_pages.max(pages);
    }
    fs::create_dir_all(output.join("kernels"))?;
    for (name, mut wasm) in kernels::all([shared_pages, MAXIMUM_PAGES]) {
        swizzle::standardise(&mut wasm).context(name)?;
        fs::write(output.join(format!("kernels/{name}.wasm")), wasm)?;
    }
    Ok(())
}

/// Returns the pages that the module needs at first in a kernel's memory.
fn process(module: &Path, output: &Path) -> Result<u64> {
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
    prefer_file_buffer(bindings.wasm_mut());
    declare_maximum_memory(bindings.wasm_mut(), &name.to_string_lossy());
    let shared_pages = share_memory_with_kernel(bindings.wasm_mut());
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
    Ok(shared_pages)
}

/// Drops the table of JavaScript values that only the glue would use, and with it the module's one import.
fn remove_glue_support(module: &mut walrus::Module) {
    let for_glue = module.exports.iter().filter(|export| export.name.starts_with("__"));
    for export in for_glue.map(walrus::Export::id).collect::<Vec<_>>() {
        module.exports.delete(export);
    }
}

/// Every module links the exports of the usual buffer, also one that has a larger buffer for files.
fn prefer_file_buffer(module: &mut walrus::Module) {
    for name in ["buffer_address", "buffer_capacity"] {
        let own = format!("file_{name}");
        if let Ok(function) = module.exports.get_func(&own) {
            [name, &own].iter().for_each(|it| module.exports.remove(it).unwrap());
            module.exports.add(name, function);
        }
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

/// A module that imports a kernel's functions takes the kernel's memory too. Returns the pages that it needs there.
fn share_memory_with_kernel(module: &mut walrus::Module) -> u64 {
    let imports_kernel = module.imports.iter().any(|import| import.module == "kernel");
    let Some(memory) = module.memories.iter_mut().find(|_| imports_kernel) else { return 0 };
    memory.import = Some(module.imports.add("kernel", "memory", memory.id()));
    memory.initial
}

/// The loader wipes the whole stack after each call, so that of the busiest modules is cut to a little over its deepest call.
/// Frames are all of fixed size, and `tests/wasm/stack.test.js` holds the margin.
fn smaller_stack(module_name: &str) -> Option<i32> {
    match module_name {
        "width1" | "width2" | "width3" => Some(20 << 10),
        "width4" | "width5" | "workers" | "dstu4145" => Some(34 << 10),
        "ecdh_sect409k1" | "ecdh_sect409r1" | "ecdh_sect571k1" | "ecdh_sect571r1" => Some(34 << 10),
        name if name.starts_with("ecdh_") => Some(20 << 10),
        _ => None,
    }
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
