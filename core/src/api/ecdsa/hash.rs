use super::nonce::{KeyedHash, with_key};
use crate::low::Bytes;
use sha2::Digest;

macro_rules! hashes {
    ($($name:ident $digest:ty: $title:literal,)*) => {
        /// A hash function for signatures.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Hash {
            $(#[doc = $title] $name,)*
        }

        #[derive(Clone)]
        enum State {
            $($name($digest),)*
        }

        impl Hash {
            /// Bytes in a digest.
            pub fn length(self) -> usize {
                match self {
                    $(Self::$name => <$digest>::output_size(),)*
                }
            }

            /// Lends out this hash's HMAC, with an empty key.
            pub(super) fn with_hmac<T>(self, work: &mut dyn FnMut(&mut dyn KeyedHash) -> T) -> T {
                match self {
                    $(Self::$name => work(&mut with_key::<$digest>(&[])),)*
                }
            }
        }

        impl Hasher {
            /// Starts a message.
            pub fn new(hash: Hash) -> Self {
                Self(match hash {
                    $(Hash::$name => State::$name(Digest::new()),)*
                })
            }

            /// Adds the next piece.
            pub fn update(&mut self, bytes: &[u8]) {
                match &mut self.0 {
                    $(State::$name(state) => state.update(bytes),)*
                }
            }

            /// The digest, for `sign_prehashed` or `verify_prehashed`.
            pub fn finalize(self) -> Bytes {
                match self.0 {
                    $(State::$name(state) => Bytes::from_slice(&state.finalize()),)*
                }
            }
        }
    };
}

hashes! {
    Sha1 sha1::Sha1: "SHA-1",
    Sha224 sha2::Sha224: "SHA-224",
    Sha256 sha2::Sha256: "SHA-256",
    Sha384 sha2::Sha384: "SHA-384",
    Sha512 sha2::Sha512: "SHA-512",
}

impl Hash {
    /// Hashes a whole message.
    pub fn digest(self, message: &[u8]) -> Bytes {
        let mut hasher = Hasher::new(self);
        hasher.update(message);
        hasher.finalize()
    }
}

/// Hashes a message that comes in pieces.
#[derive(Clone)]
pub struct Hasher(State);
