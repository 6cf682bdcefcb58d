//! The calling convention.
//!
//! JavaScript writes a list of fields into a buffer, each as four little-endian bytes of length and then
//! its bytes. It calls an operation with their total length and any numeric options. The operation writes
//! its output right after the input, and the host returns the output's length, or −1 − the number of its
//! failure. Then the buffer and the stack are wiped.

/// Room for a batch or a piece of a message, and its output. Untouched pages cost nothing.
pub const BUFFER_BYTES: usize = (1024 + 64) << 10;
/// Room for two key files of 2 MiB, and as much output.
pub const FILE_BUFFER_BYTES: usize = (8192 + 64) << 10;

/// Why a call failed, as a number that `failures.rs` explains.
/// Core's errors keep their numbers, which are below 255. A module numbers its own from 256.
#[derive(Clone, Copy)]
pub struct Failure(pub u16);

impl Failure {
    /// The fields or options are not what the export takes. The TypeScript layer never sends such a call.
    pub const MALFORMED_CALL: Self = Self(255);

    /// One of a module's own failures, by its place among them.
    pub const fn of_module(index: u16) -> Self {
        Self(256 + index)
    }
}

impl<E: Into<binary_curves::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into() as u16)
    }
}

pub type Result<T = ()> = core::result::Result<T, Failure>;

/// One call's unread input and its output so far.
pub struct Call<'a> {
    input: &'a [u8],
    output: &'a mut [u8],
    written: usize,
}

impl<'a> Call<'a> {
    /// The next field of the input, as a slice or as an array of the length that it must have.
    pub fn field<T: TryFrom<&'a [u8]>>(&mut self) -> Result<T> {
        self.next_field()?.try_into().or(Err(Failure::MALFORMED_CALL))
    }

    #[inline(never)]
    fn next_field(&mut self) -> Result<&'a [u8]> {
        let (length, rest) = self.input.split_first_chunk().ok_or(Failure::MALFORMED_CALL)?;
        let (field, rest) = rest
            .split_at_checked(u32::from_le_bytes(*length) as usize)
            .ok_or(Failure::MALFORMED_CALL)?;
        self.input = rest;
        Ok(field)
    }

    pub fn has_field(&self) -> bool {
        !self.input.is_empty()
    }

    /// Appends to the output.
    #[inline(never)]
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        let room = self.output.get_mut(self.written..).and_then(|rest| rest.get_mut(..bytes.len()));
        room.ok_or(Failure::MALFORMED_CALL)?.copy_from_slice(bytes);
        self.written += bytes.len();
        Ok(())
    }

    /// Appends a field to the output, for JavaScript's `splitFields`.
    pub fn write_field(&mut self, bytes: &[u8]) -> Result {
        self.write(&(bytes.len() as u32).to_le_bytes())?;
        self.write(bytes)
    }

    pub fn write_fields(&mut self, fields: &[&[u8]]) -> Result {
        fields.iter().try_for_each(|field| self.write_field(field))
    }
}

/// Runs an operation over the buffer, and returns what its export is to return.
#[inline(always)]
pub fn serve(
    buffer: &mut [u8],
    input_length: usize,
    operation: impl FnOnce(&mut Call) -> Result,
) -> i32 {
    let failed = |failure: Failure| -1 - i32::from(failure.0);
    let Some((input, output)) = buffer.split_at_mut_checked(input_length) else {
        return failed(Failure::MALFORMED_CALL);
    };
    let mut call = Call { input, output, written: 0 };
    match operation(&mut call) {
        Ok(()) => call.written as i32,
        Err(failure) => {
            // JavaScript does not learn how much was written.
            call.output[..call.written].fill(0);
            failed(failure)
        }
    }
}
