//! Choosing from a folder of pictures, with no repeats until all have been seen.
//!
//! No list of the folder is kept. It is gone through for the next few thousand in order, so memory
//! is the same for any size, and what has been added since is found.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sim_kit::StateHasher;
use stage::outside::Order;

use crate::folders::{self, files_in};

const BATCH: usize = 2048;
/// How long a first picture is looked for, when somebody is waiting.
const GLANCE: Duration = Duration::from_millis(40);
/// What cameras and photo managers keep beside photographs. A raw file would open as a TIFF, and
/// give only its thumbnail.
const COMPANIONS: &str = "aae db ini json pp3 thm xmp 3gp avi m4v mkv mov mp4 mts webm \
    arw cr2 cr3 dng nef orf pef raf rw2";

pub(crate) struct Album {
    folder: PathBuf,
    order: Order,
    /// Whether it is the top folder alone, and every file in it.
    as_first_release: bool,
    seed: u64,
    /// How often it has been gone through.
    passes: u64,
    /// What has been offered in this pass.
    offered: HashSet<PathBuf>,
    coming: VecDeque<PathBuf>,
    last_shown: Option<PathBuf>,
}

impl Album {
    pub(crate) fn new(folder: &Path, order: Order, seed: u64, as_first_release: bool) -> Self {
        let (folder, offered, coming) = (folder.into(), HashSet::new(), VecDeque::new());
        Self { folder, order, as_first_release, seed, passes: 0, offered, coming, last_shown: None }
    }

    /// Offers files in turn until one is taken. `hurries` makes do with the part of a large
    /// folder that a glance finds, so that the choice no longer depends on the seed alone.
    pub(crate) fn choose<T>(
        &mut self,
        hurries: bool,
        mut take: impl FnMut(&Path) -> Option<T>,
    ) -> Option<(PathBuf, T)> {
        let mut is_whole_pass = self.offered.is_empty();
        loop {
            if self.coming.len() < 2 {
                self.coming = self.look_ahead(hurries);
            }
            // A new pass does not begin with what the last one ended on.
            let place = self.coming.iter().position(|it| Some(it) != self.last_shown.as_ref());
            let Some(file) = self.coming.remove(place.unwrap_or(0)) else {
                self.begin_pass();
                if std::mem::replace(&mut is_whole_pass, true) {
                    return None;
                }
                continue;
            };
            self.offered.insert(file.clone());
            if let Some(taken) = take(&file) {
                self.last_shown = Some(file.clone());
                self.coming.retain(|_| !hurries);
                return Some((file, taken));
            }
        }
    }

    /// Takes a recording's choice for its own, so as to go on as the recorded run would have.
    pub(crate) fn note(&mut self, file: &Path) {
        let within = [file, &self.folder].map(|it| std::path::absolute(it).unwrap_or_default());
        let file = self.folder.join(within[0].strip_prefix(&within[1]).unwrap_or(file));
        if self.offered.contains(&file) {
            self.begin_pass();
        }
        self.coming.clear();
        self.offered.insert(file.clone());
        self.last_shown = Some(file);
    }

    fn begin_pass(&mut self) {
        self.passes += 1;
        self.offered.clear();
    }

    fn look_ahead(&self, hurries: bool) -> VecDeque<PathBuf> {
        let depth = if self.as_first_release { 1 } else { usize::MAX };
        let is_new = |file: &PathBuf| {
            (self.as_first_release || !folders::has_ending(file, COMPANIONS))
                && !self.offered.contains(file)
        };
        let in_order = |order: fn(&OsStr, &OsStr) -> Ordering| {
            files_in(&self.folder, depth, order).filter(is_new).take(BATCH).collect()
        };
        match self.order {
            Order::Bytes => in_order(OsStr::cmp),
            Order::Name => in_order(folders::by_name),
            _ => {
                let (began, seeds) = (Instant::now(), [self.seed, self.passes]);
                // A glance starts among other folders for each seed.
                let order = move |a: &OsStr, b: &OsStr| match hurries {
                    true => lot(seeds, a.as_encoded_bytes()).cmp(&lot(seeds, b.as_encoded_bytes())),
                    false => Ordering::Equal,
                };
                let mut least = BinaryHeap::new();
                for file in files_in(&self.folder, depth, order).filter(is_new) {
                    // The same wherever the folder is, and whatever parts the folders' names.
                    let within = file.strip_prefix(&self.folder).unwrap_or(&file);
                    let within = within.to_string_lossy().replace('\\', "/");
                    least.push((lot(seeds, within.as_bytes()), file));
                    if least.len() > BATCH {
                        least.pop();
                    }
                    if hurries && began.elapsed() > GLANCE && least.len() > 1 {
                        break;
                    }
                }
                least.into_sorted_vec().into_iter().map(|drawn| drawn.1).collect()
            }
        }
    }
}

/// Where a name comes in a shuffle.
fn lot(seeds: [u64; 2], name: &[u8]) -> u64 {
    let mut hasher = StateHasher::new();
    seeds.into_iter().for_each(|seed| hasher.unsigned(seed));
    hasher.bytes(name);
    hasher.finish()
}
