//! Brings a thing that is needed back to where it was last carried, when nobody can get at it.

use std::collections::BTreeMap;

use bevy::{ecs::message::MessageCursor, prelude::*};
use parapet_core::{
    authority::{Claim, Claimed, Verdict, has_retry},
    avatar::{Avatar, Mode, Stalled},
    id::Id,
    item::{ItemKind, ItemRecord, Ownership, ThingRecords},
    level::LevelRules,
    math::Pose,
    physics::Solids,
    time::Clock,
};

use super::{ledger::Ledger, reachability::FloodFill};
use crate::data::{Recovery, Things};

type Players<'w, 's> = Query<'w, 's, (&'static Id, &'static Avatar, Has<Stalled>)>;

#[derive(Resource, Default)]
pub struct Watches(BTreeMap<Id, Watch>);

#[derive(Default)]
struct Watch {
    /// Where it began, and later the last floor that its carrier stood on.
    home: Option<Pose>,
    /// How and where the ledger has it, and for how many seconds that has been so.
    last: Option<(Ownership, Pose)>,
    seconds: f32,
    has_been_loose: bool,
    reach: Reachability,
}

/// Of the place where it rests.
#[derive(Default)]
enum Reachability {
    #[default]
    Unknown,
    Searching(FloodFill),
    /// There is room to get at it, though perhaps no way there.
    Open,
    /// Someone has stood within reach of it.
    Proven,
    Shut,
}

pub fn return_lost_things(
    (clock, things, rules): (Res<Clock>, Res<Things>, Res<LevelRules>),
    (solids, players): (Solids, Players),
    (ledger, mut watches): (ResMut<Ledger>, ResMut<Watches>),
    mut claims: MessageReader<Claimed>,
    (mut verdicts, mut cursor): (ResMut<Messages<Verdict>>, Local<MessageCursor<Verdict>>),
) {
    let is_stranded = claims.read().filter(|it| it.claim == Claim::Stranded).count() > 0;
    let is_wanted = has_retry(cursor.read(&verdicts)) || is_stranded;
    let Ledger { items, reserves, .. } = ledger.into_inner();
    for record in items.values_mut() {
        let ItemKind::Thing(name) = record.kind.clone() else {
            continue;
        };
        let Some(tuning) = things.get(&name).and_then(|it| it.recovery.as_ref()) else {
            continue;
        };
        let watch = watches.0.entry(record.id).or_default();
        let home = *watch.home.get_or_insert(record.pose);
        // Whoever could shut it in a drawer can open that again.
        let is_cargo =
            matches!(watch.reach, Reachability::Proven) && record.ownership == Ownership::Resting;
        if watch.last.replace((record.ownership, record.pose)) != watch.last && !is_cargo {
            (watch.seconds, watch.reach) = default();
        }
        watch.seconds += clock.dt;
        let pos = record.pose.pos;
        let is_lost = match record.ownership {
            Ownership::Carried(_) => watch.follow_carrier(record, &players, &solids, tuning),
            Ownership::Loose(_) => watch.seconds > tuning.longest_flight.0,
            // It has only gone along with its drawer.
            Ownership::Resting if !watch.has_been_loose => {
                watch.home = Some(record.pose);
                false
            }
            Ownership::Resting if record.pose != home => {
                watch.look_for_way(pos, &players, &solids, tuning, rules.lost_below);
                match watch.reach {
                    Reachability::Proven => false,
                    Reachability::Shut if watch.seconds > tuning.after.0 => true,
                    _ => is_wanted,
                }
            }
            Ownership::Resting | Ownership::Seated(_) => false,
        };
        let owner = record.ownership.owner();
        watch.has_been_loose |= owner.is_some();
        if !is_lost {
            continue;
        }
        (record.ownership, record.pose) = (Ownership::Resting, home);
        // Whoever has it passes over anything less than a correction.
        verdicts.write_batch(owner.map(|player| Verdict::Resync {
            player,
            refusal: None,
            audit: None,
            records: vec![record.clone()],
            unknown: Vec::new(),
            reserve: reserves.get(&player).cloned().unwrap_or_default(),
        }));
        verdicts.write_batch([
            Verdict::Item { by: None, record: record.clone() },
            Verdict::Returned(name),
        ]);
    }
}

fn is_on_floor(avatar: &Avatar) -> bool {
    matches!(avatar.moves.mode, Mode::Ground | Mode::Slide | Mode::Down)
}

impl Watch {
    /// Returns whether their game has stalled in mid-air, and left the others waiting.
    fn follow_carrier(
        &mut self,
        thing: &ItemRecord,
        players: &Players,
        solids: &Solids,
        tuning: &Recovery,
    ) -> bool {
        let carrier = players.iter().find(|(id, ..)| Some(id.maker()) == thing.ownership.owner());
        let Some((_, avatar, is_stalled)) = carrier else {
            return false;
        };
        let lift = Vec3::Y * tuning.lying_height.0;
        // Feet may be over an edge, or on glass.
        if is_on_floor(avatar) && solids.opaque_ray(avatar.feet + lift, -2.0 * lift).is_some() {
            self.home = Some(Pose::at(avatar.feet + lift));
        }
        is_stalled && !is_on_floor(avatar) && players.iter().any(|(.., is_stalled)| !is_stalled)
    }

    fn look_for_way(
        &mut self,
        thing: Vec3,
        players: &Players,
        solids: &Solids,
        tuning: &Recovery,
        lowest: f32,
    ) {
        let standing = players.iter().map(|(_, avatar, _)| avatar).filter(|it| is_on_floor(it));
        let heads: Vec<_> = standing.map(|avatar| avatar.head.pos).collect();
        let can_take = |&head: &Vec3| {
            head.distance(thing) < tuning.reach.0 && solids.is_in_sight(head, thing, 0.0)
        };
        match &mut self.reach {
            Reachability::Proven => {}
            _ if heads.iter().any(can_take) => self.reach = Reachability::Proven,
            Reachability::Unknown => {
                self.reach = Reachability::Searching(FloodFill::new(solids, thing, tuning, lowest))
            }
            Reachability::Searching(search) => {
                if let Some(is_open) = search.go_on(solids, &heads) {
                    self.reach = if is_open { Reachability::Open } else { Reachability::Shut };
                }
            }
            Reachability::Open | Reachability::Shut => {}
        }
    }
}

pub fn forget(mut watches: ResMut<Watches>, mut records: ResMut<ThingRecords>) {
    (*watches, *records) = default();
}
