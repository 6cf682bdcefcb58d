/// Calls a macro with the polynomials that have code of their own: for each, the name of its module,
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
