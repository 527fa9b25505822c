//! A value that is worked on by another thread, so that its owner need not wait for ever.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::Error;

type Job<T> = Box<dyn FnOnce(&mut Option<T>) + Send>;
type Panic = Box<dyn Any + Send>;

/// The value goes to the thread with each job, and comes back when that is done.
pub(crate) struct Worker<T> {
    value: Option<T>,
    is_busy: bool,
    jobs: Sender<(Option<T>, Job<T>)>,
    done: Receiver<(Option<T>, Option<Panic>)>,
}

impl<T: Send + 'static> Worker<T> {
    /// Starts making the value. Jobs may share work out among `threads`; 0 is one for each core.
    pub(crate) fn start(
        threads: usize,
        make: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
        let pool =
            pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))?;
        let ((jobs, to_do), (finished, done)) = (mpsc::channel(), mpsc::channel());
        // As a member of the pool, it hands out work without allocating or sleeping. The pool
        // lasts until this returns.
        pool.spawn(move || {
            for (mut value, job) in to_do {
                let job: Job<T> = job;
                let panic = catch_unwind(AssertUnwindSafe(|| job(&mut value))).err();
                let _ = finished.send((value, panic));
            }
        });
        let mut worker = Self { value: None, is_busy: false, jobs, done };
        worker.send(Box::new(|value| *value = Some(make())));
        Ok(worker)
    }

    /// Sets a job going. The last one must be done.
    pub(crate) fn run(&mut self, job: impl FnOnce(&mut T) + Send + 'static) {
        self.send(Box::new(|value| _ = value.as_mut().map(job)));
    }

    fn send(&mut self, job: Job<T>) {
        self.is_busy = self.jobs.send((self.value.take(), job)).is_ok();
    }

    /// The value, if its job is done within this time. A panic in the job goes on from here.
    pub(crate) fn wait(&mut self, patience: Duration) -> Option<&mut T> {
        if self.is_busy {
            let (value, panic) = self.done.recv_timeout(patience).ok()?;
            (self.value, self.is_busy) = (value, false);
            if let Some(panic) = panic.filter(|_| !std::thread::panicking()) {
                resume_unwind(panic);
            }
        }
        self.value.as_mut()
    }
}
