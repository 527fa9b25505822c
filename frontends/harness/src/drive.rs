//! Takes a run from its start to its last tick.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use formats::{inputs, size};
use host::progress::Progress;
use host::{Error, FileKind, Machine, Outputs, RecordingFile, SceneOptions};
use host::{files, paths, pictures, program};
use raster::{Frame, View};
use stage::outside::Outside;
use stage::{Cue, Edition, Preferences, Run, SCENES, SceneInfo, Start};

use crate::cli::{PROGRAM, RunOptions, USUAL_SIZE};
use crate::report::Reporter;
use crate::stop::Stop;

/// The `run` command.
pub(crate) fn run(options: &RunOptions) -> Result<(), Stop> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut driver = Driver::start(options, options.draw || options.png.is_some())?;
    for _ in 0..driver.ticks_left() {
        driver.step(&mut out)?;
    }
    driver.finish(&mut out)
}

pub(crate) struct Driver<'a> {
    options: &'a RunOptions,
    run: Run,
    machine: Machine,
    reporter: Reporter,
    /// With every output claimed but a film.
    pub(crate) outputs: Outputs,
    cues: VecDeque<Cue>,
    /// The fingerprints of the cues that have been fed, in any replay too.
    scripted: Vec<u32>,
    /// The ticks at which it takes over, after any replay, and at which it stops.
    span: [u64; 2],
    paints: bool,
    frame: Frame,
    stepping: Duration,
    drawing: Duration,
}

impl<'a> Driver<'a> {
    /// Starts the scene or replays the recording. `paints` says whether any picture is wanted.
    pub(crate) fn start(options: &'a RunOptions, paints: bool) -> Result<Self, Error> {
        program::use_threads(options.threads.map(usize::from))?;
        let cues = options.input.as_ref().map(|path| {
            inputs::parse(&files::read_document(&paths::argument(path), inputs::LIMIT)?)
        });
        let mut cues = VecDeque::from(cues.transpose()?.unwrap_or_default());
        let mut machine = Machine::unattended();
        let mut reporter = Reporter::new(options.brief);
        let mut stepped = |run: &mut Run| {
            reporter.note_events(run);
            if paints {
                run.advance();
            }
        };
        let mut scripted = Vec::new();
        let started = match &options.scene.load {
            Some(path) => load(&paths::argument(path), options, &mut cues).and_then(|file| {
                scripted.clone_from(&file.recording.scripted);
                let mut progress = Progress::new("replaying", file.recording.ticks);
                file.replay(&mut machine, |run| {
                    stepped(run);
                    progress.show(run.tick());
                })
            }),
            None => begin(options, &mut machine).map(|mut run| {
                stepped(&mut run);
                run
            }),
        };
        pass_on_warnings(&mut machine);
        let run = started?;
        let outputs = claim_outputs(options, &run, &machine)?;
        let span = [run.tick(), run.tick().saturating_add(options.ticks)];
        let (frame, stepping, drawing) =
            (Frame::new(View::full(1, 1)), Duration::ZERO, Duration::ZERO);
        Ok(Self {
            options,
            run,
            machine,
            reporter,
            outputs,
            cues,
            scripted,
            span,
            paints,
            frame,
            stepping,
            drawing,
        })
    }

    pub(crate) fn ticks_left(&self) -> u64 {
        self.span[1] - self.run.tick()
    }

    pub(crate) fn view(&self) -> View {
        self.run.view()
    }

    /// Reports on this tick if the trace asks for it, and runs the next.
    pub(crate) fn step(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let tick = self.run.tick();
        if self
            .options
            .trace
            .is_some_and(|every| tick == self.span[0] || tick.is_multiple_of(every))
        {
            self.reporter.report(&self.run, &[], out)?;
        }
        while let Some(cue) = self.cues.pop_front_if(|cue| cue.0 == tick) {
            self.scripted.push(inputs::fingerprint(&cue));
            self.run.feed(cue.1);
        }
        timed(&mut self.stepping, || self.run.step(&mut self.machine));
        self.reporter.note_events(&self.run);
        if self.paints {
            timed(&mut self.drawing, || self.run.advance());
        }
        if self.options.draw {
            self.draw().damage.clear();
        }
        pass_on_warnings(&mut self.machine);
        Ok(())
    }

    pub(crate) fn draw(&mut self) -> &mut Frame {
        timed(&mut self.drawing, || self.run.draw(&mut self.frame));
        &mut self.frame
    }

    /// Writes the files asked for, and the last report.
    pub(crate) fn finish(mut self, out: &mut dyn Write) -> Result<(), Stop> {
        if let Some(path) = destination(&self.options.obj) {
            self.run.scene().write_model(&path.to_string_lossy(), &mut self.machine)?;
        }
        if let Some(path) = destination(&self.options.png) {
            pictures::write_png(&path, &self.draw().image)?;
        }
        if let Some(path) = destination(&self.options.scene.save) {
            RecordingFile::write(&path, &self.run, &self.machine, self.scripted)?;
        }
        self.run.finish(&mut self.machine)?;
        pass_on_warnings(&mut self.machine);
        let times = [
            ("step_seconds", self.stepping.as_secs_f64()),
            ("draw_seconds", self.drawing.as_secs_f64()),
        ];
        Ok(self.reporter.report(&self.run, if self.options.time { &times } else { &[] }, out)?)
    }
}

fn destination(typed: &Option<PathBuf>) -> Option<PathBuf> {
    typed.as_deref().map(paths::argument)
}

fn claim_outputs(options: &RunOptions, run: &Run, machine: &Machine) -> Result<Outputs, Error> {
    let mut outputs = Outputs::new(&options.scene);
    outputs.protect(destination(&options.input));
    outputs.protect(machine.files_read());
    outputs.protect_values(run.info(), &run.start().values);
    for (path, kind) in [
        (&options.png, FileKind::Png),
        (&options.obj, FileKind::Model),
        (&options.scene.save, FileKind::Recording),
    ] {
        destination(path).map_or(Ok(()), |path| outputs.claim(&path, kind))?;
    }
    Ok(outputs)
}

fn timed(total: &mut Duration, work: impl FnOnce()) {
    let began = Instant::now();
    work();
    *total += began.elapsed();
}

pub(crate) fn pass_on_warnings(machine: &mut Machine) {
    for warning in machine.take_warnings() {
        program::tell(PROGRAM, format_args!("warning: {warning}"));
    }
}

/// The one scene that is named, with all that was chosen for it.
pub(crate) fn choose(
    options: &SceneOptions,
    machine: &mut Machine,
) -> Result<(&'static SceneInfo, Preferences), Error> {
    let mut preferences = options.read_config()?;
    options.apply(&mut preferences)?;
    preferences.doubts.drain(..).for_each(|doubt| machine.warn(doubt));
    let scene = preferences.only_scene().ok_or_else(|| {
        let names: Vec<_> = SCENES.iter().map(|scene| scene.name).collect();
        Error::input(format!("name one scene to run: {}", names.join(", ")))
    })?;
    Ok((scene, preferences))
}

fn begin(options: &RunOptions, machine: &mut Machine) -> Result<Run, Error> {
    let (scene, preferences) = choose(&options.scene, machine)?;
    let start = Start {
        seed: options.scene.seed.unwrap_or(0),
        view: size::view(options.size.unwrap_or(USUAL_SIZE), options.coarse),
        values: preferences.values_in_edition(scene, Edition::Standard),
    };
    Run::new(scene, start, options.scene.save.is_some(), machine)
}

/// Reads a recording, and drops the cues that it already holds.
fn load(
    path: &Path,
    options: &RunOptions,
    cues: &mut VecDeque<Cue>,
) -> Result<RecordingFile, Error> {
    let mut file = RecordingFile::read(path)?;
    file.fit_to(&options.scene, options.scene.read_config()?)?;
    let recording = &file.recording;
    let view @ View { width, height, .. } = recording.start.view;
    if options.size.is_some_and(|size| size != [width, height]) {
        let cause = format!("it was recorded at {width}x{height}; a Resize input can change that");
        return Err(Error::input(cause).at(path.display()));
    }
    if options.coarse && !view.is_coarse() {
        let cause = "it was recorded without --coarse, which cannot be changed";
        return Err(Error::input(cause).at(path.display()));
    }
    let mut recorded = recording.scripted.iter();
    while let Some(cue) = cues.pop_front_if(|cue| cue.0 < recording.ticks) {
        if !recorded.any(|&other| other == inputs::fingerprint(&cue)) {
            return Err(Error::input(format!(
                "--input has an event at tick {}, but {} runs to tick {}; ticks count from the very start",
                cue.0,
                path.display(),
                recording.ticks
            )));
        }
    }
    Ok(file)
}
