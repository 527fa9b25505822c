//! Does jobs side by side, and hands their rows over as if they were done one after another.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use host::{Error, atomic};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tempfile::SpooledTempFile;

use super::row::Row;

/// A job's rows beyond so many bytes wait on disk.
const IN_MEMORY: usize = 64 << 10;
/// How many jobs a thread may be ahead of the oldest that is unfinished.
const AHEAD: usize = 4;
/// Each may hold a file open, and some systems allow only 256.
const MOST_AHEAD: usize = 200;
/// How often the oldest job's new rows are fetched.
const PAUSE: Duration = Duration::from_millis(50);

/// What there is to hear of the oldest job.
pub(super) enum News<T> {
    Row(Row),
    StillWorking,
    Done(T),
}

/// Where a job's rows wait for their turn, a line of JSON each.
#[derive(Clone)]
pub(super) struct Spool {
    file: Arc<Mutex<SpooledTempFile>>,
    /// How far this handle has read.
    read: u64,
    abandoned: Arc<AtomicBool>,
}

impl Spool {
    pub(super) fn add(&self, row: Row) -> Result<(), Error> {
        let line = stage::Json::Object(row).to_string() + "\n";
        let mut file = lock(&self.file);
        file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(line.as_bytes())).map_err(failed)
    }

    /// Whether the whole work has failed, so that the job may as well stop.
    pub(super) fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }
}

impl Read for Spool {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.read))?;
        file.read(bytes).inspect(|&length| self.read += length as u64)
    }
}

pub(super) struct Workers {
    pool: ThreadPool,
    /// Where rows wait. The system's folder for such files may be kept in memory.
    folder: PathBuf,
}

impl Workers {
    /// `None` is a thread for each core.
    pub(super) fn new(threads: Option<u16>, folder: &Path) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
        let pool = pool.stack_size(8 << 20).build();
        let pool =
            pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))?;
        Ok(Self { pool, folder: Path::new(".").join(folder) })
    }

    /// Does `job` for each number below `count`. `hear` gets the news of each in turn, and the
    /// first failure in that order ends it all.
    pub(super) fn in_order<T: Send>(
        &self,
        count: u64,
        job: impl Fn(u64, &Spool) -> Result<T, Error> + Sync,
        mut hear: impl FnMut(u64, News<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let ahead = (AHEAD * self.pool.current_num_threads()).min(MOST_AHEAD);
        let (announce, begun) = mpsc::sync_channel(ahead);
        let (numbers, abandoned) = (Mutex::new(0..count), Arc::new(AtomicBool::new(false)));
        let take_job = || {
            // The lock is held until the job is announced, which keeps them in order.
            let mut numbers = lock(&numbers);
            let number = numbers.next()?;
            let file = Arc::new(Mutex::new(tempfile::spooled_tempfile_in(IN_MEMORY, &self.folder)));
            let spool = Spool { file, read: 0, abandoned: Arc::clone(&abandoned) };
            let (finish, finished) = mpsc::channel();
            announce.send((spool.clone(), finished)).ok()?;
            Some((number, spool, finish))
        };
        self.pool.in_place_scope(|scope| {
            // A thread that finds no job left helps the others with their large ticks.
            scope.spawn_broadcast(|_, _| {
                while let Some((number, spool, finish)) = take_job() {
                    let _ = finish.send(job(number, &spool));
                }
            });
            let outcome = (0..count).zip(begun).try_for_each(|(number, (spool, finished))| {
                follow(spool, &finished, |news| hear(number, news))
            });
            abandoned.store(true, Ordering::Relaxed);
            outcome
        })
    }
}

/// Passes on a job's rows as they come, until it ends.
fn follow<T>(
    spool: Spool,
    finished: &Receiver<Result<T, Error>>,
    mut hear: impl FnMut(News<T>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut rows = BufReader::new(spool);
    loop {
        let end = finished.recv_timeout(PAUSE);
        for line in rows.by_ref().lines() {
            let row = line.and_then(|line| Ok(serde_json::from_str(&line)?));
            hear(News::Row(row.map_err(failed)?))?;
        }
        match end {
            Ok(outcome) => return hear(News::Done(outcome?)),
            Err(RecvTimeoutError::Timeout) => hear(News::StillWorking)?,
            Err(RecvTimeoutError::Disconnected) => return Err(Error::failure("a run broke off")),
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn failed(error: io::Error) -> Error {
    Error::failure(format!("cannot put rows aside: {}", atomic::cause(&error)))
}

#[test]
fn a_slow_job_holds_back_only_a_few_and_their_rows_wait_on_disk_in_order() {
    use std::sync::atomic::AtomicU64;

    let folder = tempfile::tempdir().unwrap();
    let (done, heard) = (AtomicU64::new(0), AtomicU64::new(0));
    let job = |number: u64, spool: &Spool| {
        assert!(number <= heard.load(Ordering::SeqCst) + 2 * AHEAD as u64);
        while number == 0 && done.load(Ordering::SeqCst) < 2 * AHEAD as u64 {
            std::thread::yield_now();
        }
        for at in 0..100 {
            spool.add(Row::from_iter([("x".repeat(1000), (number * 100 + at).into())]))?;
        }
        done.fetch_add(1, Ordering::SeqCst);
        Ok(lock(&spool.file).is_rolled())
    };
    let mut values = Vec::new();
    let outcome = Workers::new(Some(2), folder.path()).unwrap().in_order(30, job, |_, news| {
        match news {
            News::Row(row) => values.extend(row.values().filter_map(stage::Json::as_u64)),
            News::Done(is_on_disk) => _ = heard.fetch_add(is_on_disk.into(), Ordering::SeqCst),
            News::StillWorking => {}
        }
        Ok(())
    });
    assert_eq!((outcome, heard.into_inner()), (Ok(()), 30));
    assert!(values.into_iter().eq(0..3000));
}
