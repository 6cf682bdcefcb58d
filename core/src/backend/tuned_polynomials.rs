/// Calls a macro with the polynomials that have code of their own: for each, the name of its kernel,
/// the name of its type, an integer that holds a group order over it, and its exponents.
macro_rules! tuned_polynomials {
    ($callback:ident) => {
        $callback! {
            f163 F163 U192 [163, 7, 6, 3, 0];
            f191 F191 U192 [191, 9, 0];
            f193 F193 U256 [193, 15, 0];
            f233 F233 U256 [233, 74, 0];
            f239 F239 U256 [239, 158, 0];
            f251 F251 U256 [251, 7, 4, 2, 0];
            f283 F283 U320 [283, 12, 7, 5, 0];
            f409 F409 U448 [409, 87, 0];
            f571 F571 U576 [571, 10, 5, 2, 0];
        }
    };
}

/// Calls a macro with the other named curves' polynomials. Each has a kernel. Outside the npm package, all share one
/// copy of the algorithms, on `RuntimeField`.
macro_rules! other_named_polynomials {
    ($callback:ident) => {
        $callback! {
            f113 F113 U128 [113, 9, 0];
            f131 F131 U192 [131, 8, 3, 2, 0];
            f163_x962 F163X962 U192 [163, 8, 2, 1, 0];
            f176 F176 U192 [176, 43, 2, 1, 0];
            f208 F208 U256 [208, 83, 2, 1, 0];
            f239_x962 F239X962 U256 [239, 36, 0];
            f272 F272 U320 [272, 56, 3, 1, 0];
            f304 F304 U320 [304, 11, 2, 1, 0];
            f359 F359 U384 [359, 68, 0];
            f368 F368 U384 [368, 85, 2, 1, 0];
            f431 F431 U448 [431, 120, 0];
        }
    };
}

/// Calls a macro with the polynomials that only DSTU 4145 has.
macro_rules! dstu_polynomials {
    ($callback:ident) => {
        $callback! {
            f167 F167 U192 [167, 6, 0];
            f173 F173 U192 [173, 10, 2, 1, 0];
            f179 F179 U192 [179, 4, 2, 1, 0];
            f233_dstu F233Dstu U256 [233, 9, 4, 1, 0];
            f257 F257 U320 [257, 12, 0];
            f307 F307 U320 [307, 8, 4, 2, 0];
            f367 F367 U384 [367, 21, 0];
            f431_dstu F431Dstu U448 [431, 5, 3, 1, 0];
        }
    };
}
