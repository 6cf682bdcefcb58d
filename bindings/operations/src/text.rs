//! UTF-8, as Jest's jsdom and worklets have no `TextEncoder` or `TextDecoder`. UTF-16 is little-endian here.

use crate::call::{Call, Result};
use alloc::string::String;
use alloc::vec::Vec;

pub fn encode_utf8(call: &mut Call, utf16: &[u8]) -> Result {
    let units: Vec<u16> = utf16.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).collect();
    call.write(String::from_utf16_lossy(&units).as_bytes())
}

pub fn decode_utf8(call: &mut Call, utf8: &[u8]) -> Result {
    String::from_utf8_lossy(utf8).encode_utf16().try_for_each(|it| call.write(&it.to_le_bytes()))
}
