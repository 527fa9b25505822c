use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::{
    CONSOLE_SCREEN_BUFFER_INFO, DISABLE_NEWLINE_AUTO_RETURN, ENABLE_EXTENDED_FLAGS,
    ENABLE_MOUSE_INPUT, ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_INPUT,
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, ENABLE_WINDOW_INPUT, FlushConsoleInputBuffer,
    GetConsoleMode, GetConsoleScreenBufferInfo, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW,
    SetConsoleCtrlHandler, SetConsoleMode, WINDOW_BUFFER_SIZE_EVENT,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;
use windows_sys::core::BOOL;

use super::{Signal, Size};

const RAW_INPUT: u32 = ENABLE_VIRTUAL_TERMINAL_INPUT
    | ENABLE_WINDOW_INPUT
    | ENABLE_MOUSE_INPUT
    | ENABLE_EXTENDED_FLAGS;
const RAW_OUTPUT: u32 =
    ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING | DISABLE_NEWLINE_AUTO_RETURN;
/// The longest sleep, after which we look whether the console is closing.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

static CLOSING: AtomicBool = AtomicBool::new(false);

/// The size of the console on standard output.
pub(crate) fn size() -> Size {
    let mut about = CONSOLE_SCREEN_BUFFER_INFO::default();
    // SAFETY: the pointer is to a live value, and a bad handle only makes the call fail.
    if unsafe { GetConsoleScreenBufferInfo(io::stdout().as_raw_handle(), &mut about) } == 0 {
        return Size::default();
    }
    let window = about.srWindow;
    let spans = [window.Right - window.Left, window.Bottom - window.Top];
    Size { grid: spans.map(|span| span.max(0) as u32 + 1), pixels: [0, 0] }
}

/// The console, set to speak as a terminal does.
pub(crate) struct Tty {
    input: File,
    /// The modes of input and output to go back to.
    usual: [u32; 2],
}

extern "system" fn note_closing(_event: u32) -> BOOL {
    CLOSING.store(true, Ordering::Relaxed);
    // Windows ends the process when this returns, so the main thread is given time to keep work.
    std::thread::sleep(Duration::from_secs(4));
    1
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl Tty {
    pub(crate) fn open() -> io::Result<Self> {
        let input = OpenOptions::new().read(true).write(true).open("CONIN$")?;
        let mut tty = Self { input, usual: [0; 2] };
        for (handle, mode) in tty.handles().into_iter().zip(&mut tty.usual) {
            // SAFETY: the handle is open, and the pointer is to a live value.
            checked(unsafe { GetConsoleMode(handle, mode) })?;
        }
        // SAFETY: the handler is a plain function, which touches only an atomic.
        checked(unsafe { SetConsoleCtrlHandler(Some(note_closing), 1) })?;
        // A console from before Windows 10 refuses these modes.
        let tried = tty.make_raw();
        tty.restore();
        tried.map(|()| tty)
    }

    fn handles(&self) -> [HANDLE; 2] {
        [self.input.as_raw_handle(), io::stdout().as_raw_handle()]
    }

    fn set_modes(&self, modes: [u32; 2]) -> io::Result<()> {
        // SAFETY: the handles are open.
        let set = |(handle, mode)| checked(unsafe { SetConsoleMode(handle, mode) });
        self.handles().into_iter().zip(modes).try_for_each(set)
    }

    /// Has every key come to us at once, unechoed, Ctrl+C too.
    pub(crate) fn make_raw(&mut self) -> io::Result<()> {
        self.set_modes([RAW_INPUT, RAW_OUTPUT])
    }

    /// Puts the modes back, and drops unread input.
    pub(crate) fn restore(&mut self) {
        // SAFETY: the handle is open.
        unsafe { FlushConsoleInputBuffer(self.input.as_raw_handle()) };
        let _ = self.set_modes(self.usual);
    }

    /// Writes everything: a console has no way to refuse some.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush()).map(|()| bytes.len())
    }

    /// Waits for input or the timeout. Gives the number of bytes read, and an error if the console
    /// has gone.
    pub(crate) fn wait(
        &mut self,
        timeout: Option<Duration>,
        _to_write: bool,
        bytes: &mut [u8],
        signals: &mut Vec<Signal>,
    ) -> io::Result<usize> {
        let handle = self.input.as_raw_handle();
        let timeout = timeout.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT);
        // SAFETY: the handle is open.
        let woken =
            unsafe { WaitForSingleObject(handle, timeout.as_micros().div_ceil(1000) as u32) };
        signals.extend(CLOSING.load(Ordering::Relaxed).then_some(Signal::End));
        match woken {
            WAIT_OBJECT_0 => {}
            WAIT_TIMEOUT => return Ok(0),
            _ => return Err(io::Error::last_os_error()),
        }
        let (mut records, mut count) = ([INPUT_RECORD::default(); 128], 0);
        let room = records.len().min(bytes.len() / char::MAX_LEN_UTF8) as u32;
        // SAFETY: the handle is open, and there is room for that many records.
        checked(unsafe { ReadConsoleInputW(handle, records.as_mut_ptr(), room, &mut count) })?;
        let mut units = Vec::new();
        for record in &records[..count as usize] {
            match u32::from(record.EventType) {
                WINDOW_BUFFER_SIZE_EVENT => signals.push(Signal::Resize),
                KEY_EVENT => {
                    // SAFETY: the record is of a key, and the wide call fills the wide character.
                    let (down, unit) = unsafe {
                        (record.Event.KeyEvent.bKeyDown, record.Event.KeyEvent.uChar.UnicodeChar)
                    };
                    units.extend((down != 0 && unit != 0).then_some(unit));
                }
                _ => {}
            }
        }
        let text = String::from_utf16_lossy(&units);
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Ok(text.len())
    }

    /// Windows has no job control.
    pub(crate) fn suspend(&mut self, _whole_job: bool, _signals: &mut Vec<Signal>) {}
}
