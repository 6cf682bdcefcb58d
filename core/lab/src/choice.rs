//! What can be chosen, what each curve allows, and the defaults.

use super::Lab;
use core::ops::RangeInclusive;

pub const WINDOWS: RangeInclusive<usize> = 2..=6;

/// An enum with a list of its values. The bindings pass a value as its place in `ALL`.
macro_rules! listed {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$value_doc])* $value,)*
        }

        impl $name {
            pub const IDENTIFIERS: &[&str] = &[$(stringify!($value)),*];
            pub const ALL: [Self; Self::IDENTIFIERS.len()] = [$(Self::$value),*];
        }
    };
}

/// A listed enum with a name for each value.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident $text:literal,)* }) => {
        listed! { $(#[$doc])* $name { $($(#[$value_doc])* $value,)* } }

        impl $name {
            pub const NAMES: &[&str] = &[$($text),*];

            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

named! {
    Algorithm {
        MontgomeryLadder "montgomery-ladder",
        DoubleAndAdd "double-and-add",
        HalveAndAdd "halve-and-add",
        Tnaf "tnaf",
        TnafRightToLeft "tnaf-right-to-left",
        DoubleHalve "double-halve",
        TauInverseTau "tau-inverse-tau",
        TauTau "tau-tau",
        HessianMsbFirst "hessian-msb-first",
        HessianLsbFirst "hessian-lsb-first",
    }
}

named! {
    Coordinates {
        /// (X : Y : Z), for x = X/Z and y = Y/Z².
        LopezDahab "lopez-dahab",
        /// López-Dahab coordinates with T = Z² kept.
        KimKim "kim-kim",
    }
}

named! {
    /// How field elements are multiplied. All but the first model the 32-bit processor of Tillich and Großschädl.
    Multiplier {
        Default "default",
        Comb "comb",
        ShiftXor "shift-xor",
        Mulgfs "mulgfs",
        Mulgfs2 "mulgfs2",
    }
}

named! {
    /// How a modelled multiplier reduces and squares.
    Reduction {
        /// By shifts and a table.
        Tailored "tailored",
        /// By word products.
        Flexible "flexible",
    }
}

impl Algorithm {
    pub const fn has_halves(self) -> bool {
        matches!(self, Self::DoubleHalve | Self::TauInverseTau | Self::TauTau)
    }

    /// Whether it works from signed digits, and so takes a window and coordinates.
    pub const fn has_digits(self) -> bool {
        !matches!(self, Self::MontgomeryLadder | Self::HessianMsbFirst | Self::HessianLsbFirst)
    }

    pub const fn is_tau_adic(self) -> bool {
        matches!(self, Self::Tnaf | Self::TnafRightToLeft | Self::TauInverseTau | Self::TauTau)
    }
}

/// An option that the algorithm or the multiplier lacks has no effect.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub algorithm: Algorithm,
    pub window: Option<usize>,
    pub coordinates: Option<Coordinates>,
    /// The digit at which the second half begins.
    pub split_at: Option<usize>,
    pub multiplier: Multiplier,
    pub reduction: Option<Reduction>,
}

impl Choice {
    pub const fn new(algorithm: Algorithm) -> Self {
        let multiplier = Multiplier::Default;
        Self {
            algorithm,
            window: None,
            coordinates: None,
            split_at: None,
            multiplier,
            reduction: None,
        }
    }
}

/// A choice that a [`Lab`] has checked for its curve and completed. It is good for that curve only.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Plan {
    pub algorithm: Algorithm,
    pub window: usize,
    pub coordinates: Coordinates,
    pub split_at: usize,
    pub multiplier: Multiplier,
    pub reduction: Reduction,
}

listed! {
    /// Why a choice was refused.
    Refusal {
        NotKoblitz,
        /// 8 divides the cofactor, so traces cannot tell which half has odd order.
        NoHalving,
        /// The curve has no point of order 3, or m is even.
        NoHessianForm,
        Window,
        SplitPoint,
        NoHalves,
        /// The comb has no word product to reduce with.
        FlexibleComb,
        /// The bytes did not come from `split::prepare`.
        MalformedJob,
    }
}

impl Lab {
    pub fn supports(&self, algorithm: Algorithm) -> Result<(), Refusal> {
        use Algorithm::*;
        match algorithm {
            _ if algorithm.is_tau_adic() && self.tau_naf.is_none() => Err(Refusal::NotKoblitz),
            HalveAndAdd | DoubleHalve if !self.parameters.can_halve() => Err(Refusal::NoHalving),
            HessianMsbFirst | HessianLsbFirst if !self.evaluator.has_hessian_form() => {
                Err(Refusal::NoHessianForm)
            }
            _ => Ok(()),
        }
    }

    pub fn plan(&self, choice: &Choice) -> Result<Plan, Refusal> {
        let Choice { algorithm, multiplier, .. } = *choice;
        self.supports(algorithm)?;
        let window = choice.window.unwrap_or_else(|| self.default_window(algorithm));
        if !WINDOWS.contains(&window) {
            return Err(Refusal::Window);
        }
        let split_at = choice.split_at.unwrap_or_else(|| self.default_split(algorithm));
        if algorithm.has_halves() && !self.split_points(algorithm).contains(&split_at) {
            return Err(Refusal::SplitPoint);
        }
        let reduction = match (multiplier, choice.reduction) {
            (Multiplier::Comb, Some(Reduction::Flexible)) => return Err(Refusal::FlexibleComb),
            (Multiplier::Comb, _) => Reduction::Tailored,
            (_, reduction) => reduction.unwrap_or(Reduction::Flexible),
        };
        let coordinates = choice.coordinates.unwrap_or(Coordinates::LopezDahab);
        Ok(Plan { algorithm, window, coordinates, split_at, multiplier, reduction })
    }

    /// From 0 to the length of the longest recoding.
    pub fn split_points(&self, algorithm: Algorithm) -> RangeInclusive<usize> {
        0..=if algorithm.is_tau_adic() {
            self.parameters.polynomial.degree() + 4
        } else {
            self.order.bits + 1
        }
    }

    /// A wider window pays later where it needs more accumulators, or where both halves build its table.
    fn default_window(&self, algorithm: Algorithm) -> usize {
        let is_large = self.order.bits > 300;
        if algorithm == Algorithm::Tnaf || algorithm.is_tau_adic() && is_large { 5 } else { 4 }
    }

    /// Where the halves, timed alone, take equally long: in hundredths, without and with products in hardware.
    pub(super) fn default_split(&self, algorithm: Algorithm) -> usize {
        let shares = match algorithm {
            Algorithm::DoubleHalve if self.parameters.halving_needs_trials() => [45, 27],
            Algorithm::DoubleHalve => [50, 37],
            Algorithm::TauInverseTau => [57, 65],
            _ => [52, 52],
        };
        (self.split_points(algorithm).end() * shares[usize::from(self.has_hardware_products)])
            .div_ceil(100)
    }
}
