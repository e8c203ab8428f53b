//! Runs a copy of this program on a GPU, or where there is none, on the null driver.

use std::{env, process::Command};

use bevy::{prelude::*, tasks::block_on};
use wgpu::{Backends, DeviceType, Instance, InstanceDescriptor};

pub struct Driver {
    pub has_gpu: bool,
}

impl Driver {
    /// It says which it is, and installs the null driver if that is needed.
    pub fn find() -> Result<Self> {
        let instance = Instance::new(InstanceDescriptor::new_without_display_handle());
        let adapters = block_on(instance.enumerate_adapters(Backends::PRIMARY));
        let has_gpu = adapters.iter().any(|it| it.get_info().device_type != DeviceType::Cpu);
        if !has_gpu {
            println!(
                "  There is no GPU, so this is on the null driver, and the GPU's side is unmeasured."
            );
            if !Self::null_gpu().status()?.success() {
                return Err("the null driver could not be installed".into());
            }
        }
        Ok(Self { has_gpu })
    }

    pub fn copy_of_this_program(&self) -> Result<Command> {
        if self.has_gpu {
            return Ok(Command::new(this_program()?));
        }
        let mut command = Self::null_gpu();
        command.arg(this_program()?);
        Ok(command)
    }

    fn null_gpu() -> Command {
        Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/null-gpu"))
    }
}

/// Not `current_exe`, which is the loader when one has been run by hand.
fn this_program() -> Result<std::ffi::OsString> {
    Ok(env::args_os().next().ok_or("this program has no name")?)
}
