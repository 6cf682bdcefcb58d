//! Links the C interface as a shared library.

use binary_curves_c as _;
