//! Standard output and error.
//!
//! On Windows the program is a graphical one, so that a double click opens no console. Started from a terminal, it has
//! to join that terminal's console to be heard.

pub(crate) use system::{attach, has_stderr, is_redirected, stderr, stdout};

#[cfg(not(windows))]
mod system {
    use std::io::{self, Write};

    pub(crate) fn attach() {}

    pub(crate) fn has_stderr() -> bool {
        true
    }

    pub(crate) fn is_redirected() -> bool {
        false
    }

    pub(crate) fn stdout() -> impl Write {
        io::stdout().lock()
    }

    pub(crate) fn stderr() -> impl Write {
        io::stderr()
    }
}

#[cfg(windows)]
mod system {
    use std::{
        fs::File,
        io::{self, IsTerminal, Write},
        os::windows::io::{AsHandle, AsRawHandle},
        sync::OnceLock,
    };

    /// Joining a console can point every stream at it, even one that went to a file or a pipe. These are copies of
    /// such streams, from before.
    static REDIRECTED_STDOUT: OnceLock<File> = OnceLock::new();
    static REDIRECTED_STDERR: OnceLock<File> = OnceLock::new();

    /// Call this before anything is printed.
    pub(crate) fn attach() {
        if is_open(&io::stdout()) && is_open(&io::stderr()) {
            return;
        }
        keep_if_redirected(&io::stdout(), &REDIRECTED_STDOUT);
        keep_if_redirected(&io::stderr(), &REDIRECTED_STDERR);
        // This fails if the parent has no console, as Explorer and editors have none.
        _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    }

    /// Whether a message can reach anyone.
    pub(crate) fn has_stderr() -> bool {
        is_open(&io::stderr())
    }

    /// Whether `std::io`'s own streams may lead to the wrong place.
    pub(crate) fn is_redirected() -> bool {
        REDIRECTED_STDOUT.get().is_some() || REDIRECTED_STDERR.get().is_some()
    }

    pub(crate) fn stdout() -> Box<dyn Write> {
        match REDIRECTED_STDOUT.get() {
            Some(file) => Box::new(file),
            None => Box::new(io::stdout().lock()),
        }
    }

    pub(crate) fn stderr() -> Box<dyn Write> {
        match REDIRECTED_STDERR.get() {
            Some(file) => Box::new(file),
            None => Box::new(io::stderr()),
        }
    }

    fn is_open(stream: &impl AsRawHandle) -> bool {
        !stream.as_raw_handle().is_null()
    }

    fn keep_if_redirected(stream: &(impl AsHandle + AsRawHandle + IsTerminal), kept: &OnceLock<File>) {
        if is_open(stream)
            && !stream.is_terminal()
            && let Ok(copy) = stream.as_handle().try_clone_to_owned()
        {
            _ = kept.set(copy.into());
        }
    }
}
