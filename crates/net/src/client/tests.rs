//! What a player with no game makes of messages that are put into their inbox.

use std::sync::{Arc, Mutex};

use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::LocalPlayer,
    guard::Guard,
    id::{Id, PlayerId},
    item::Ownership,
    math::Pose,
    notice::Notice,
    physics::Probes,
};

use super::{interpolation::InterpolationBuffer, receive::MOST_IN_FRAME, *};
use crate::{
    invite::Invite,
    protocol::{SentLevel, ToPlayer},
    tests::{encoded, item_id, report_of},
    transport::{Endpoint, Gate},
};

const ME: PlayerId = PlayerId(1);
const PARTNER: PlayerId = PlayerId(2);
const NOBODY: PlayerId = PlayerId(3);

/// In a game of two, on its first level.
fn player() -> World {
    // Only its inbox is used.
    let (endpoint, address) =
        Endpoint::listen(([127, 0, 0, 1], 0).into(), Arc::new(Mutex::new(Gate::new())), [0; 32])
            .unwrap();
    let invite = Invite { addresses: vec![address], secret: default() };
    let level = SentLevel::new(default(), "", 0, 0.0);
    let mut connection = Connection::new(endpoint, Entity::PLACEHOLDER, invite, &level);
    connection.roster = vec![(ME, default()), (PARTNER, default())];
    let mut app = App::new();
    app.add_plugins(client)
        .add_message::<Verdict>()
        .add_message::<Notice>()
        .init_resource::<Clock>()
        .init_resource::<Probes>()
        .insert_resource(connection);
    app.world_mut().spawn((ME, Id::from(ME), Avatar::default(), LocalPlayer));
    std::mem::take(app.world_mut())
}

/// Runs one frame, and returns its verdicts.
fn hear(world: &mut World, messages: impl IntoIterator<Item = Vec<u8>>) -> Vec<Verdict> {
    messages.into_iter().for_each(|bytes| world.resource::<Connection>().probe().forge(bytes));
    world.run_schedule(PreUpdate);
    world.resource_mut::<Messages<Verdict>>().drain().collect()
}

fn verdicts(verdicts: &[Verdict]) -> Vec<u8> {
    encoded(&ToPlayer::Verdicts(verdicts.to_vec()))
}

fn poses(epoch: u8, by: PlayerId) -> Vec<u8> {
    encoded(&ToPlayer::Poses(epoch, 1000, Vec::new(), vec![(by, report_of(1.0, 0..2))]))
}

fn partners(world: &mut World) -> Vec<Id> {
    world.query_filtered::<&Id, With<Partner>>().iter(world).copied().collect()
}

#[test]
fn an_invalid_verdict_or_a_marker_from_nobody_costs_only_itself() {
    let marked = |by, pos| Verdict::Marked { by, pos, guard: None };
    let news = [marked(PARTNER, Vec3::NAN), marked(NOBODY, Vec3::X), marked(PARTNER, Vec3::X)];
    assert_eq!(hear(&mut player(), [verdicts(&news)]), news[2..]);
}

#[test]
fn what_follows_a_mebibyte_of_messages_waits_for_the_next_frame() {
    let mut world = player();
    let messages = [vec![u8::MAX; 1 << 20], verdicts(&[Verdict::LevelEnding])];
    assert_eq!(hear(&mut world, messages), []);
    assert_eq!(hear(&mut world, []), [Verdict::LevelEnding]);
}

#[test]
fn verdicts_count_towards_a_frame_at_their_size_in_memory() {
    let (mut world, batch) = (player(), vec![Verdict::LevelEnding; 256]);
    let count = MOST_IN_FRAME / size_of_val(&*batch) + 2;
    let first = hear(&mut world, vec![verdicts(&batch); count]).len();
    assert!(first < count * 256);
    assert_eq!(first + hear(&mut world, []).len(), count * 256);
}

#[test]
fn poses_are_taken_only_of_partners_and_only_in_this_level() {
    let mut world = player();
    hear(&mut world, [poses(0, ME), poses(0, NOBODY), poses(1, PARTNER)]);
    assert_eq!(partners(&mut world), []);
    hear(&mut world, [poses(0, PARTNER)]);
    assert_eq!(partners(&mut world), [PARTNER.into()]);
}

#[test]
fn a_partner_moves_only_their_own_items() {
    let mut world = player();
    let items = [(0, PARTNER), (1, ME)]
        .map(|(nth, by)| world.spawn((item_id(nth), Ownership::Carried(by), Pose::IDENTITY)).id());
    hear(&mut world, [poses(0, PARTNER)]);
    assert_eq!(items.map(|it| world.get::<Pose>(it).unwrap().pos.y.round()), [1.0, 0.0]);
}

#[test]
fn a_guard_that_the_level_does_not_have_is_passed_over() {
    let mut world = player();
    let guard = world.spawn((Id(1 << 16), Guard::default())).id();
    hear(&mut world, []);
    let packed = |index: u16, centimetres: i32| {
        let bytes = encoded(&(index, IVec3::X * centimetres, [0u8; 6], None::<IVec3>));
        postcard::from_bytes(&bytes).unwrap()
    };
    let guards = vec![packed(1, 900), packed(0, 100)];
    hear(&mut world, [encoded(&ToPlayer::Poses(0, 1000, guards, Vec::new()))]);
    assert_eq!(world.get::<Guard>(guard).unwrap().pos, Vec3::X);
}

#[test]
fn only_the_newest_64_samples_wait_to_be_played() {
    let mut samples = InterpolationBuffer::default();
    (0..100).for_each(|nth| samples.insert(f64::from(nth), nth));
    assert_eq!(samples.around(0.0), Some((&36, &37, 0.0)));
}
