//! A kernel's functions as a WebAssembly file: an object for the linker, or a module for other modules to import.

use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection,
    LinkingSection, MemArg, MemorySection, MemoryType, Module, SymbolTable, TypeSection, ValType,
};

/// A function whose parameters are all `i32` and that returns nothing.
pub struct Routine {
    pub name: &'static str,
    pub parameters: u32,
    pub body: Function,
}

/// The functions call nothing and name no data, so there is nothing to relocate. Their symbols
/// are hidden, and the linker drops those that nothing calls.
pub fn object(routines: &[Routine], symbols: &[String]) -> Vec<u8> {
    let (types, signatures, bodies) = sections(routines);
    let mut table = SymbolTable::new();
    for (index, symbol) in (0..).zip(symbols) {
        table.function(SymbolTable::WASM_SYM_VISIBILITY_HIDDEN, index, Some(symbol));
    }
    let mut module = Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import("env", "__linear_memory", memory(0, None)))
        .section(&signatures)
        .section(&bodies)
        .section(LinkingSection::new().symbol_table(&table));
    module.finish()
}

/// It exports the functions by their names, and a memory of so many pages, at first and at most.
pub fn module(routines: &[&Routine], [pages, most_pages]: [u64; 2]) -> Vec<u8> {
    let (types, signatures, bodies) = sections(routines.iter().copied());
    let mut exports = ExportSection::new();
    for (index, routine) in (0..).zip(routines) {
        exports.export(routine.name, ExportKind::Func, index);
    }
    let mut module = Module::new();
    module
        .section(&types)
        .section(&signatures)
        .section(MemorySection::new().memory(memory(pages, Some(most_pages))))
        .section(exports.export("memory", ExportKind::Memory, 0))
        .section(&bodies);
    module.finish()
}

/// A function that writes each list of vectors to the address in one of its parameters.
pub fn writer(name: &'static str, lists: &[&[[u8; 16]]]) -> Routine {
    let mut body = Function::new([]);
    for (parameter, vectors) in (0..).zip(lists) {
        for (offset, &vector) in (0..).step_by(16).zip(*vectors) {
            (body.instructions().local_get(parameter).v128_const(i128::from_le_bytes(vector)))
                .v128_store(MemArg { offset, align: 0, memory_index: 0 });
        }
    }
    body.instructions().end();
    Routine { name, parameters: lists.len() as u32, body }
}

fn sections<'a>(
    routines: impl IntoIterator<Item = &'a Routine>,
) -> (TypeSection, FunctionSection, CodeSection) {
    let mut all = (TypeSection::new(), FunctionSection::new(), CodeSection::new());
    for (index, Routine { parameters, body, .. }) in (0..).zip(routines) {
        all.0.ty().function(vec![ValType::I32; *parameters as usize], []);
        all.1.function(index);
        all.2.function(body);
    }
    all
}

fn memory(minimum: u64, maximum: Option<u64>) -> MemoryType {
    MemoryType { minimum, maximum, memory64: false, shared: false, page_size_log2: None }
}
