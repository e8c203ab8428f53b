//! Reads the built-in assets, and a mod's.

use std::{
    fs,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use parapet_core::data::{DataError, Files};

const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_FOLDER: u64 = 1 << 30;

macro_rules! folders {
    ($($name:literal => $path:tt),*) => {
        static FOLDERS: &[(&str, Dir)] = &[$(($name, include_dir!($path))),*];
    };
}

folders! {
    "bindings" => "$CARGO_MANIFEST_DIR/../../assets/bindings",
    "guards" => "$CARGO_MANIFEST_DIR/../../assets/guards",
    "guns" => "$CARGO_MANIFEST_DIR/../../assets/guns",
    "kit" => "$CARGO_MANIFEST_DIR/../../assets/kit",
    "levels" => "$CARGO_MANIFEST_DIR/../../assets/levels",
    "look" => "$CARGO_MANIFEST_DIR/../../assets/look",
    "mechanisms" => "$CARGO_MANIFEST_DIR/../../assets/mechanisms",
    "models" => "$CARGO_MANIFEST_DIR/../../assets/models",
    "shaders" => "$CARGO_MANIFEST_DIR/../../assets/shaders",
    "sounds" => "$CARGO_MANIFEST_DIR/../../assets/sounds",
    "things" => "$CARGO_MANIFEST_DIR/../../assets/things",
    "tuning" => "$CARGO_MANIFEST_DIR/../../assets/tuning"
}

pub fn built_in() -> Files {
    let mut files = Files::default();
    for (folder, contents) in FOLDERS {
        for file in contents.files() {
            files.insert(format!("{folder}/{}", file.path().display()), file.contents());
        }
    }
    files.into_built_in()
}

pub fn load(overrides: Option<&Path>) -> Result<Files, DataError> {
    let mut files = built_in();
    lay_over(&mut files, overrides)?;
    Ok(files)
}

pub fn lay_over(files: &mut Files, overrides: Option<&Path>) -> Result<(), DataError> {
    let found = overrides.map(list).transpose()?.unwrap_or_default();
    if let Some(folder) = overrides.filter(|_| found.is_empty()) {
        eprintln!(
            "{} has no assets. They go in subfolders, such as guns and levels.",
            folder.display()
        );
    }
    check_sizes(&found)?;
    for (name, path) in found {
        files.insert(name, fs::read(&path).map_err(|error| DataError::new(path.display(), error))?);
    }
    Ok(())
}

fn check_sizes(found: &[(String, PathBuf)]) -> Result<(), DataError> {
    let mut total = 0;
    for (_, path) in found {
        let refusal = |cause: String| DataError::new(path.display(), cause);
        let size = fs::metadata(path).map_err(|error| refusal(error.to_string()))?.len();
        if size > LARGEST_FILE {
            return Err(refusal(format!("larger than {} MiB", LARGEST_FILE >> 20)));
        }
        total += size;
        if total > LARGEST_FOLDER {
            return Err(refusal(format!("takes the assets past {} GiB", LARGEST_FOLDER >> 30)));
        }
    }
    Ok(())
}

/// The files in a folder of assets, each with its name among [`Files`].
pub fn list(root: &Path) -> Result<Vec<(String, PathBuf)>, DataError> {
    fs::read_dir(root).map_err(|error| DataError::new(root.display(), error))?;
    let mut found = Vec::new();
    for (folder, _) in FOLDERS.iter().filter(|(folder, _)| root.join(folder).exists()) {
        let unreadable = |error| DataError::new(root.join(folder).display(), error);
        for entry in fs::read_dir(root.join(folder)).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            // Editors and file managers leave hidden files of their own.
            if !name.starts_with('.') && entry.path().is_file() {
                found.push((format!("{folder}/{name}"), entry.path()));
            }
        }
    }
    Ok(found)
}
