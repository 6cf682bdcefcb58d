//! The schedules of Rodríguez-Henríquez, Saqib, Díaz-Pérez and Koç, "Cryptographic Algorithms on Reconfigurable
//! Hardware", chapter 10.

use super::schedule::Schedule;

/// Section 10.4.
pub const HESSIAN_ADDITION: Schedule = &[
    "l1 = y1*x2; l2 = x1*y2",
    "l3 = x1*z2; l4 = z1*x2",
    "l5 = z1*y2; l6 = z2*y1",
    "s1 = l1*l6; s2 = l2*l3",
    "s3 = l5*l4; t1 = l2*l5",
    "t2 = l1*l4; t3 = l6*l3; x3 = s1 + t1; y3 = s2 + t2; z3 = s3 + t3",
];

/// Section 10.4.
pub const HESSIAN_DOUBLING: Schedule = &[
    "l4 = x1*x1^2; l5 = y1*y1^2",
    "l6 = z1*z1^2; z3 = z1*(l4 + l5); l7 = l5 + l6; l8 = l6 + l4",
    "x3 = y1*l8; y3 = x1*l7",
];

/// Equation 10.13: Mdouble.
pub const LADDER_DOUBLING: Schedule = &["T = X1^2; M = c*Z1^2; Z3 = T*Z1^2; X3 = T^2 + M^2"];

/// Equation 10.14: Madd.
pub const LADDER_ADDITION: Schedule =
    &["t1 = X1*Z2; t2 = Z1*X2; Z3 = (t1 + t2)^2", "N = t1*t2; M = x*Z3; X3 = M + N"];

/// Table 10.7, with the factor a that it leaves out. Its first step has two products unless b is 1.
pub const DOUBLING: Schedule = &[
    "Z3 = X1^2*Z1^2; T1 = b*Z1^2^2",
    "X3 = X1^2^2 + T1; T2 = X3*(a*Z3 + Y1^2 + T1)",
    "Y3 = T1*Z3 + T2",
];

/// Table 10.8. T2 is saved in step 5, where the table copies it from an undefined T3 in step 7.
pub const ADDITION: Schedule = &[
    "Y3 = y2*Z1^2 + Y1",
    "X3 = x2*Z1 + X1",
    "T1 = X3*Z1",
    "X3 = X3^2*(a*Z1^2 + T1); Z3 = T1^2",
    "T2 = Y3*T1; X3 = T2 + X3 + Y3^2",
    "T1 = x2*Z3 + X3",
    "Y3 = (x2 + y2)*Z3^2",
    "Y3 = (T2 + Z3)*T1 + Y3",
];

/// Algorithm 10.12 from affine coordinates to λ-representation, where Tr(a) = 1.
pub const AFFINE_HALVING: Schedule =
    &["l = half_trace(x + a); t = y + x*l; s = trace(t); L = l + s; x = sqrt(t + (s + 1)*x)"];

/// Algorithm 10.12 within λ-representation.
pub const HALVING: Schedule =
    &["l = half_trace(x + a); t = x*(x + L + l); s = trace(t); L = l + s; x = sqrt(t + (s + 1)*x)"];

/// The last row of Table 10.9.
pub const LAMBDA_TO_AFFINE: Schedule = &["y = L*x + x^2"];
