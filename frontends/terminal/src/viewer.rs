//! The program's loop: events in, frames out, and sleep between.

use std::io::IsTerminal;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use host::{Error, Launch, Session, program};
use raster::Frame;
use stage::Role;
use stage::{Event, Request};

use crate::capabilities::Capabilities;
use crate::cli::{Graphics, PROGRAM};
use crate::environment::Environment;
use crate::input::{Input, Keyboard, Mouse, Stroke};
use crate::medium::{Medium, Protocol};
use crate::panics;
use crate::plan::Plan;
use crate::screen::{self, Screen};
use crate::terminal::{Pointer, Terminal};
use crate::tty::{self, Signal, Tty};

const USUAL_FPS: u32 = 30;
/// How long the first frame waits for the terminal's answers. Later ones are still acted on.
const ANSWERS_WITHIN: Duration = Duration::from_millis(120);

/// Whether to go on, or how the program ends.
type Flow = ControlFlow<Result<(), Error>>;

/// Shows scenes until it is told to stop.
pub(crate) fn run(mut launch: Launch, graphics: Graphics) -> Result<(), Error> {
    let role = launch.role();
    launch.seed.get_or_insert_with(program::fresh_seed);
    let fps = launch.preferences.general().fps.unwrap_or(USUAL_FPS);

    // The scene starts on a guess at the terminal, so that a bad file is refused before any of it.
    let environment = Environment::read();
    let plan = Plan::new(graphics, environment, &Capabilities::default(), tty::size());
    let session = launch.start(plan.view(), fps, None)?;
    if !std::io::stdout().is_terminal() {
        return Err(Error::input("the output is not a terminal"));
    }
    if environment.dumb {
        return Err(Error::input("TERM is dumb: this terminal cannot move its cursor"));
    }
    let tty = Tty::open().map_err(|e| Error::failure(format!("cannot use the terminal: {e}")))?;

    let mut warnings = Vec::from_iter(launch.warning.clone());
    let wants_pixels = matches!(graphics, Graphics::Kitty | Graphics::Sixel);
    if wants_pixels && plan.is_coarse() {
        warnings.push(Error::failure(
            "blocks were used: pixels cannot pass through screen, or tmux without `set -g allow-passthrough on`",
        ));
    }
    let may_choose = graphics == Graphics::Auto && environment.depth.is_some();
    // tmux would take kitty's question for a title.
    let wants_graphics = (wants_pixels || may_choose) && !environment.multiplexed;

    panics::hold_messages();
    let now = Instant::now();
    let mut viewer = Viewer {
        terminal: Terminal::open(tty, role != Role::Saver, wants_graphics),
        screen: screen::new(&plan, fps),
        keyboard: Keyboard::default(),
        blanks_at: launch.blanks_at(now),
        next_frame: now,
        frame_is_due: false,
        has_user_input: false,
        launch,
        session,
        graphics,
        role,
        environment,
        plan,
        fps,
        warnings,
    };
    let shown = panics::catch_as_error(|| viewer.show());
    // Work is kept first, since a stalled terminal can hold up the rest.
    let finished = panics::catch_as_error(|| viewer.session.finish());
    viewer.terminal.leave(&viewer.screen.erase_sequence());
    panics::print_messages();
    viewer.warnings.extend(viewer.session.take_warnings());
    viewer.warnings.extend(finished.clone().err().filter(|_| shown.is_err()));
    viewer.warnings.iter().for_each(|warning| program::tell(PROGRAM, warning));
    shown.and(finished)
}

struct Viewer {
    launch: Launch,
    session: Session,
    terminal: Terminal,
    screen: Box<dyn Screen>,
    keyboard: Keyboard,
    graphics: Graphics,
    role: Role,
    environment: Environment,
    plan: Plan,
    fps: u32,
    next_frame: Instant,
    /// Whether a frame waits for the link to have room.
    frame_is_due: bool,
    blanks_at: Option<Instant>,
    /// Whether the user has done anything that starting afresh would lose.
    has_user_input: bool,
    warnings: Vec<Error>,
}

impl Viewer {
    fn show(&mut self) -> Result<(), Error> {
        let begins = Instant::now() + ANSWERS_WITHIN;
        loop {
            if let Break(outcome) = self.run_once(begins) {
                return outcome;
            }
        }
    }

    fn run_once(&mut self, begins: Instant) -> Flow {
        let now = Instant::now();
        let wakes = if now < begins && self.terminal.is_being_asked() {
            Some(begins)
        } else {
            self.animate(now)?;
            let still = self.is_blank(now) || self.session.is_resting();
            let rests = still && !self.frame_is_due && self.screen.is_settled();
            (!rests).then_some(self.next_frame)
        };
        self.terminal.wait(wakes.into_iter().chain(self.keyboard.next_release()).min());
        if self.terminal.is_gone() {
            return Break(Ok(()));
        }
        let now = Instant::now();
        for input in std::mem::take(&mut self.terminal.inputs) {
            self.take_input(input, now)?;
        }
        while let Some(signal) = self.terminal.signals.pop() {
            self.take_signal(signal)?;
        }
        self.keyboard.release_overdue(now);
        self.pass_on_keys()
    }

    fn is_blank(&self, now: Instant) -> bool {
        self.blanks_at.is_some_and(|at| now >= at)
    }

    fn animate(&mut self, now: Instant) -> Flow {
        let blank = self.is_blank(now);
        if now >= self.next_frame {
            let period = Duration::from_secs(1) / self.fps;
            self.next_frame = (self.next_frame + period).max(now + period / 4);
            self.frame_is_due = true;
            if !blank {
                quit_if_requested(self.session.catch_up(now))?;
                self.warnings.extend(self.session.take_warnings());
                self.terminal.set_pointer(self.pointer());
            }
        }
        let Some(room) = self.terminal.room(now).filter(|_| self.frame_is_due) else {
            return Continue(());
        };
        self.frame_is_due = false;
        let view = self.plan.view();
        if blank {
            self.screen.take(&Frame::new(view));
        } else {
            // A scene takes its new size in its next step.
            let Some(frame) = self.session.draw().filter(|frame| frame.view() == view) else {
                return Continue(());
            };
            self.screen.take(frame);
            frame.damage.clear();
        }
        self.terminal.show(self.screen.as_mut(), room);
        #[cfg(debug_assertions)]
        if self.has_user_input && std::env::var_os("IDLEWILD_TEST_PANIC").is_some() {
            self.terminal.wait(Some(now));
            panic!("a test asked for this panic");
        }
        Continue(())
    }

    fn pointer(&self) -> Pointer {
        if self.role == Role::Saver || !self.session.on_show().uses_pointer {
            Pointer::Off
        } else if self.terminal.capabilities.pixel_pointer && self.plan.real_cell.is_some() {
            Pointer::InPixels
        } else {
            Pointer::InCells
        }
    }

    fn take_input(&mut self, input: Input, now: Instant) -> Flow {
        match input {
            Input::Reply(_) if self.terminal.is_being_asked() => {}
            Input::Reply(_) => self.replan()?,
            Input::Focus(false) => self.keyboard.release_all(),
            // xterm keeps only its last few images, so a window that was covered has holes.
            Input::Focus(true) if matches!(self.plan.medium, Medium::Pixels(_)) => self.redraw(),
            Input::Focus(true) => {}
            Input::Key(_) | Input::OtherKey if self.role == Role::Saver => {
                return Break(Ok(()));
            }
            Input::OtherKey => {}
            Input::Key(stroke) => self.take_key(stroke, now)?,
            Input::Mouse(mouse) => self.take_mouse(mouse)?,
        }
        Continue(())
    }

    fn take_key(&mut self, stroke: Stroke, now: Instant) -> Flow {
        let shortcut = stroke.on_any_layout(false).control_character();
        let stroke = stroke.on_any_layout(self.session.on_show().has_keys_by_place);
        match shortcut {
            Some('c' | '\\') => return Break(Ok(())),
            Some('z') if !self.session.on_show().is_editor => return self.suspend(true),
            Some('l') => self.redraw(),
            _ => self.keyboard.take(stroke, self.terminal.capabilities.key_releases, now),
        }
        // However few the frames, a key acts at once.
        self.next_frame = self.next_frame.min(now + Duration::from_secs(1) / USUAL_FPS);
        self.pass_on_keys()
    }

    fn take_mouse(&mut self, mouse: Mouse) -> Flow {
        let [x, y] = self.plan.locate(mouse.place, self.terminal.pointer() == Pointer::InPixels);
        quit_if_requested(self.session.handle(Event::PointerMove(x, y)))?;
        let Some(down) = mouse.button else { return Continue(()) };
        self.keyboard.set_modifiers(mouse.modifiers);
        self.keyboard.events.push(if down { Event::PointerDown } else { Event::PointerUp });
        self.pass_on_keys()
    }

    fn pass_on_keys(&mut self) -> Flow {
        for event in self.keyboard.events.drain(..) {
            self.has_user_input = true;
            quit_if_requested(self.session.handle(event))?;
        }
        Continue(())
    }

    fn take_signal(&mut self, signal: Signal) -> Flow {
        match signal {
            Signal::End => return Break(Ok(())),
            Signal::Stop => return self.suspend(false),
            Signal::Continue => self.terminal.enter(),
            Signal::Resize => self.terminal.measure_cell(),
        }
        self.redraw();
        self.replan()
    }

    fn suspend(&mut self, whole_job: bool) -> Flow {
        self.keyboard.release_all();
        self.terminal.leave(&self.screen.erase_sequence());
        self.terminal.suspend(whole_job);
        // A job that is killed while it is stopped must not ask for the terminal again.
        if self.terminal.signals.contains(&Signal::End) {
            return Break(Ok(()));
        }
        self.terminal.signals.clear();
        self.take_signal(Signal::Continue)
    }

    fn redraw(&mut self) {
        self.screen.forget();
        self.frame_is_due = true;
    }

    /// Follows a change in the terminal's size, or in what we know of it.
    fn replan(&mut self) -> Flow {
        let mut plan =
            Plan::new(self.graphics, self.environment, &self.terminal.capabilities, tty::size());
        if plan.is_coarse() != self.plan.is_coarse() && self.has_user_input {
            // Going between cells and pixels takes a fresh start, and it is too late for that.
            self.graphics = match self.plan.medium {
                Medium::Pixels(Protocol::Kitty) => Graphics::Kitty,
                Medium::Pixels(Protocol::Sixel { .. }) => Graphics::Sixel,
                Medium::Cells(_) => Graphics::Blocks,
            };
            plan = Plan::new(
                self.graphics,
                self.environment,
                &self.terminal.capabilities,
                tty::size(),
            );
        }
        if let Medium::Pixels(Protocol::Sixel { .. }) = plan.medium {
            self.terminal.ask_for_sixel_colours();
        }
        if plan == self.plan {
            return Continue(());
        }
        let view = plan.view();
        let has_begun = self.session.on_show().tick > 0;
        if view != self.plan.view()
            && (plan.is_coarse() != self.plan.is_coarse() || !has_begun && !self.has_user_input)
        {
            match self.session.finish().and_then(|()| self.launch.start(view, self.fps, None)) {
                Ok(session) => self.session = session,
                Err(error) => return Break(Err(error)),
            }
        }
        self.terminal.queue_text(&self.screen.erase_sequence());
        self.screen = screen::new(&plan, self.fps);
        self.plan = plan;
        self.frame_is_due = true;
        quit_if_requested(self.session.handle(Event::Resize(view.width, view.height)))
    }
}

/// Of a player's requests only one is ours to meet: full screen is the terminal's affair.
fn quit_if_requested(request: Option<Request>) -> Flow {
    if request == Some(Request::Quit) { Break(Ok(())) } else { Continue(()) }
}
