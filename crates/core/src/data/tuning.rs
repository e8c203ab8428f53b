//! Resources that are read from the assets, and can be replaced while the game runs.

use bevy::prelude::*;

use super::{error::DataError, files::Files};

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
        impl $crate::data::Tuning for $tuning {
            fn load(files: &$crate::data::Files) -> Result<Self, $crate::data::DataError> {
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
