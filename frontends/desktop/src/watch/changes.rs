//! Hearing that a file of settings has changed.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use host::Error;

use super::event::{Event, Events};

/// Lets an editor finish saving, and keeps a busy folder from waking us often.
const SETTLING: Duration = Duration::from_millis(250);
/// How often to look, on a system that cannot tell us.
const LOOK: Duration = Duration::from_secs(5);

/// Sends an event whenever one of these files is made, changed or removed.
pub(super) fn listen(files: Vec<PathBuf>, events: &Events) -> Result<(), Error> {
    let files: Vec<_> = files.iter().flat_map(std::path::absolute).collect();
    let stamps = |files: &[PathBuf]| files.iter().map(|file| stamp(file)).collect::<Vec<_>>();
    let mut seen = stamps(&files);
    events.feed(move |events| {
        let mut folders = Folders::new();
        loop {
            let is_told = folders.as_ref().and_then(|folders| folders.follow(&files)).is_some();
            let now = stamps(&files);
            if now != seen {
                seen = now;
                events.send(Event::Settings);
            }
            let has_heard = is_told && folders.as_mut().and_then(Folders::wait).is_some();
            std::thread::sleep(if has_heard { SETTLING } else { LOOK });
        }
    })
}

fn stamp(file: &Path) -> Option<(u64, u64, i64, i64)> {
    let it = file.metadata().ok()?;
    Some((it.ino(), it.size(), it.ctime(), it.ctime_nsec()))
}

/// Folders are followed and not files, since saving usually replaces the file.
#[cfg(target_os = "linux")]
struct Folders(std::fs::File);

#[cfg(target_os = "linux")]
impl Folders {
    fn new() -> Option<Self> {
        use rustix::fs::inotify::{CreateFlags, init};
        Some(Self(init(CreateFlags::CLOEXEC).ok()?.into()))
    }

    /// Follows the nearest folder that exists, above each file and above what it is a link to.
    fn follow(&self, files: &[PathBuf]) -> Option<()> {
        use rustix::fs::inotify::{WatchFlags as On, add_watch};
        let changes = On::CLOSE_WRITE | On::CREATE | On::DELETE | On::MOVE | On::MOVE_SELF;
        let targets = files.iter().flat_map(|file| file.canonicalize());
        files.iter().cloned().chain(targets).try_for_each(|file| {
            let folder = file.ancestors().skip(1).find(|folder| folder.is_dir())?;
            add_watch(&self.0, folder, changes).ok().map(drop)
        })
    }

    fn wait(&mut self) -> Option<()> {
        std::io::Read::read(&mut self.0, &mut [0; 4096]).ok().map(drop)
    }
}

#[cfg(not(target_os = "linux"))]
enum Folders {}

#[cfg(not(target_os = "linux"))]
impl Folders {
    fn new() -> Option<Self> {
        None
    }

    fn follow(&self, _: &[PathBuf]) -> Option<()> {
        match *self {}
    }

    fn wait(&mut self) -> Option<()> {
        match *self {}
    }
}

#[test]
fn a_file_is_followed_from_before_its_folder_exists_until_it_is_removed() {
    let (home, (sender, heard)) = (tempfile::tempdir().unwrap(), std::sync::mpsc::channel());
    let file = home.path().join("config/idlewild/settings.ron");
    listen(vec![file.clone()], &Events(sender)).unwrap();
    // The limit only keeps a failure from hanging.
    let next = || heard.recv_timeout(Duration::from_secs(120));
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    for text in ["()", "(idle_after: 2)"] {
        host::atomic::write(&file, text.as_bytes()).unwrap();
        assert_eq!(next(), Ok(Event::Settings));
    }
    std::fs::remove_file(&file).unwrap();
    assert_eq!(next(), Ok(Event::Settings));
}
