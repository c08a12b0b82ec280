//! Surviving a library's panics without showing them to the user.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// `None` if the job panicked. Catching a panic does not keep the process's hook from printing it, so the hook is
/// wrapped, once. Any other panic reaches it as before.
pub(super) fn catch_quietly<T>(job: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                report(panic);
            }
        }));
    });
    IS_CATCHING.set(true);
    let result = panic::catch_unwind(job);
    IS_CATCHING.set(false);
    result.ok()
}
