//! ALSA, for machines with no sound server.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::shared::Shared;
use crate::{Frame, capture::Capture, library::Library, playback::Playback};

/// The rate that ALSA is asked for.
const RATE: u32 = 48_000;
/// 20 ms.
const PERIOD_FRAMES: usize = RATE as usize / 50;
const PLAYBACK: c_int = 0;
const CAPTURE: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

pub(super) fn play(shared: &Shared<Playback>) -> Result<(), String> {
    let mut pcm = Pcm::open(PLAYBACK, Duration::from_millis(160))?;
    let mut sound = [[0.0; 2]; PERIOD_FRAMES];
    while shared.is_wanted() {
        let delay = pcm.delay();
        shared.state().fill(&mut sound, RATE, Instant::now(), delay);
        pcm.transfer(&mut sound.map(|frame| frame.map(|sample| (sample * 32768.0) as i16)))?;
    }
    Ok(())
}

pub(super) fn record(shared: &Shared<Capture>) -> Result<(), String> {
    let mut pcm = Pcm::open(CAPTURE, Duration::from_millis(80))?;
    let mut frames = [[0; 2]; PERIOD_FRAMES];
    while shared.is_wanted() {
        pcm.transfer(&mut frames)?;
        let floats = frames.iter().map(|frame| frame.map(|sample| f32::from(sample) / 32768.0));
        shared.state().deliver(floats, RATE);
    }
    Ok(())
}

type Handle = *mut c_void;
type Transfer = unsafe extern "C" fn(Handle, *mut Frame, c_ulong) -> c_long;
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, Handle);

struct Alsa {
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: Transfer,
    read: Transfer,
    delay: unsafe extern "C" fn(Handle, *mut c_long) -> c_int,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> Handle,
    _library: Library,
}

/// Never unloaded, because ALSA keeps its configuration and plug-ins in globals.
static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| {
    let library = Library::find(&["libasound.so.2"])?;
    // SAFETY: the types are those of alsa/pcm.h and alsa/error.h, and the library is kept.
    unsafe {
        Some(Alsa {
            open: library.function("snd_pcm_open")?,
            set_params: library.function("snd_pcm_set_params")?,
            write: library.function("snd_pcm_writei")?,
            read: library.function("snd_pcm_readi")?,
            delay: library.function("snd_pcm_delay")?,
            recover: library.function("snd_pcm_recover")?,
            close: library.function("snd_pcm_close")?,
            describe: library.function("snd_strerror")?,
            set_error_handler: library.function("snd_lib_error_set_local")?,
            _library: library,
        })
    }
});

/// Left alone, ALSA prints a screenful when there is no card.
extern "C" fn stay_quiet(
    _file: *const c_char,
    _line: c_int,
    _function: *const c_char,
    _error: c_int,
    _format: *const c_char,
    _arguments: Handle,
) {
}

impl Alsa {
    fn check(&self, code: c_int) -> Result<(), String> {
        match code {
            0.. => Ok(()),
            _ if std::io::Error::from_raw_os_error(-code).kind()
                == std::io::ErrorKind::NotFound =>
            {
                Err("no sound card".into())
            }
            // SAFETY: `snd_strerror` returns a terminated string for any code.
            _ => Err(unsafe { CStr::from_ptr((self.describe)(code)) }.to_string_lossy().into()),
        }
    }
}

/// The default device, open in one direction for stereo frames.
struct Pcm {
    alsa: &'static Alsa,
    handle: Handle,
    transfer: Transfer,
}

impl Pcm {
    fn open(direction: c_int, latency: Duration) -> Result<Self, String> {
        let alsa = ALSA.as_ref().ok_or("libasound is not installed")?;
        let transfer = if direction == PLAYBACK { alsa.write } else { alsa.read };
        let mut handle = std::ptr::null_mut();
        // SAFETY: the pointers are valid, and the handle is used only once it has been opened.
        unsafe {
            (alsa.set_error_handler)(stay_quiet);
            alsa.check((alsa.open)(&mut handle, c"default".as_ptr(), direction, 0))?;
            let pcm = Self { alsa, handle, transfer };
            let (access, micros) = (ACCESS_RW_INTERLEAVED, latency.as_micros() as c_uint);
            alsa.check((alsa.set_params)(handle, FORMAT_S16, access, 2, RATE, 1, micros))?;
            Ok(pcm)
        }
    }

    /// How long it will be until the next frame written is heard.
    fn delay(&mut self) -> Duration {
        let mut frames = 0;
        // SAFETY: the handle is open. On failure `frames` stays 0, which is right after an underrun.
        unsafe { (self.alsa.delay)(self.handle, &mut frames) };
        Duration::from_secs_f64(frames.max(0) as f64 / f64::from(RATE))
    }

    /// Plays or records all of `frames`, waiting for the card.
    fn transfer(&mut self, mut frames: &mut [Frame]) -> Result<(), String> {
        while !frames.is_empty() {
            let count = frames.len() as c_ulong;
            // SAFETY: the handle is open for stereo 16-bit frames, and `frames` holds `count`.
            let done = unsafe { (self.transfer)(self.handle, frames.as_mut_ptr(), count) };
            match usize::try_from(done) {
                Ok(done) => frames = &mut frames[done..],
                Err(_) => {
                    // SAFETY: the handle is open.
                    self.alsa.check(unsafe { (self.alsa.recover)(self.handle, done as _, 1) })?
                }
            }
        }
        Ok(())
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.alsa.close)(self.handle) };
    }
}
