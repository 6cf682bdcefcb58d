//! The add-on, loaded as a plain shared library, and the memory that its calls use.

use nix::libc;
use serde_json::{Value, from_value};
use std::ffi::CStr;

/// `binary_curves_serve` of bindings/native.
type Serve = unsafe extern "C" fn(*mut u8, usize, u32, u32, *const u32) -> i32;

pub struct Call {
    pub operation: u32,
    pub input: Vec<u8>,
    pub options: Vec<u32>,
    /// What it returned when it was recorded.
    pub result: i32,
}

impl Call {
    pub fn list(json: &Value) -> Vec<Self> {
        let read = |call: &Value| Self {
            operation: from_value(call["operation"].clone()).unwrap(),
            input: from_value(call["input"].clone()).unwrap(),
            options: from_value(call["options"].clone()).unwrap(),
            result: from_value(call["result"].clone()).unwrap(),
        };
        json.as_array().unwrap().iter().map(read).collect()
    }
}

pub struct Library {
    pub serve: Serve,
    pub buffer: Vec<u8>,
    pub options: Vec<u32>,
    /// Traced calls run on this, so that they start with none of this program's leftovers.
    pub stack: Vec<u8>,
}

impl Library {
    pub fn open(path: &str) -> Self {
        // SAFETY: the library is the add-on or the tests' control, and it is never unloaded.
        let serve = unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(path).unwrap()));
            *library.get::<Serve>("binary_curves_serve").unwrap()
        };
        Self { serve, buffer: vec![0; 16 << 10], options: vec![0; 16], stack: vec![0; 256 << 10] }
    }

    /// In this process and at full speed.
    pub fn call(&mut self, call: &Call) {
        let Self { serve, buffer, options, .. } = self;
        buffer[..call.input.len()].copy_from_slice(&call.input);
        options[..call.options.len()].copy_from_slice(&call.options);
        let length = call.input.len() as u32;
        // SAFETY: the buffer comes with its length, and there are more options than are read.
        let result = unsafe {
            serve(buffer.as_mut_ptr(), buffer.len(), call.operation, length, options.as_ptr())
        };
        assert_eq!(result, call.result, "a call ended otherwise than when it was recorded");
        buffer.fill(0);
    }
}

/// The file that holds this code, and its offset there, for addr2line.
pub fn locate(address: u64) -> (String, u64) {
    // SAFETY: `dladdr` only fills the structure, and on success its name is a C string.
    unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        assert_ne!(libc::dladdr(address as *const _, &mut found), 0);
        (CStr::from_ptr(found.dli_fname).to_string_lossy().into(), address - found.dli_fbase as u64)
    }
}
