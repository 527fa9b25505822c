use std::collections::BTreeMap;

use sim_kit::TICKS_PER_SECOND;

use crate::outside::Outside;
use crate::{Cue, Error, Log, Run, SceneInfo, Start, Stored};

/// A year. Replaying takes time, so a slip in a recording's length must not look like a hang.
pub const MOST_TICKS: u64 = 365 * 24 * 3600 * TICKS_PER_SECOND as u64;

/// All that it takes to repeat a run.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Which scene it is of.
    pub scene: &'static SceneInfo,
    /// The revision of the rules that it was made under.
    pub rules: u32,
    /// What the run started from, with every setting stated.
    pub start: Start,
    /// The files that it read.
    pub files: Vec<NeededFile>,
    /// Whether it read them as the first release did, without the corrections made since.
    pub reads_as_first_release: bool,
    /// What it read that the run itself may have overwritten, by name.
    pub texts: BTreeMap<String, String>,
    /// What happened on the way.
    pub course: Course,
    /// A fingerprint of each event that came from an input file, so that the same file can be
    /// given again when the run goes on.
    pub scripted: Vec<u32>,
    /// The tick at which it ends.
    pub ticks: u64,
    /// The state hash at that tick.
    pub hash: u64,
}

/// A file that a run depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeededFile {
    /// Where it is.
    pub path: String,
    /// The hash of its bytes.
    pub hash: u64,
    /// The rounds that it was the picture of, if it was chosen from a folder.
    pub rounds: Vec<u32>,
}

/// What happened in a recorded run.
#[derive(Clone, Debug, PartialEq)]
pub enum Course {
    /// Keys and clicks, in order, as a version 1 file has them.
    Events(Vec<Cue>),
    /// What reached the core, and the scene's [controls](crate::Scene::controls) at the end.
    Inputs(Log, Option<Stored>),
}

impl Recording {
    /// A run up to now, if it has kept a log. Its files, texts and script are for the caller to add.
    pub fn of(run: &Run) -> Option<Self> {
        Some(Self {
            scene: run.info(),
            rules: run.info().rules,
            start: run.start().clone(),
            files: Vec::new(),
            reads_as_first_release: false,
            texts: BTreeMap::new(),
            course: Course::Inputs(run.log()?.clone(), run.scene().controls()),
            scripted: Vec::new(),
            ticks: run.tick(),
            hash: run.scene().hash(),
        })
    }

    /// Whether it was made under today's rules, so that a replay is held to its hashes.
    pub fn has_todays_rules(&self) -> bool {
        self.rules == self.scene.rules
    }

    /// Repeats the run, and stops at the first hash that differs. `stepped` is called at the start
    /// and after each step.
    pub fn replay(
        &self,
        outside: &mut dyn Outside,
        mut stepped: impl FnMut(&mut Run),
    ) -> Result<Run, Error> {
        let (mut cues, mut inputs, mut sizes, mut hashes): (&[_], &[_], &[_], &[_]) =
            match &self.course {
                Course::Events(cues) => (cues, &[], &[], &[]),
                Course::Inputs(log, _) => (&[], &log.inputs, &log.sizes, &log.hashes),
            };
        let mut run = Run::new(self.scene, self.start.clone(), true, outside)?;
        let mut agreed_at = None;
        loop {
            let tick = run.tick();
            stepped(&mut run);
            let last = (tick == self.ticks).then_some(&self.hash);
            for &hash in due(&mut hashes, tick).chain(last).filter(|_| self.has_todays_rules()) {
                check_hash(&run, hash, agreed_at)?;
                agreed_at = Some(tick);
            }
            if tick == self.ticks {
                break;
            }
            if outside.is_ending() {
                return Err(Error::failure("the replay was stopped"));
            }
            if let Course::Events(_) = self.course {
                due(&mut cues, tick).for_each(|event| run.feed(event.clone()));
                run.step(outside);
            } else {
                due(&mut sizes, tick).for_each(|&size| run.resize(size, outside));
                let step = run.step_with(due(&mut inputs, tick).last(), outside);
                step.map_err(|error| error.at(format!("the input at tick {tick}")))?;
            }
        }
        if let Course::Inputs(_, Some(controls)) = &self.course {
            run.restore(controls).map_err(|error| error.at("controls"))?;
        }
        Ok(run)
    }
}

/// Takes a tick's entries off the front of a list.
fn due<'a, T>(list: &mut &'a [(u64, T)], tick: u64) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let (now, later) = list.split_at(list.iter().take_while(|entry| entry.0 <= tick).count());
    *list = later;
    now.iter().map(|entry| &entry.1)
}

fn check_hash(run: &Run, recorded: u64, agreed_at: Option<u64>) -> Result<(), Error> {
    let (tick, reached) = (run.tick(), run.scene().hash());
    if reached == recorded {
        return Ok(());
    }
    let before =
        agreed_at.map(|tick| format!("; they last agreed at tick {tick}")).unwrap_or_default();
    Err(Error::input(format!(
        "at tick {tick} the replay reached hash {reached:016x}, but the recording has {recorded:016x}{before}"
    )))
}
