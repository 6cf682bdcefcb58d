//! Cycle counts as the papers print them.

use crate::case::DEFAULT;
use binary_curves_lab::Algorithm::{self, *};
use binary_curves_lab::Coordinates::{self, KimKim, LopezDahab};
use binary_curves_lab::Multiplier;

const RANDOM: [&str; 2] = ["sect233r1", "sect409r1"];
const KOBLITZ: [&str; 2] = ["sect233k1", "sect409k1"];

/// Bluhm and Gueron, Table 7: their patched OpenSSL on Haswell.
pub fn ecdh(curve: &str) -> Option<u32> {
    Some(match curve {
        "sect163k1" => 45_642,
        "sect163r2" => 50_127,
        "sect233k1" => 81_133,
        "sect233r1" => 91_372,
        "sect283k1" => 118_120,
        "sect283r1" => 134_571,
        "sect409k1" => 286_090,
        "sect409r1" => 325_279,
        "sect571k1" => 566_257,
        "sect571r1" => 659_528,
        _ => return None,
    })
}

/// Taverne et al., Table 7: Sandy Bridge, GCC.
pub fn field(degree: usize, operation: &str, variant: &str) -> Option<u32> {
    let row = match (operation, variant) {
        ("mul", DEFAULT) => [100, 130, 270],
        ("mul", "comb") => [210, 276, 491],
        ("sqrt", _) => [63, 127, 52],
        ("square", _) => [22, 57, 35],
        ("half-trace", "table") => [142, 156, 254],
        ("multi-square", "table") => [133, 141, 419],
        ("invert", "table") => [2_215, 3_202, 7_256],
        _ => return None,
    };
    pick([233, 251, 409], degree, row)
}

/// The same table.
pub fn recoding(curve: &str, variant: &str) -> Option<u32> {
    let row = match variant {
        "tnaf, w = 3" => [6_933, 16_353],
        "tnaf, w = 4" => [6_550, 15_722],
        "tnaf, w = 5" => [6_351, 15_221],
        "naf, w = 3" => [2_859, 9_151],
        "naf, w = 4" => [2_402, 7_793],
        "scaling, halving" => [1_454, 2_765],
        "scaling, parallel" => [951, 1_839],
        _ => return None,
    };
    pick(RANDOM, curve, row).or(pick(KOBLITZ, curve, row))
}

/// Taverne et al., Table 8.
pub fn point(curve: &str, operation: &str, variant: &str) -> Option<u32> {
    let row = match (operation, variant) {
        ("double", "lopez-dahab") => [540, 1_283],
        ("add-mixed", "kim-kim") => [953, 2_362],
        ("add-mixed", "lopez-dahab") => [959, 2_395],
        ("add", "lopez-dahab") => [1_530, 3_822],
        ("halve", _) => [391, 755],
        _ => return None,
    };
    pick(RANDOM, curve, row)
}

/// Taverne et al., Table 9: the ladder on curve2251.
pub const SHORT_LADDER: u32 = 245_000;

/// Taverne et al., Tables 9 and 10.
pub fn multiplication(curve: &str, algorithm: Algorithm, window: usize) -> Option<u32> {
    let by_window: &[[u32; 2]] = match algorithm {
        MontgomeryLadder => return (curve == "curve2251").then_some(SHORT_LADDER),
        DoubleAndAdd => &[[189_000, 771_000], [182_000, 738_000]],
        HalveAndAdd => &[[165_000, 596_000], [160_000, 557_000]],
        DoubleHalve => &[[102_000, 364_000], [102_000, 349_000]],
        Tnaf => &[[83_800, 325_900], [72_900, 277_000], [69_400, 255_600]],
        TnafRightToLeft => &[[75_000, 299_800], [69_300, 261_500], [73_000, 255_700]],
        TauTau => &[[59_500, 195_000], [53_300, 167_500], [48_200, 154_100]],
        TauInverseTau => &[[64_600, 196_300], [57_900, 168_200], [54_900, 154_000]],
        HessianMsbFirst | HessianLsbFirst => return None,
    };
    let curves = if algorithm.is_tau_adic() { KOBLITZ } else { RANDOM };
    pick(curves, curve, *by_window.get(window.checked_sub(3)?)?)
}

/// Negre and Robert, Tables 4 and 5.
pub fn fused(degree: usize, operation: &str, variant: &str) -> Option<u32> {
    let row = match (operation, variant) {
        ("ab", "comb") => [336, 795],
        ("ab", "fully reduced") => [107, 286],
        ("ab-ac", "fused") => [189, 566],
        ("ab+cd", "fused") => [182, 541],
        _ => return None,
    };
    pick([233, 409], degree, row)
}

/// Negre and Robert, Table 8.
pub fn comb_ladder(curve: &str) -> Option<u32> {
    pick(RANDOM, curve, [593_000, 2_190_000])
}

/// Negre and Robert, Table 9. Its rows are: none; both lazy reductions; those and AB, AC; those and AB + CD.
pub fn optimised(
    curve: &str,
    algorithm: Algorithm,
    system: Option<Coordinates>,
    row: usize,
) -> Option<u32> {
    let thousands = match (algorithm, system) {
        (DoubleAndAdd, Some(KimKim)) => [[246, 917], [220, 906], [219, 903], [214, 877]],
        (DoubleAndAdd, Some(LopezDahab)) => [[252, 940], [228, 959], [226, 961], [222, 903]],
        (HalveAndAdd, Some(KimKim)) => [[165, 667], [150, 723], [149, 733], [150, 696]],
        (HalveAndAdd, Some(LopezDahab)) => [[169, 719], [155, 708], [155, 720], [154, 689]],
        (DoubleHalve, Some(KimKim)) => [[131, 466], [116, 458], [117, 457], [117, 452]],
        (DoubleHalve, Some(LopezDahab)) => [[133, 478], [122, 474], [123, 476], [118, 467]],
        (MontgomeryLadder, _) => [[244, 924], [229, 886], [0, 0], [220, 883]],
        _ => return None,
    };
    pick(RANDOM, curve, *thousands.get(row)?).map(|thousands| 1000 * thousands)
}

/// Bluhm and Gueron, Tables 5 and 6. Their squarings and products use the faster reduction.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub fn reduction(degree: usize, operation: &str, multiplies: bool) -> Option<u32> {
    let row = match (operation, multiplies) {
        ("reduce", false) => [15, 12, 21, 15, 37],
        ("reduce", true) => [12, 0, 13, 0, 23],
        ("square", false) => [0, 18, 0, 28, 0],
        ("square", true) => [21, 0, 27, 0, 61],
        ("mul", false) => [0, 38, 0, 97, 0],
        ("mul", true) => [34, 0, 53, 0, 158],
        _ => return None,
    };
    pick([163, 233, 283, 409, 571], degree, row)
}

/// The same tables, for the method that each paper times.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub fn method(degree: usize, operation: &str, method: &str) -> Option<u32> {
    match (operation, method) {
        ("ab", "KaratRec") => fused(degree, operation, "fully reduced"),
        (_, "KaratRec" | "two lanes, fused" | "one lane, fused") => {
            fused(degree, operation, "fused")
        }
        ("square", "squares by pshufb") => reduction(degree, operation, degree == 283),
        (_, "shifts by factors") => reduction(degree, operation, false),
        (_, "multiply-and-add") => reduction(degree, operation, true),
        _ => None,
    }
}

/// Tillich and Großschädl, Table 1: a product in GF(2^191).
pub const MULTIPLY_STEPS: [(Multiplier, u32); 3] =
    [(Multiplier::ShiftXor, 15_344), (Multiplier::Mulgfs, 2_306), (Multiplier::Mulgfs2, 1_620)];

/// A zero stands for an empty cell.
fn pick<T: PartialEq, const N: usize>(columns: [T; N], column: T, row: [u32; N]) -> Option<u32> {
    Some(row[columns.iter().position(|name| *name == column)?]).filter(|&cycles| cycles != 0)
}
