//! Wine, in a rig's home.

use anyhow::Result;

use super::Rig;

/// Rust's programs need this library, which Wine 8 lacks.
const RANDOM_NUMBERS: &str = r"
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T count) {
    return SystemFunction036(to, count);
}";

impl Rig {
    /// Sets Wine up, does some work, and ends this home's Wine.
    pub(crate) fn with_wine<T>(&mut self, work: impl FnOnce(&Rig) -> Result<T>) -> Result<T> {
        let outcome = self.prepare_wine().and_then(|()| work(self));
        // It fails if this home's Wine has already ended.
        let _ = self.run("wineserver --kill");
        outcome
    }

    fn prepare_wine(&mut self) -> Result<()> {
        self.environment.push(("WINEDEBUG", "-all".into()));
        self.environment.push(("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=".into()));
        // Wine's services would keep a pipe open for ever, so this goes to a file.
        self.run("wineboot --init > boot.log 2>&1")?;
        self.write("random.c", RANDOM_NUMBERS)?;
        let library = ".wine/drive_c/windows/system32/bcryptprimitives.dll";
        if !self.home.join(library).exists() {
            self.run(&format!("x86_64-w64-mingw32-gcc -shared random.c -o {library}"))?;
        }
        Ok(())
    }
}
