//! Key files of any algorithm, with no curve arithmetic: a file in, a list of entries out.
//!
//! `text` finds a file's DER, `structure` tells its elements apart, and `encryption` opens those that are sealed.
//! `entry` lists their keys and certificates, `choice` picks from that list, and `key` takes a key to pieces.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod ber;
pub mod certificate;
pub mod choice;
#[cfg(feature = "encryption")]
pub mod encryption;
pub mod entry;
mod error;
pub mod key;
pub mod secret;
mod structure;
mod text;
pub mod write;

pub use der::asn1::{ObjectIdentifier as Oid, UintRef};
pub use error::{Error, Result};
