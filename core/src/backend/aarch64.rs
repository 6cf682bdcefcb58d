//! PMULL, which comes with the AES extension.

use super::clmul::Instructions;
use crate::low::Block;
use core::arch::aarch64::{vmull_p64, vreinterpretq_u64_p128};

cpufeatures::new!(has_pmull, "aes");

/// Can only be had by detecting the instruction.
#[derive(Clone, Copy, Debug)]
pub struct Pmull(());

impl Pmull {
    /// `cpufeatures` asks only Linux, Android and Apple's systems. The standard library also asks Windows and
    /// the BSDs. Without it, compile for those with `-C target-feature=+aes`.
    pub fn detect() -> Option<Self> {
        #[cfg(feature = "std")]
        if std::arch::is_aarch64_feature_detected!("aes") {
            return Some(Self(()));
        }
        has_pmull::get().then_some(Self(()))
    }
}

impl Instructions for Pmull {
    type Vector = Block;
    type Pair = Self;

    #[inline(always)]
    fn pair(self) -> Self {
        self
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon,aes")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` shows that these features were detected.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn clmul(self, a: Block, a_word: usize, b: Block, b_word: usize) -> Block {
        // SAFETY: `self` shows that the instruction was detected.
        Block(unsafe { vreinterpretq_u64_p128(vmull_p64(a.words()[a_word], b.words()[b_word])) })
    }
}
