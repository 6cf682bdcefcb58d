//! Zeroes the file, line and column of every check that can panic. Nothing reads them, as a module's panic handler
//! only traps.
//!
//! Only the linker knows where a value ends and which words are addresses, so the module must be linked with
//! `--emit-relocs`. By its bytes alone, a table of small numbers can pass for a location.

use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::ops::Range;
use wasmparser::{KnownCustom, Linking, Parser, Payload, RelocationType, SymbolInfo};

/// A `Location` is four words: the address and length of a path, a line and a column. A zero follows the path.
const LOCATION_BYTES: usize = 16;

/// Moves nothing, so every offset in the module still holds.
pub fn blank(wasm: &mut [u8]) -> Result<()> {
    Layout::read(wasm)?.blank_locations(wasm);
    Ok(())
}

/// A module's data, by offsets in its file.
#[derive(Default)]
struct Layout {
    /// By the linker's index. One value may be the tail of another.
    values: HashMap<usize, Range<usize>>,
    /// For each word that holds the address of a value, that value's index.
    pointers: HashMap<usize, usize>,
}

impl Layout {
    fn read(wasm: &[u8]) -> Result<Self> {
        let (mut layout, mut data_start, mut segments) = (Self::default(), 0, Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::DataSection(section) => {
                    data_start = section.range().start;
                    for segment in section {
                        segments.push(segment.map(|it| it.range.end - it.data.len())?);
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(parts) => {
                        for part in parts {
                            let Linking::SymbolTable(symbols) = part? else { continue };
                            for (index, symbol) in symbols.into_iter().enumerate() {
                                layout.add_value(index, symbol?, &segments);
                            }
                        }
                    }
                    KnownCustom::Reloc(relocations) if section.name() == "reloc.DATA" => {
                        for entry in relocations.entries() {
                            let entry = entry?;
                            if entry.ty == RelocationType::MemoryAddrI32 && entry.addend == 0 {
                                let at = data_start + entry.offset as usize;
                                layout.pointers.insert(at, entry.index as usize);
                            }
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        ensure!(!layout.values.is_empty(), "the module has no symbols: link it with --emit-relocs");
        Ok(layout)
    }

    fn add_value(&mut self, index: usize, symbol: SymbolInfo, segments: &[usize]) {
        if let SymbolInfo::Data { symbol: Some(value), .. } = symbol {
            let start = segments[value.index as usize] + value.offset as usize;
            self.values.insert(index, start..start + value.size as usize);
        }
    }

    /// The path that this value names, if it is a location.
    fn path_of(&self, value: &Range<usize>, wasm: &[u8]) -> Option<&Range<usize>> {
        let path = self.values.get(self.pointers.get(&value.start)?)?;
        let is_location = value.len() == LOCATION_BYTES
            && wasm[path.clone()].ends_with(b".rs\0")
            && wasm[value.clone()][4..8] == (path.len() as u32 - 1).to_le_bytes();
        is_location.then_some(path)
    }

    fn blank_locations(&self, wasm: &mut [u8]) {
        let original = wasm.to_vec();
        let unread: Vec<_> = (self.values.values())
            .filter_map(|value| Some([value, self.path_of(value, &original)?]))
            .flatten()
            .collect();
        for &value in &unread {
            wasm[value.clone()].fill(0);
        }
        // The linker lets a constant that ends in a zero share the end of a path.
        for value in self.values.values().filter(|value| !unread.contains(value)) {
            wasm[value.clone()].copy_from_slice(&original[value.clone()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATH: &[u8] = b"lib.rs\0\0";
    /// Line 9, column 5 of the path at address 0.
    const LOCATION: &[u8] = &[0, 0, 0, 0, 6, 0, 0, 0, 9, 0, 0, 0, 5, 0, 0, 0];

    /// What is left of a path, its location and `rest`, which holds more values and pointers to the path.
    fn blanked(rest: &[u8], values: &[Range<usize>], pointers: &[usize]) -> Vec<u8> {
        let layout = Layout {
            values: [&[0..7, 8..24], values].concat().into_iter().enumerate().collect(),
            pointers: [&[8], pointers].concat().into_iter().map(|at| (at, 0)).collect(),
        };
        let mut data = [PATH, LOCATION, rest].concat();
        layout.blank_locations(&mut data);
        data
    }

    #[test]
    fn zeroes_locations_but_not_other_values_with_the_same_bytes() {
        // Numbers, and a longer table that starts with a pointer.
        let rest = LOCATION.repeat(3);
        assert_eq!(blanked(&rest, &[24..40, 40..72], &[40]), [&[0; 24], &rest[..]].concat());
    }

    #[test]
    fn keeps_constants_that_share_the_end_of_a_path() {
        assert_eq!(blanked(&[], &[4..7, 5..7], &[]), [&b"\0\0\0\0rs"[..], &[0; 18]].concat());
    }

    #[test]
    fn refuses_a_module_without_symbols() {
        let error = blank(&mut b"\0asm\x01\0\0\0".to_owned()).unwrap_err();
        assert!(error.to_string().contains("--emit-relocs"), "{error}");
    }
}
