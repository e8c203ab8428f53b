//! Finds out whether there is a headset, and if not, why.

use openxr::{ApplicationInfo, Entry, ExtensionSet, FormFactor, Version, sys};

#[derive(Debug, thiserror::Error)]
pub enum NoHeadset {
    #[error("the OpenXR loader is not installed (on Debian and Ubuntu it is libopenxr-dev)")]
    Loader,
    #[error("no OpenXR runtime is running (start SteamVR, Monado or your headset's own)")]
    Runtime,
    #[error("the OpenXR runtime does not support Vulkan")]
    Vulkan,
    #[error("the OpenXR runtime sees no headset")]
    Headset,
    #[error("the OpenXR runtime failed: {0}")]
    Other(sys::Result),
}

pub struct Headset {
    pub name: String,
    /// Its name and version.
    pub runtime: String,
    pub(crate) extensions: ExtensionSet,
}

pub fn probe() -> Result<Headset, NoHeadset> {
    let entry = load()?;
    let offered = entry.enumerate_extensions().or(Err(NoHeadset::Runtime))?;
    let application = ApplicationInfo {
        application_name: "Parapet",
        api_version: Version::new(1, 0, 0),
        ..Default::default()
    };
    let instance = entry
        .create_instance(&application, &ExtensionSet::default(), &[])
        .or(Err(NoHeadset::Runtime))?;
    if !offered.khr_vulkan_enable2 {
        return Err(NoHeadset::Vulkan);
    }
    let system =
        instance.system(FormFactor::HEAD_MOUNTED_DISPLAY).map_err(|fault| match fault {
            sys::Result::ERROR_FORM_FACTOR_UNAVAILABLE => NoHeadset::Headset,
            other => NoHeadset::Other(other),
        })?;
    let runtime = instance.properties().map_err(NoHeadset::Other)?;
    Ok(Headset {
        name: instance.system_properties(system).map_err(NoHeadset::Other)?.system_name,
        runtime: format!("{} {}", runtime.runtime_name, runtime.runtime_version),
        extensions: crate::extensions::wanted_of(&offered),
    })
}

#[cfg(windows)]
fn load() -> Result<Entry, NoHeadset> {
    Ok(Entry::linked())
}

#[cfg(not(windows))]
#[expect(unsafe_code, reason = "opening a shared library cannot be checked")]
fn load() -> Result<Entry, NoHeadset> {
    // SAFETY: the system's library of that name is trusted to be an OpenXR loader.
    unsafe { Entry::load() }.or(Err(NoHeadset::Loader))
}
