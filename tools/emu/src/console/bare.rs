//! The baseline for the harness's benchmark.

use crate::{Console, Frames};

impl Console {
    /// Runs SameBoy's own frame loop, with none of the harness's bookkeeping. For the benchmark only.
    #[doc(hidden)]
    pub fn run_bare_core(&mut self, frames: Frames) {
        let core = super::or_panic(self.machine.sameboy("running the bare core"));
        (0..frames.0).for_each(|_| core.run_bare_frame());
    }
}
