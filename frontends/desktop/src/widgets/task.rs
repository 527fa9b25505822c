//! Slow work on a thread, so that the window goes on drawing.

use std::thread::JoinHandle;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// At most one job. Starting another abandons the result of the first.
pub(crate) struct Task<T>(Option<JoinHandle<T>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.0 = Some(std::thread::spawn(job));
    }

    pub(crate) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once. Until there is one, it asks for another frame to look in.
    pub(crate) fn poll(&mut self, context: &egui::Context) -> Option<T> {
        if !self.0.as_ref()?.is_finished() {
            context.request_repaint_after(LOOK_EVERY);
            return None;
        }
        context.request_repaint();
        Some(self.0.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
