use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use rustix::event::{FdSetElement, FdSetIter, fd_set_insert, fd_set_num_elements, select};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::termios::{self, OptionalActions, QueueSelector, Termios};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::{Signal, Size};

/// The size of the terminal on standard output.
pub(crate) fn size() -> Size {
    termios::tcgetwinsize(io::stdout()).map_or(Size::default(), |size| Size {
        grid: [size.ws_col.into(), size.ws_row.into()],
        pixels: [size.ws_xpixel.into(), size.ws_ypixel.into()],
    })
}

/// The terminal on standard output, for reading as well.
pub(crate) struct Tty {
    device: OwnedFd,
    /// The line settings to go back to, while ours are in force.
    usual: Option<Termios>,
    signals: SignalDelivery<UnixStream, SignalOnly>,
    /// The descriptors to read and to write, kept so that waiting allocates nothing.
    sets: [Vec<FdSetElement>; 2],
}

impl Tty {
    pub(crate) fn open() -> io::Result<Self> {
        // Opened anew, since making standard output non-blocking would do the same to the shell's.
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let device = termios::ttyname(io::stdout(), Vec::new())
            .and_then(|name| rustix::fs::open(name, flags, Mode::empty()))
            // After `su`, the device belongs to someone else.
            .or_else(|_| rustix::fs::open("/dev/tty", flags, Mode::empty()))
            .or_else(|_| io::stdout().as_fd().try_clone_to_owned())?;
        let (reader, writer) = UnixStream::pair()?;
        let caught = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGTSTP, SIGCONT];
        let signals = SignalDelivery::with_pipe(reader, writer, SignalOnly, caught)?;
        Ok(Self { device, usual: None, signals, sets: Default::default() })
    }

    /// Has every key come to us at once, unechoed: Ctrl+C, Ctrl+Z and Ctrl+S too.
    pub(crate) fn make_raw(&mut self) -> io::Result<()> {
        if self.usual.is_none() {
            // This stops a background job until its turn, so that the settings read are not those
            // of the shell's line editor.
            let _ = termios::tcflush(&self.device, QueueSelector::IFlush);
            self.usual = Some(termios::tcgetattr(&self.device)?);
        }
        let mut raw = termios::tcgetattr(&self.device)?;
        raw.make_raw();
        Ok(termios::tcsetattr(&self.device, OptionalActions::Now, &raw)?)
    }

    /// Puts the line settings back, and drops unread input.
    pub(crate) fn restore(&mut self) {
        if let Some(usual) = self.usual.take() {
            let _ = termios::tcflush(&self.device, QueueSelector::IFlush);
            let _ = termios::tcsetattr(&self.device, OptionalActions::Now, &usual);
        }
    }

    /// Writes as much as can be written without waiting.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match rustix::io::write(&self.device, bytes) {
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            written => Ok(written?),
        }
    }

    /// Waits for input, a signal, the timeout, or room to write if that is wanted. Gives the
    /// number of bytes read, and an error if the terminal has gone.
    pub(crate) fn wait(
        &mut self,
        timeout: Option<Duration>,
        to_write: bool,
        bytes: &mut [u8],
        signals: &mut Vec<Signal>,
    ) -> io::Result<usize> {
        let (device, pipe) = (self.device.as_raw_fd(), self.signals.get_read().as_raw_fd());
        let bound = device.max(pipe) + 1;
        for set in &mut self.sets {
            set.clear();
            set.resize(fd_set_num_elements(2, bound), FdSetElement::default());
        }
        let [readable, writable] = &mut self.sets;
        fd_set_insert(readable, device);
        fd_set_insert(readable, pipe);
        if to_write {
            fd_set_insert(writable, device);
        }
        let timeout = timeout.and_then(|timeout| timeout.try_into().ok());
        // SAFETY: both descriptors are open, as `self` owns them. macOS cannot `poll` a terminal.
        match unsafe { select(bound, Some(readable), Some(writable), None, timeout.as_ref()) } {
            Err(Errno::INTR) => return Ok(0),
            ready => ready?,
        };
        let [has_input, has_signal] =
            [device, pipe].map(|wanted| FdSetIter::new(readable).any(|ready| ready == wanted));
        if has_signal {
            self.collect(signals);
        }
        match has_input.then(|| rustix::io::read(&self.device, bytes)) {
            None | Some(Err(Errno::AGAIN | Errno::INTR)) => Ok(0),
            Some(Ok(0)) => Err(io::ErrorKind::UnexpectedEof.into()),
            Some(read) => Ok(read?),
        }
    }

    fn collect(&mut self, signals: &mut Vec<Signal>) {
        signals.extend(self.signals.pending().map(|number| match number {
            SIGWINCH => Signal::Resize,
            SIGTSTP => Signal::Stop,
            SIGCONT => Signal::Continue,
            _ => Signal::End,
        }));
        // They are taken from the back, and an end goes before all else.
        signals.sort_by_key(|&signal| signal == Signal::End);
    }

    /// Stops as Ctrl+Z would have. With no shell to bring us back, the system does not stop us.
    pub(crate) fn suspend(&mut self, whole_job: bool, signals: &mut Vec<Signal>) {
        // SAFETY: all zeros is a valid `sigaction` that asks for the default action, and the
        // handler that is put back is the one that was taken out.
        unsafe {
            let (default, mut ours) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigaction(SIGTSTP, &default, &mut ours);
            libc::kill(if whole_job { 0 } else { libc::getpid() }, SIGTSTP);
            libc::sigaction(SIGTSTP, &ours, std::ptr::null_mut());
        }
        self.collect(signals);
    }
}
