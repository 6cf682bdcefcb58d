use crate::low::Bytes;
use alloc::boxed::Box;
use binary_curves_gost::digest::DynDigest;
use core::fmt;

/// A hash function for DSTU 4145. Each indexes tables by the message, so the time that it takes depends on that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hash {
    /// GOST 34.311-95, with the default S-box (DKE No. 1).
    #[default]
    Gost34311,
    /// DSTU 7564:2014, with 256 bits.
    Kupyna256,
    /// DSTU 7564:2014, with 384 bits.
    Kupyna384,
    /// DSTU 7564:2014, with 512 bits.
    Kupyna512,
}

impl Hash {
    /// Bytes in a digest.
    pub fn length(self) -> usize {
        match self {
            Self::Gost34311 | Self::Kupyna256 => 32,
            Self::Kupyna384 => 48,
            Self::Kupyna512 => 64,
        }
    }

    /// The digest of a whole message.
    pub fn digest(self, message: &[u8]) -> Bytes {
        let mut hasher = Hasher::new(self);
        hasher.update(message);
        hasher.finalize()
    }
}

/// Hashes a message that comes in pieces.
pub struct Hasher(Box<dyn DynDigest + Send + Sync>);

impl Hasher {
    /// Starts an empty message.
    pub fn new(hash: Hash) -> Self {
        Self(match hash {
            Hash::Gost34311 => Box::new(binary_curves_gost::Gost34311::default()),
            Hash::Kupyna256 => Box::new(kupyna::Kupyna256::default()),
            Hash::Kupyna384 => Box::new(kupyna::Kupyna384::default()),
            Hash::Kupyna512 => Box::new(kupyna::Kupyna512::default()),
        })
    }

    /// Appends to the message.
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// The digest of all the pieces.
    pub fn finalize(mut self) -> Bytes {
        let digest = &mut [0; 64][..self.0.output_size()];
        self.0
            .finalize_into_reset(digest)
            .unwrap_or_else(|_| unreachable!("it has the hash's length"));
        Bytes::from_slice(digest)
    }
}

impl fmt::Debug for Hasher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Hasher").finish_non_exhaustive()
    }
}
