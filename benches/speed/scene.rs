//! A fight on a roof in the middle of a city.

use std::{fs, path::Path};

use bevy::prelude::*;
use parapet::Start;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Scene {
    pub guards: u16,
    pub cars: u16,
    /// Of every kind, on the roof all round the players.
    pub things: u16,
    /// From west to east, and from north to south.
    pub lots: (i16, i16),
}

const KINDS: [&str; 8] =
    ["patrol", "patrol", "patrol", "marksman", "patrol", "patrol", "patrol", "drone"];
const LOOSE_GUNS: u16 = 100;

fn xyz(x: f32, y: f32, z: f32) -> String {
    format!("Xyz({x:?}, {y:?}, {z:?})")
}

impl Scene {
    /// Its city is as large as the largest contract's.
    pub const BUSY: Self = Self { guards: 32, cars: 200, things: 0, lots: (15, 15) };

    fn text(self, kinds: &[&str]) -> String {
        let (mut guards, mut cover, mut guns) = (String::new(), String::new(), String::new());
        for nth in 0..self.guards {
            let kind = KINDS[usize::from(nth) % KINDS.len()];
            let (x, z) = (f32::from(nth * 11 % 32) * 1.5 - 24.0, -14.0 - f32::from(nth / 32) * 2.0);
            let y = if kind == "drone" { 6.0 } else { 0.0 };
            let (post, far) = (xyz(x, y, z), xyz(-x, y, z));
            guards += &format!(
                r#"(kind: "{kind}", post: (at: {post}, yaw: Degrees(180.0)), route: [{far}]),"#
            );
        }
        for nth in 0..12_u8 {
            let at = xyz(f32::from(nth) * 4.0 - 22.0, 0.55, -9.0 - f32::from(nth % 2) * 2.0);
            cover += &format!("(at: {at}, size: Xyz(2.0, 1.1, 0.6)),");
        }
        for nth in 0..LOOSE_GUNS {
            // The first four are in front of the players.
            let at = match nth {
                0..4 => xyz(f32::from(nth) * 0.9, 1.3, -0.4),
                _ => xyz(f32::from(nth % 10) * 2.0 - 9.0, 0.05, 3.0 + f32::from(nth / 10)),
            };
            guns += &format!(r#"("smg", (at: {at})),"#);
        }
        let thing = |(nth, kind): (u16, &&str)| {
            let at = xyz(f32::from(nth % 46) - 22.5, 0.0, f32::from(nth / 46) - 21.5);
            format!(r#"("{kind}", (at: {at})),"#)
        };
        let things: String = (0..self.things).zip(kinds.iter().cycle()).map(thing).collect();
        let (cars, (wide, deep)) = (self.cars, self.lots);
        let lots = ((-wide / 2, -deep / 2), ((wide - 1) / 2, (deep - 1) / 2));
        format!(
            "(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-45.0),
            city: (seed: 3, street: Altitude(-60.0), lots: {lots:?}, cars: {cars},
                roofs: (Altitude(-25.0), Altitude(35.0)), clear: [((-1, -1), (1, 0))]),
            blocks: [(at: Xyz(0.0, -0.5, -20.0), size: Xyz(90.0, 1.0, 90.0)), {cover}],
            crates: [(at: Xyz(0.4, 0.0, 0.9)), (at: Xyz(2.2, 0.0, 0.9))],
            guards: [{guards}], guns: [{guns}], things: [{things}])"
        )
    }

    /// A folder of assets with the level `busy`, in which everyone lasts through the fight.
    pub fn write(self) -> Result<TempDir> {
        let folder = tempfile::tempdir()?;
        let files = Start::new("flat", None)?.files;
        let text = self.text(&files.names_in("things").collect::<Vec<_>>());
        write(folder.path(), "levels/busy.ron", &text)?;
        make_everyone_last(folder.path())?;
        Ok(folder)
    }
}

/// Writes a mod that gives guards and couriers far more health.
pub fn make_everyone_last(folder: &Path) -> Result {
    let files = Start::new("flat", None)?.files;
    let kinds = files.names_in("guards").map(|kind| format!("guards/{kind}.ron"));
    for name in kinds.chain(["tuning/combat.ron".into()]) {
        let text = files.text(&name)?;
        let (before, rest) = text.split_once("health: HitPoints(").ok_or("no health")?;
        let after = rest.trim_start_matches(|letter| letter != ')');
        write(folder, &name, &format!("{before}health: HitPoints(100000.0{after}"))?;
    }
    Ok(())
}

fn write(folder: &Path, name: &str, text: &str) -> Result {
    let path = folder.join(name);
    fs::create_dir_all(path.with_file_name(""))?;
    Ok(fs::write(path, text)?)
}
