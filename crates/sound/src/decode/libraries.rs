//! MED and other rare modules, through libxmp or libopenmpt: each reads files that the other cannot.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_void};
use std::ptr::null_mut;

use super::source::{BLOCK_FRAMES, MODULE_RATE, Manner, Source};
use crate::Frame;
use crate::library::Library;

const XMP_NAMES: &[&str] = if cfg!(windows) {
    &["libxmp.dll"]
} else if cfg!(target_os = "macos") {
    &["libxmp.4.dylib", "/opt/homebrew/lib/libxmp.4.dylib", "/usr/local/lib/libxmp.4.dylib"]
} else {
    &["libxmp.so.4"]
};
const OPENMPT_NAMES: &[&str] = if cfg!(windows) {
    &["libopenmpt.dll"]
} else if cfg!(target_os = "macos") {
    &[
        "libopenmpt.0.dylib",
        "/opt/homebrew/lib/libopenmpt.0.dylib",
        "/usr/local/lib/libopenmpt.0.dylib",
    ]
} else {
    &["libopenmpt.so.0"]
};

pub(super) fn open(bytes: &[u8], manner: Manner) -> Result<Box<dyn Source>, String> {
    open_with(bytes, manner != Manner::InTurn, XMP_NAMES, OPENMPT_NAMES)
}

fn open_with(
    bytes: &[u8],
    loops: bool,
    xmp: &[&str],
    openmpt: &[&str],
) -> Result<Box<dyn Source>, String> {
    let xmp = Library::find(xmp);
    let has_xmp = xmp.is_some();
    if let Some(player) = xmp.and_then(|library| Xmp::open(library, bytes, loops)) {
        return Ok(Box::new(player));
    }
    let openmpt = Library::find(openmpt);
    let has_openmpt = openmpt.is_some();
    if let Some(player) = openmpt.and_then(|library| OpenMpt::open(library, bytes, loops)) {
        return Ok(Box::new(player));
    }
    let (xmp, openmpt) = (how_to_get("libxmp", "libxmp4"), how_to_get("libopenmpt", "libopenmpt0"));
    Err(match (has_xmp, has_openmpt) {
        (false, false) => format!("it needs libxmp ({xmp})"),
        (false, true) => format!("libopenmpt cannot read it, but libxmp may ({xmp})"),
        (true, false) => format!("libxmp cannot read it, but libopenmpt may ({openmpt})"),
        (true, true) => "neither libxmp nor libopenmpt can read it".into(),
    })
}

fn how_to_get(library: &str, debian_package: &str) -> String {
    if cfg!(windows) {
        format!("put {library}.dll beside the program")
    } else if cfg!(target_os = "macos") {
        format!("brew install {library}")
    } else {
        format!("install the package {debian_package} or {library}")
    }
}

type Handle = *mut c_void;

struct Xmp {
    context: Handle,
    /// How often it is played; 0 is for ever.
    times: c_int,
    play: unsafe extern "C" fn(Handle, *mut Frame, c_int, c_int) -> c_int,
    restart: unsafe extern "C" fn(Handle),
    /// Stops the player, releases the module and frees the context.
    free: unsafe extern "C" fn(Handle),
    _library: Library,
}

// SAFETY: a libxmp context may be used from any thread, one at a time.
unsafe impl Send for Xmp {}

impl Xmp {
    fn open(library: Library, bytes: &[u8], loops: bool) -> Option<Self> {
        // SAFETY: the types are those of xmp.h, the player keeps the library loaded, and libxmp
        // copies what it needs from `bytes`.
        unsafe {
            let create: unsafe extern "C" fn() -> Handle =
                library.function("xmp_create_context")?;
            let load: unsafe extern "C" fn(Handle, *const u8, c_long) -> c_int =
                library.function("xmp_load_module_from_memory")?;
            let start: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int =
                library.function("xmp_start_player")?;
            let player = Self {
                times: c_int::from(!loops),
                play: library.function("xmp_play_buffer")?,
                restart: library.function("xmp_restart_module")?,
                free: library.function("xmp_free_context")?,
                context: Some(create()).filter(|context| !context.is_null())?,
                _library: library,
            };
            let started = load(player.context, bytes.as_ptr(), bytes.len() as c_long) == 0
                && start(player.context, MODULE_RATE as c_int, 0) == 0;
            started.then_some(player)
        }
    }
}

impl Source for Xmp {
    fn rate(&self) -> u32 {
        MODULE_RATE
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String> {
        let mut block = [[0; 2]; BLOCK_FRAMES];
        let bytes = size_of_val(&block) as c_int;
        // SAFETY: the player is started, and `block` holds `bytes` bytes.
        if unsafe { (self.play)(self.context, block.as_mut_ptr(), bytes, self.times) } == 0 {
            frames.extend(block);
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<(), String> {
        // SAFETY: the player is started.
        unsafe { (self.restart)(self.context) };
        Ok(())
    }
}

impl Drop for Xmp {
    fn drop(&mut self) {
        // SAFETY: the context is live, and is not used again.
        unsafe { (self.free)(self.context) }
    }
}

struct OpenMpt {
    module: Handle,
    play: unsafe extern "C" fn(Handle, i32, usize, *mut Frame) -> usize,
    seek: unsafe extern "C" fn(Handle, f64) -> f64,
    destroy: unsafe extern "C" fn(Handle),
    _library: Library,
}

// SAFETY: a libopenmpt module may be used from any thread, one at a time.
unsafe impl Send for OpenMpt {}

impl OpenMpt {
    fn open(library: Library, bytes: &[u8], loops: bool) -> Option<Self> {
        type Log = unsafe extern "C" fn(*const c_char, Handle);
        #[rustfmt::skip]
        type Create = unsafe extern "C" fn(
            *const u8, usize, Log, Handle, Handle, Handle, Handle, Handle, Handle,
        ) -> Handle;
        // SAFETY: the types are those of libopenmpt.h, where the last six arguments are optional
        // pointers. The player keeps the library loaded, and libopenmpt copies `bytes`.
        unsafe {
            let create: Create = library.function("openmpt_module_create_from_memory2")?;
            let quiet: Log = library.function("openmpt_log_func_silent")?;
            let repeat: unsafe extern "C" fn(Handle, i32) -> c_int =
                library.function("openmpt_module_set_repeat_count")?;
            let play = library.function("openmpt_module_read_interleaved_stereo")?;
            let seek = library.function("openmpt_module_set_position_seconds")?;
            let destroy = library.function("openmpt_module_destroy")?;
            let no = null_mut();
            let module = create(bytes.as_ptr(), bytes.len(), quiet, no, no, no, no, no, no);
            (!module.is_null()).then(|| {
                repeat(module, if loops { -1 } else { 0 });
                Self { module, play, seek, destroy, _library: library }
            })
        }
    }
}

impl Source for OpenMpt {
    fn rate(&self) -> u32 {
        MODULE_RATE
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String> {
        let mut block = [[0; 2]; BLOCK_FRAMES];
        let rate = MODULE_RATE as i32;
        // SAFETY: the module is live, and `block` holds `BLOCK_FRAMES` stereo frames.
        let played = unsafe { (self.play)(self.module, rate, BLOCK_FRAMES, block.as_mut_ptr()) };
        frames.extend(block.iter().take(played));
        Ok(())
    }

    fn rewind(&mut self) -> Result<(), String> {
        // SAFETY: the module is live.
        unsafe { (self.seek)(self.module, 0.0) };
        Ok(())
    }
}

impl Drop for OpenMpt {
    fn drop(&mut self) {
        // SAFETY: the module is live, and is not used again.
        unsafe { (self.destroy)(self.module) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn without_a_library_the_refusal_says_what_to_install() {
        let reason = super::open_with(b"MMD0", true, &[], &[]).err().unwrap();
        assert!(reason.starts_with("it needs libxmp ("), "{reason}");
    }
}
