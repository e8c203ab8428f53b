//! On Windows the game opens no console of its own. It uses the one that it was started from.

#![expect(unsafe_code, reason = "the standard library has neither call")]

use std::{io, os::windows::io::AsRawHandle, ptr};

use windows_sys::Win32::{
    System::Console::{ATTACH_PARENT_PROCESS, AttachConsole},
    UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
};

/// Streams that are redirected stay so.
pub fn attach() {
    // SAFETY: it takes no pointer, and fails harmlessly if the parent has no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Shows it in a window, if standard error leads nowhere.
pub fn show_if_unseen(text: &str) {
    if io::stderr().as_raw_handle().is_null() {
        let [text, title] =
            [text, "Parapet"].map(|it| it.encode_utf16().chain([0]).collect::<Vec<_>>());
        // SAFETY: both strings end in a zero, and outlive the call.
        unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}
