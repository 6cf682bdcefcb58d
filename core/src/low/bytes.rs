use super::{Kind, Words};
use core::fmt;
use core::ops::Deref;
use zeroize::ZeroizeOnDrop;

/// Enough for a DER signature on the largest curve.
const CAPACITY: usize = 160;

/// An encoded key, point, scalar or signature. It lives on the stack, and is wiped when dropped.
#[derive(Clone)]
pub struct Bytes {
    data: [u8; CAPACITY],
    length: usize,
}

impl Bytes {
    pub(crate) fn from_slice(bytes: &[u8]) -> Self {
        let mut data = [0; CAPACITY];
        data[..bytes.len()].copy_from_slice(bytes);
        Self { data, length: bytes.len() }
    }

    pub(crate) fn from_number(number: &Words<impl Kind>, width: usize) -> Self {
        let mut bytes = Self::from_slice(&[]);
        bytes.push_number(number, width);
        bytes
    }

    pub(crate) fn push_number(&mut self, number: &Words<impl Kind>, width: usize) {
        number.write_be_bytes(&mut self.data[self.length..][..width]);
        self.length += width;
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.data[..self.length]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// Shows the length alone, as the bytes may be secret.
impl fmt::Debug for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Bytes").field("length", &self.length).finish_non_exhaustive()
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        crate::secret::wipe(&mut self.data, 0);
    }
}

impl ZeroizeOnDrop for Bytes {}
