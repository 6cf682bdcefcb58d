//! Operators on points and scalars, and the standard traits of keys and secrets.
//!
//! `+` takes a reference on its left. If it took a value too, `p.add(&q)` would mean `Add::add` wherever that
//! trait is in scope, and no longer the method that returns a `Result`.

use super::{Point, PublicKey, Scalar, SharedSecret};
use crate::curve::PointFormat;
use crate::error::Error;
use crate::secret::{reveal, wiping_small_stack};
use core::hash::{Hash, Hasher};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use crypto_bigint::CtEq;

/// The wipe takes the copy that unwrapping makes.
fn on_one_curve<T>(operation: impl FnOnce() -> Result<T, Error>) -> T {
    wiping_small_stack(|| operation().unwrap_or_else(|error| panic!("{error}")))
}

/// An operator and its assignment, for a value or a reference on the right, and for each type listed on the left.
macro_rules! operator {
    ($output:ident: $operator:ident $method:ident, $assignment:ident $assign:ident, $right:ident,
     [$($left:ty),*], $checked:expr) => {
        $(
            /// Panics if the operands are on different curves.
            impl<'c> $operator<&$right<'c>> for $left {
                type Output = $output<'c>;

                fn $method(self, right: &$right<'c>) -> $output<'c> {
                    let checked: fn(&$output<'c>, &$right<'c>) -> Result<$output<'c>, Error> = $checked;
                    on_one_curve(|| checked(&self, right))
                }
            }

            /// Panics if the operands are on different curves.
            impl<'c> $operator<$right<'c>> for $left {
                type Output = $output<'c>;

                fn $method(self, right: $right<'c>) -> $output<'c> {
                    $operator::$method(self, &right)
                }
            }
        )*

        /// Panics if the operands are on different curves.
        impl<'c> $assignment<&$right<'c>> for $output<'c> {
            fn $assign(&mut self, right: &$right<'c>) {
                wiping_small_stack(|| *self = $operator::$method(&*self, right));
            }
        }

        /// Panics if the operands are on different curves.
        impl<'c> $assignment<$right<'c>> for $output<'c> {
            fn $assign(&mut self, right: $right<'c>) {
                self.$assign(&right);
            }
        }
    };
}

operator!(Point: Add add, AddAssign add_assign, Point, [&Point<'c>], Point::add);
operator!(Point: Sub sub, SubAssign sub_assign, Point, [&Point<'c>, Point<'c>], Point::subtract);
operator!(Point: Mul mul, MulAssign mul_assign, Scalar, [&Point<'c>, Point<'c>], Point::multiply);
operator!(Scalar: Add add, AddAssign add_assign, Scalar, [&Scalar<'c>], Scalar::add);
operator!(Scalar: Sub sub, SubAssign sub_assign, Scalar, [&Scalar<'c>, Scalar<'c>], |a, b| a.add(&-b));
operator!(Scalar: Mul mul, MulAssign mul_assign, Scalar, [&Scalar<'c>, Scalar<'c>], Scalar::multiply);

macro_rules! negation {
    ($($operand:ty => $output:ident),*) => {$(
        impl<'c> Neg for $operand {
            type Output = $output<'c>;

            fn neg(self) -> $output<'c> {
                self.negate()
            }
        }
    )*};
}

negation!(Point<'c> => Point, &Point<'c> => Point, Scalar<'c> => Scalar, &Scalar<'c> => Scalar);

/// Takes constant time.
impl PartialEq for Scalar<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.curve == other.curve
            && wiping_small_stack(|| reveal(self.value.0[..].ct_eq(&other.value.0[..])))
    }
}

impl Eq for Scalar<'_> {}

/// Takes constant time.
impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        wiping_small_stack(|| reveal(self.as_bytes().ct_eq(other.as_bytes())))
    }
}

impl Eq for SharedSecret {}

impl AsRef<[u8]> for SharedSecret {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Hash for PublicKey<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bytes(PointFormat::Uncompressed).hash(state);
    }
}
