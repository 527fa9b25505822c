//! The functions that `site/lib/engine.js` calls.

// Only to name the exports. The script writes through addresses that it is given, between calls.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::calls::{Engine, Numbers};

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    /// The text of the next call, and the bytes that go with it.
    static INBOX: RefCell<[Vec<u8>; 2]> = RefCell::default();
    /// The last reply or panic, ended by a zero.
    static SAID: RefCell<String> = RefCell::new("\0".into());
    static NUMBERS: Cell<Numbers> = Cell::default();
}

fn say(text: String) {
    SAID.set(text + "\0");
}

/// So that the last reply is not taken for the cause of a trap.
fn unsay() {
    SAID.with_borrow_mut(|text| text.replace_range(.., "\0"));
}

fn numbers(work: impl FnOnce(&mut Engine) -> Numbers) -> *const Numbers {
    unsay();
    NUMBERS.set(ENGINE.with_borrow_mut(work));
    NUMBERS.with(Cell::as_ptr)
}

/// Lets real time pass, in so many ticks at most.
#[unsafe(no_mangle)]
extern "C" fn pass(milliseconds: f64, most: u32) -> *const Numbers {
    let elapsed = Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default();
    numbers(|engine| engine.advance(|showing, browser| showing.pass(elapsed, most.into(), browser)))
}

#[unsafe(no_mangle)]
extern "C" fn step(ticks: f64) -> *const Numbers {
    numbers(|engine| engine.advance(|showing, browser| showing.step(ticks as u64, browser)))
}

#[unsafe(no_mangle)]
extern "C" fn draw(whole: bool) -> *const Numbers {
    numbers(|engine| engine.draw(whole))
}

/// Makes room for a call's text or else its bytes. Returns where, or null if memory has run out.
#[unsafe(no_mangle)]
extern "C" fn reserve(is_text: bool, length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|[text, bytes]| {
        let room = if is_text { text } else { bytes };
        room.clear();
        if room.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        room.resize(length, 0);
        room.as_mut_ptr()
    })
}

/// Has the cause of a panic kept for [`said`]. The script sees only a trap.
#[unsafe(no_mangle)]
extern "C" fn prepare() {
    std::panic::set_hook(Box::new(|panic| say(panic.to_string())));
}

/// Carries out the call that was written.
#[unsafe(no_mangle)]
extern "C" fn call() {
    unsay();
    let [text, bytes] = INBOX.take();
    say(ENGINE.with_borrow_mut(|engine| engine.call(&text, bytes)).to_string());
}

/// Where the reply is.
#[unsafe(no_mangle)]
extern "C" fn said() -> *const u8 {
    SAID.with_borrow(|text| text.as_ptr())
}
