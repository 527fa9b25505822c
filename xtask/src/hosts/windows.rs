//! Windows, as Wine has it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::check::{Check, PICTURE_COLOUR, is_being_eaten, wait_for_screen};
use crate::cross::{self, WINDOWS};
use crate::rig::{self, DESKTOP, Rig, wait_for};
use crate::shell::{Checked, target};

pub(super) const CHECKS: &[Check] =
    &[("idlewild.scr installs, runs, previews and uninstalls", scr)];

const PROFILE: &str = ".wine/drive_c/users/*/AppData";

/// Does what Windows' own dialog does: lends a window, closes it, and waits for the preview to end.
const PREVIEW_HOST: &str = r#"
#include <stdio.h>
#include <windows.h>
int main(void) {
    HWND window = CreateWindowA("STATIC", "", WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN,
                                0, 0, 304, 224, 0, 0, 0, 0);
    char line[64];
    sprintf(line, "idlewild.scr /p %llu", (unsigned long long)window);
    STARTUPINFOA how = {sizeof how};
    PROCESS_INFORMATION saver;
    if (!CreateProcessA("idlewild.scr", line, 0, 0, 0, 0, 0, 0, &how, &saver)) return 1;
    for (int shown = 0; shown < 50; Sleep(20)) {
        for (MSG message; PeekMessageA(&message, 0, 0, 0, PM_REMOVE);) DispatchMessageA(&message);
        HWND child = GetWindow(window, GW_CHILD);
        RECT area;
        shown += IsWindowVisible(child) && GetClientRect(child, &area) && area.right == 304;
    }
    DestroyWindow(window);
    DWORD status = 1;
    WaitForSingleObject(saver.hProcess, 30000);
    GetExitCodeProcess(saver.hProcess, &status);
    return status != 0;
}"#;

pub(super) fn build(toolchain: Option<&Path>) -> Result<PathBuf> {
    cross::cargo("build --package idlewild", WINDOWS, toolchain)?.run()?;
    Ok(target().join(WINDOWS).join("debug/idlewild.exe"))
}

fn scr(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server([640, 400])?;
    rig.write("host.c", PREVIEW_HOST)?;
    rig.run("x86_64-w64-mingw32-gcc host.c -o host.exe")?;
    rig.with_wine(try_scr)
}

fn try_scr(rig: &Rig) -> Result<String> {
    let wine = |line: &str| {
        rig.start(&format!("wine {line} > said.txt"))?.ends()?;
        rig.run("cat said.txt")
    };
    let chosen = || wine(r"reg query 'HKCU\Control Panel\Desktop'").map(|it| it.to_lowercase());
    wine(r"reg add 'HKCU\Control Panel\Desktop' /v SCRNSAVE.EXE /d former.scr /f")?;
    for printed in ["Made idlewild your", "already"] {
        ensure!(wine("idlewild.exe install")?.contains(printed), "install did not say {printed:?}");
    }
    ensure!(chosen()?.contains(r"\idlewild.scr"), "the registry does not name us");
    rig.run(&format!("cp {PROFILE}/Local/idlewild/idlewild.scr ."))?;
    rig.run(&format!("cp -r .config/idlewild {PROFILE}/Roaming"))?;
    rig.run(&format!("cp food.bmp {PROFILE}"))?;

    let sees = |name: &str, test: &dyn Fn(&rig::Screenshot) -> bool| {
        wait_for_screen(&format!("windows-{name}"), || rig.x_screen(), test)
    };
    for touch in ["mousemove_relative 30 0", "key a"] {
        let mut saver = rig.start("wine idlewild.scr /S")?;
        sees("saver", &|shot| is_being_eaten(shot, PICTURE_COLOUR) && shot.share(DESKTOP) == 0.0)?;
        rig.run("xdotool mousemove_relative 2 2 sleep 0.1 mousemove_relative -- -2 -2")?;
        saver.goes_on()?;
        rig.run(&format!("xdotool {touch}"))?;
        saver.ends()?;
        sees("gone", &|shot| shot.share(DESKTOP) == 1.0)?;
    }

    // Wine does not show what is drawn in another process's window, so there is no screenshot.
    rig.start("wine host.exe")?.ends()?;

    let mut dialog = rig.start("wine idlewild.scr /c:0")?;
    sees("settings", &|shot| (0.02..0.5).contains(&shot.share(PICTURE_COLOUR)))?;
    let window = rig.x_window("idlewild - settings")?;
    rig.run(&format!("xdotool windowfocus {window} sleep 1 key Escape"))?;
    dialog.ends()?;

    for printed in ["former.scr", "nothing was changed"] {
        ensure!(
            wine("idlewild.exe uninstall")?.contains(printed),
            "uninstall did not say {printed:?}"
        );
    }
    wait_for("the former saver", || Ok(chosen()?.contains("former.scr").then(String::new)))
}
