//! What to do with a stored file that cannot be read.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use parapet_core::data::syntax::tokens;

/// Renames a damaged file. One that cannot even be opened may be whole, so it stays where it is.
pub fn set_aside(path: &Path) -> Option<PathBuf> {
    let path = &fs::canonicalize(path).ok()?;
    File::open(path).ok().filter(|_| path.is_file())?;
    let kept = (1..)
        .map(|nth| path.with_added_extension(format!("damaged-{nth}")))
        .find(|it| !it.exists())?;
    fs::rename(path, &kept).ok().map(|()| kept)
}

/// Whether a file that a flag names is something else altogether, and not one of ours that is
/// damaged. `text` is None if it cannot be read.
pub fn is_other_kind(
    path: &Path,
    usual_name: &str,
    text: Option<&str>,
    is_own_field: impl Fn(&str) -> bool,
) -> bool {
    let is_other = |text: &str| {
        // A power cut can leave a file full of zeros.
        let tokens: Vec<_> = tokens(text.trim_matches('\0')).map(|token| token.text).collect();
        let fields = tokens.windows(2).filter(|pair| pair[1] == ":" && pair[0] != "version");
        let fields: Vec<_> = fields.map(|pair| pair[0]).collect();
        let may_be_struct = matches!(tokens[..], [] | ["(", ..] | [_, "(", "version", ..]);
        !fields.iter().any(|field| is_own_field(field)) && (!may_be_struct || fields.len() > 1)
    };
    !path.ends_with(usual_name) && text.is_none_or(is_other)
}
