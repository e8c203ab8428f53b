//! Resources that are read from the assets, and can be replaced while the game runs.

use bevy::prelude::*;

use crate::{DataError, Files, GameCommand, GameCommands, Notice, Setup, SetupStage};

pub fn plugin(app: &mut App) {
    app.add_systems(Setup, retune.in_set(SetupStage::Data));
}

/// A resource that is read from the assets, and again whenever they are edited.
pub trait Tuning: Resource + Sized {
    fn load(files: &Files) -> Result<Self, DataError>;

    /// Why the running game cannot change from `self` to `edited`, if it cannot.
    fn check_replacement(&self, _edited: &Self) -> Result<(), DataError> {
        Ok(())
    }
}

/// Makes a type the [`Tuning`] that one RON file holds.
#[macro_export]
macro_rules! tuning_file {
    ($tuning:ty, $path:literal) => {
        impl $crate::Tuning for $tuning {
            fn load(files: &$crate::Files) -> Result<Self, $crate::DataError> {
                files.ron($path)
            }
        }
    };
}

pub trait TuningApp {
    fn add_tuning<T: Tuning>(&mut self) -> &mut Self;
}

impl TuningApp for App {
    fn add_tuning<T: Tuning>(&mut self) -> &mut Self {
        let mut loaders = self.world_mut().get_resource_or_init::<Loaders>();
        loaders.0.push(|world, files| {
            let tuning = T::load(files)?;
            if let Some(running) = world.get_resource::<T>() {
                running.check_replacement(&tuning)?;
            }
            Ok(Box::new(|world| world.insert_resource(tuning)))
        });
        self
    }
}

type Install = Box<dyn FnOnce(&mut World)>;

#[derive(Resource, Default)]
struct Loaders(Vec<fn(&World, &Files) -> Result<Install, DataError>>);

/// Puts `files`, and all the tuning in them, into effect. After an error nothing has changed.
pub fn load_tuning(world: &mut World, files: Files) -> Result<(), DataError> {
    let loaders = world.resource::<Loaders>().0.iter();
    let installs: Result<Vec<_>, _> = loaders.map(|load| load(world, &files)).collect();
    for install in installs? {
        install(world);
    }
    world.insert_resource(files);
    Ok(())
}

fn retune(world: &mut World) {
    for command in world.resource::<GameCommands>().to_vec() {
        let GameCommand::Retune { path, text } = command else {
            continue;
        };
        let mut files = world.resource::<Files>().clone();
        files.insert(&path, text.into_bytes());
        let notice = match load_tuning(world, files) {
            Ok(()) => format!("Reloaded {path}."),
            Err(error) => error.notice("The last good values stay in effect."),
        };
        world.write_message(Notice(notice));
    }
}
