//! What is kept between calls. Each thread has its own, as each has its own WebAssembly instances.

use binary_curves::Curve;
use binary_curves::internals::backend::Backend;
use binary_curves_operations::{Call, Curves, OnCurve, Result};
use std::cell::RefCell;

/// Names a slower back end than the processor's best, for checks and benchmarks.
const BACKEND_VARIABLE: &str = "BINARY_CURVES_BACKEND";

pub struct Thread {
    backend: Backend,
    curves: Curves,
}

thread_local! {
    static THREAD: RefCell<Thread> = RefCell::new(Thread::new());
}

impl Thread {
    fn new() -> Self {
        let backend = chosen_backend().unwrap_or(Backend::fastest());
        Self { backend, curves: Curves::empty() }
    }

    pub fn forget() {
        THREAD.set(Self::new());
    }

    /// Runs an operation whose first field is a curve's parameters.
    pub fn on_curve(
        call: &mut Call,
        operation: &dyn Fn(&mut Call, &mut OnCurve) -> Result,
    ) -> Result {
        THREAD.with_borrow_mut(|thread| {
            let on_backend = |parameters| Curve::on_backend(parameters, thread.backend);
            let mut curve = thread.curves.find(call, on_backend)?;
            operation(call, &mut curve)
        })
    }
}

pub fn chosen_backend() -> std::result::Result<Backend, String> {
    let Some(name) = std::env::var_os(BACKEND_VARIABLE).filter(|name| !name.is_empty()) else {
        return Ok(Backend::fastest());
    };
    Backend::available().find(|backend| backend.name() == name).ok_or_else(|| {
        let names: Vec<_> = Backend::available().map(Backend::name).collect();
        format!("{BACKEND_VARIABLE} is {name:?}, but this processor runs {}", names.join(", "))
    })
}
