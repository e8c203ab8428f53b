//! Where each of a user's files belongs. None for a user who has no home folder.

use std::path::PathBuf;

use directories::ProjectDirs;

fn of_user() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "parapet")
}

pub fn settings() -> Option<PathBuf> {
    Some(of_user()?.config_dir().join("settings.ron"))
}

pub fn recent_games() -> Option<PathBuf> {
    Some(of_user()?.config_dir().join("co-op.ron"))
}

pub fn progress() -> Option<PathBuf> {
    Some(of_user()?.data_dir().join("progress.ron"))
}

pub fn clips() -> Option<PathBuf> {
    Some(of_user()?.data_dir().join("clips"))
}

pub fn log() -> Option<PathBuf> {
    Some(of_user()?.data_dir().join("parapet.log"))
}
