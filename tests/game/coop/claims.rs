//! Claims that no honest game makes, each beside one like it that the authority accepts.

use parapet_core::{
    Id, PlayerId, Pose,
    authority::{Claim, Claimed, Refusal, Verdict},
    avatar::Avatar,
    cue::CueKind,
    damage::{Blow, Zone},
    mechanism::WorkPhase,
};

use super::party::level_with_pistol;
use crate::guards::prelude::*;

const FORGER: PlayerId = PlayerId(2);
const GUN: Id = Id(1 << 16);
const HEAD: Vec3 = Vec3::new(0.0, 1.6, 0.0);
const FAR: Vec3 = Vec3::new(30.0, 0.0, 0.0);

/// An authority with a pistol near the origin, and a second player who is only a pose.
#[derive(Deref, DerefMut)]
struct ClaimValidator {
    #[deref]
    player: Player,
    forger: Entity,
}

impl ClaimValidator {
    fn new() -> Self {
        Self::editing("guards/patrol.ron", TOUGH)
    }

    fn editing(path: &str, field: (&str, &str)) -> Self {
        Self::of(start_of(&level_with_pistol("")).editing(path, &[field]))
    }

    fn of(start: Start) -> Self {
        let mut player = Player::from_start(start, 30.0);
        let forger = player.game.world_mut().spawn((Id::from(FORGER), Avatar::default())).id();
        let mut validator = Self { player, forger };
        validator.stand_at(Vec3::ZERO);
        validator
    }

    fn stand_at(&mut self, feet: Vec3) {
        let avatar = Avatar { feet, head: Pose::at(feet + HEAD), ..default() };
        self.player.game.world_mut().entity_mut(self.forger).insert(avatar);
        self.step();
    }

    fn judge(&mut self, by: PlayerId, claims: &[Claim]) -> Vec<Verdict> {
        let world = self.game.world_mut();
        let mut cursor = world.resource::<Messages<Verdict>>().get_cursor_current();
        world.write_message_batch(claims.iter().map(|it| Claimed { by, claim: it.clone() }));
        self.step();
        cursor.read(self.game.world_mut().resource::<Messages<Verdict>>()).cloned().collect()
    }

    fn count(&mut self, claims: &[Claim], is_counted: fn(&Verdict) -> bool) -> usize {
        self.judge(FORGER, claims).into_iter().filter(is_counted).count()
    }

    fn hits(&mut self, claims: &[Claim]) -> usize {
        self.count(claims, |it| matches!(it, Verdict::Hit { .. }))
    }

    fn refusal(&mut self, claim: Claim) -> Option<Refusal> {
        self.judge(FORGER, &[claim]).iter().find_map(refusal_in)
    }
}

fn refusal_in(verdict: &Verdict) -> Option<Refusal> {
    if let Verdict::Resync { refusal, .. } = verdict { *refusal } else { None }
}

fn shot(from: Vec3, dir: Vec3, seen_at: f64) -> Claim {
    Claim::Shot { gun: GUN, from, dir, seen_at, saw_hit: None }
}

#[test]
fn an_item_is_taken_only_from_nearby_and_used_only_by_whoever_has_it() {
    let mut validator = ClaimValidator::new();
    let (take, accept) =
        (Claim::Take { item: GUN }, Claim::Accept { item: GUN, from: PlayerId::FIRST });
    validator.stand_at(FAR);
    assert_eq!(validator.refusal(take.clone()), Some(Refusal::OutOfReach));
    assert_eq!(validator.refusal(accept), Some(Refusal::OutOfReach));
    validator.stand_at(Vec3::ZERO);
    assert_eq!(validator.refusal(shot(HEAD, Vec3::Y, 0.0)), Some(Refusal::NotYours));
    assert_eq!(validator.refusal(take.clone()), None);
    assert_eq!(
        validator.judge(PlayerId::FIRST, &[take]).iter().find_map(refusal_in),
        Some(Refusal::Taken)
    );
}

#[test]
fn a_shot_is_well_formed_from_nearby_with_a_round_and_no_faster_than_the_gun() {
    let mut validator = ClaimValidator::new();
    assert_eq!(validator.refusal(Claim::Take { item: GUN }), None);
    assert_eq!(validator.refusal(shot(HEAD, Vec3::Y * 2.0, 0.0)), Some(Refusal::Malformed));
    assert_eq!(validator.refusal(shot(HEAD, Vec3::Y, f64::NAN)), Some(Refusal::Malformed));
    assert_eq!(validator.refusal(shot(FAR, Vec3::Y, 0.0)), Some(Refusal::OutOfReach));
    let good = shot(HEAD, Vec3::Y, 0.0);
    assert_eq!(validator.refusal(good.clone()), None);
    assert_eq!(validator.refusal(good.clone()), Some(Refusal::NoAmmunition));
    let burst = validator.judge(FORGER, &vec![good; 100]);
    assert_eq!(burst.iter().rev().find_map(refusal_in), Some(Refusal::TooFast));
}

#[test]
fn a_new_magazine_has_a_new_id_of_its_makers_no_more_than_it_holds_and_room_in_the_ledger() {
    // The pistol and its magazine are two.
    let mut validator = ClaimValidator::editing("tuning/hands.ron", ("most_items", "4"));
    let mut draw = |nth: u64, maker: PlayerId, rounds| {
        let magazine = Id(nth << 16 | u64::from(maker.0));
        validator.refusal(Claim::Draw { magazine, gun: "pistol".into(), rounds })
    };
    assert_eq!(draw(1, PlayerId::FIRST, 15), Some(Refusal::Malformed));
    assert_eq!(draw(1, FORGER, 16), Some(Refusal::NoAmmunition));
    assert_eq!(draw(1, FORGER, 15), None);
    assert_eq!(draw(1, FORGER, 15), Some(Refusal::Malformed));
    assert_eq!(draw(2, FORGER, 15), None);
    assert_eq!(draw(3, FORGER, 15), Some(Refusal::TooManyItems));
}

#[test]
fn a_resting_place_a_sound_and_a_marker_are_finite_and_markers_are_spaced() {
    let mut validator = ClaimValidator::new();
    assert_eq!(validator.refusal(Claim::Take { item: GUN }), None);
    for (pos, refusal, passed_on) in [(Vec3::NAN, Some(Refusal::Malformed), 0), (Vec3::X, None, 1)]
    {
        assert_eq!(validator.refusal(Claim::Rest { item: GUN, pose: Pose::at(pos) }), refusal);
        let cue = [Claim::Cue { kind: CueKind::Clatter, pos }];
        assert_eq!(validator.count(&cue, |it| matches!(it, Verdict::Cue { .. })), passed_on);
        let marks = vec![Claim::Mark { pos, guard: None }; 2];
        assert_eq!(validator.count(&marks, |it| matches!(it, Verdict::Marked { .. })), passed_on);
    }
}

#[test]
fn an_audit_of_many_items_or_a_levels_long_name_is_not_answered_at_length() {
    let mut validator = ClaimValidator::new();
    let audit = Claim::Audit { items: vec![Id(99 << 16); 50], serial: 0 };
    let is_short =
        |it: &Verdict| matches!(it, Verdict::Resync { unknown, .. } if unknown.len() == 8);
    assert_eq!(validator.count(&[audit], is_short), 1);
    let answers = [255, 256].map(|length| {
        let travel = Claim::Travel { level: "a".repeat(length) };
        validator.count(&[travel], |it| matches!(it, Verdict::CannotLoadLevel { .. }))
    });
    assert_eq!(answers, [1, 0]);
}

#[test]
fn a_blow_or_a_landing_hurts_only_from_nearby_and_once_at_a_time() {
    let mut validator = ClaimValidator::new();
    validator.post_blind(ahead(1.5), FACING);
    let (target, head, seen_at) =
        (validator.guard().id, head_of(0)(&validator.now), validator.now.time);
    let blow = |pos, speed: f32| {
        let velocity = Vec3::new(0.0, 0.0, -speed);
        Claim::Blow { with: Blow::Fist, target, zone: Zone::Head, pos, velocity, seen_at }
    };
    let landing = Claim::HeavyLanding { pos: Vec3::ZERO };
    validator.stand_at(FAR);
    assert_eq!(validator.hits(&[blow(head, 5.0), landing.clone()]), 0);
    validator.stand_at(Vec3::ZERO);
    assert_eq!(validator.hits(&[blow(head + Vec3::X * 2.0, 5.0), blow(head, f32::INFINITY)]), 0);
    assert_eq!(validator.hits(&vec![blow(head, 5.0); 2]), 1);
    assert_eq!(validator.hits(&vec![landing; 2]), 1);
}

#[test]
fn a_fall_hurts_only_at_a_finite_speed() {
    let mut validator = ClaimValidator::new();
    let hits = [f32::INFINITY, 40.0]
        .map(|speed| validator.hits(&[Claim::Fall { speed, is_rolled: false }]));
    assert_eq!(hits, [0, 1]);
}

#[test]
fn the_largest_finite_numbers_stop_nothing_and_lead_only_to_sound_verdicts() {
    for number in [f32::MAX, f32::MIN] {
        let mut validator = ClaimValidator::new();
        validator.post("patrol", ahead(1.5), FACING);
        let (target, head, huge) =
            (validator.guard().id, head_of(0)(&validator.now), Vec3::splat(number));
        let (with, zone, seen_at) = (Blow::Fist, Zone::Head, validator.now.time);
        let claims = [
            Claim::Take { item: GUN },
            shot(HEAD, Vec3::NEG_Z, number.into()),
            Claim::Rest { item: GUN, pose: Pose::at(huge) },
            Claim::Cue { kind: CueKind::Clatter, pos: huge },
            Claim::Mark { pos: huge, guard: None },
            Claim::Blow { with, target, zone, pos: head, velocity: huge, seen_at },
            Claim::Fall { speed: number, is_rolled: false },
        ];
        let mut verdicts = validator.judge(FORGER, &claims);
        (0..20).for_each(|_| verdicts.extend(validator.judge(FORGER, &[])));
        assert_eq!(verdicts.iter().find_map(refusal_in), None);
        assert_eq!(verdicts.iter().find(|it| !it.is_valid()), None);
    }
}

#[test]
fn a_mechanism_is_not_moved_from_afar_past_its_ends_or_through_its_lock() {
    let mut validator = ClaimValidator::of(start_with(
        r#"mechanisms: [
            (kind: "lever", spot: (at: Xyz(0.0, 1.0, -1.0)), name: "power"),
            (kind: "door", spot: (at: Xyz(1.0, 0.0, -1.0)), needs: [On("power")]),
        ],"#,
    ));
    let [lever, door] = [0, 1].map(|nth| validator.now.mechanisms[nth].id);
    for (feet, mechanism, position, counts) in [
        (FAR, lever, 0.3, 0),
        (Vec3::ZERO, lever, 1.5, 0),
        (Vec3::ZERO, lever, f32::NAN, 0),
        (Vec3::ZERO, door, 0.3, 0),
        (Vec3::ZERO, lever, 0.3, 1),
    ] {
        validator.stand_at(feet);
        let claim = Claim::Work { mechanism, position, phase: WorkPhase::Begin };
        assert_eq!(validator.count(&[claim], |it| matches!(it, Verdict::Worked { .. })), counts);
    }
}

#[test]
fn a_gun_is_wrenched_only_from_close_by_and_only_once() {
    let mut validator = ClaimValidator::new();
    validator.post_blind(ahead(1.0), FACING);
    let claim = Claim::Wrench { guard: validator.guard().id };
    for (feet, guns) in [(FAR, 1), (Vec3::ZERO, 2), (Vec3::ZERO, 2)] {
        validator.stand_at(feet);
        validator.judge(FORGER, &[claim.clone(), claim.clone()]);
        validator.step();
        assert_eq!(validator.now.items.len(), guns);
    }
}

#[test]
fn only_what_would_break_is_broken() {
    let things =
        r#"things: [("jar", (at: Xyz(1.0, 0.0, 0.0))), ("keycard", (at: Xyz(2.0, 0.0, 0.0)))],"#;
    let mut validator = ClaimValidator::of(start_of(&level_with_pistol(things)));
    let claims: Vec<_> =
        validator.now.items.iter().map(|it| Claim::Break { item: it.id }).collect();
    validator.judge(FORGER, &claims);
    validator.step();
    let left: Vec<_> = validator.now.items.iter().map(|it| it.kind.as_str()).collect();
    assert_eq!(left, ["pistol", "keycard"]);
}
