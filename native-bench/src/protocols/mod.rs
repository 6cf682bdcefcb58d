//! Whole operations, as a user calls them: this library beside others, on each back end, and on two threads.

#[cfg(not(target_family = "wasm"))]
mod gls254;
#[cfg(not(target_family = "wasm"))]
mod openssl;
mod ours;
#[cfg(not(target_family = "wasm"))]
mod threads;

use crate::case::{Section, Suite};

pub const OPENSSL: &str = "openssl";
pub const CRRL: &str = "crrl";
pub const CONTROL: &str = "control";

pub const P256: &str = "P-256";
pub const ED25519: &str = "Ed25519";

pub const BATCH: &str = "batch";
pub const PARSED: &str = "parsed key";
pub const SPLIT: &str = "split";

pub const NIST_CURVES: [&str; 10] = [
    "sect163k1",
    "sect163r2",
    "sect233k1",
    "sect233r1",
    "sect283k1",
    "sect283r1",
    "sect409k1",
    "sect409r1",
    "sect571k1",
    "sect571r1",
];

static COMPARE: Section = Section {
    name: "compare",
    title: "Operations, from bytes to bytes unless the variant says otherwise",
    source: Some("Bluhm and Gueron, Table 7, Haswell (the multiplication alone)"),
};

pub fn register(suite: &mut Suite) {
    for curve in NIST_CURVES {
        ours::register_operations(suite, curve);
        #[cfg(not(target_family = "wasm"))]
        openssl::register_curve(suite, curve);
    }
    #[cfg(not(target_family = "wasm"))]
    {
        openssl::register_curve(suite, P256);
        openssl::register_x25519(suite);
        openssl::register_ed25519(suite);
        gls254::register(suite);
        threads::register(suite);
    }
    ours::register_backends(suite);
}
