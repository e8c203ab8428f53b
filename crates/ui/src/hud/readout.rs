//! Text on the flat screen: the keys, what can be picked up, the guns and the meters.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    courier::{LocalPlayer, LocalSettings},
    grip::{Graspable, Hold, HoldKind},
    id::Id,
    item::{ItemKind, Reserve},
    level::Dormant,
    mechanism::{Mechanism, MechanismPlacement},
};
use parapet_flat::{Bindings, Intent, MouseLook, VirtualHands};
use parapet_guns::{Belt, Counter, Gun, Hands, Spec};
use parapet_menu::Panel;

use super::keyboard_only::{DrawForKeyboard, KeyboardOnly};
use crate::{
    gauges::Gauges,
    text_box::{set_text_box, text_box},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_text_boxes).add_systems(
        PostUpdate,
        (list_keys, prompt_pick_up, list_guns, show_gauges).in_set(DrawForKeyboard),
    );
}

#[derive(Component)]
#[require(KeyboardOnly)]
struct KeyList;

#[derive(Component)]
#[require(KeyboardOnly)]
struct Prompt;

#[derive(Component)]
#[require(KeyboardOnly)]
struct GunList;

#[derive(Component)]
#[require(KeyboardOnly)]
struct GaugeList;

type TextBox<'a> = (&'a mut Text, &'a mut Visibility);

fn spawn_text_boxes(mut commands: Commands) {
    commands.spawn((KeyList, text_box(16.0, Node { left: px(16), top: px(16), ..default() })));
    commands
        .spawn((Prompt, text_box(16.0, Node { left: percent(53), top: percent(54), ..default() })));
    commands
        .spawn((GaugeList, text_box(16.0, Node { right: px(16), bottom: px(16), ..default() })));
    commands.spawn((GunList, text_box(18.0, Node { left: px(16), bottom: px(16), ..default() })));
}

fn list_keys(
    (look, panel): (Res<MouseLook>, Res<Panel>),
    (bindings, settings): (Res<Bindings>, LocalSettings),
    list: Single<TextBox, With<KeyList>>,
) {
    if look.has_mouse {
        return set_text_box(list.into_inner(), String::new());
    } else if panel.is_open() {
        return set_text_box(list.into_inner(), "Click to use the menu\nEscape closes it".into());
    }
    let keys =
        Intent::ALL.iter().map(|&(intent, does)| (bindings.name_of(intent, &settings), does));
    let keys = keys.chain([("Escape".into(), "pause, free the mouse")]);
    let lines: Vec<_> = keys.map(|(key, does)| format!("{key:<14}{does}")).collect();
    set_text_box(list.into_inner(), format!("Click to play\n\n{}", lines.join("\n")));
}

fn prompt_pick_up(
    (virtual_hands, panel): (Res<VirtualHands>, Res<Panel>),
    (bindings, settings): (Res<Bindings>, LocalSettings),
    (items, mechanisms): (
        Query<AnyOf<(&ItemKind, &Dormant)>>,
        Query<(&Id, &MechanismPlacement, &Mechanism)>,
    ),
    prompt: Single<TextBox, With<Prompt>>,
) {
    let item = virtual_hands.looked_at.and_then(|item| match items.get(item).ok()? {
        (_, Some(Dormant(name))) => Some(name.to_string()),
        (kind, None) => kind.map(ItemKind::to_string),
    });
    let target = virtual_hands.target.map(|target| match target.what {
        Graspable::Handle(id, _) => {
            mechanisms.iter().find(|it| *it.0 == id).map_or_else(default, |(_, it, state)| {
                format!("{}{}", it.kind, if state.is_locked { " (locked)" } else { "" })
            })
        }
        Graspable::Hold(Hold { kind: HoldKind::Line(_), .. }) => "ride the line".into(),
        Graspable::Hold(_) => "climb".into(),
        Graspable::Guard(_, Socket::Neck) => "hold the guard".into(),
        Graspable::Guard(_, Socket::Weapon) => "wrench the gun".into(),
        Graspable::Guard(..) => "drag the body".into(),
        Graspable::Partner { .. } => "take their hand".into(),
        Graspable::Cable(_) => "plug in".into(),
    });
    let words = item.or(target).filter(|_| !virtual_hands.is_aiming);
    let words = words.map(|it| {
        format!("{}  {}", bindings.name_of(Intent::PickUp, &settings), it.replace('_', " "))
    });
    let touch = virtual_hands
        .fallen
        .map(|_| "revive")
        .or(virtual_hands.console.map(|_| "work the console"));
    let touch =
        touch.map(|does| format!("Hold {}  {does}", bindings.name_of(Intent::PickUp, &settings)));
    set_text_box(
        prompt.into_inner(),
        touch.or(words).filter(|_| !panel.is_open()).unwrap_or_default(),
    );
}

fn list_guns(
    (settings, bindings): (LocalSettings, Res<Bindings>),
    (kinds, virtual_hands): (Query<&ItemKind>, Res<VirtualHands>),
    player: Single<(&Hands, &Belt, &Reserve), With<LocalPlayer>>,
    guns: Query<(&ItemKind, &Gun, &Spec, &Counter)>,
    list: Single<TextBox, With<GunList>>,
) {
    let (hands, belt, reserve) = *player;
    let holstered = belt.holsters.iter().zip(1..).filter_map(|(holster, number)| {
        let name = kinds.get(holster.item?).ok()?.to_string();
        Some(format!("{number}  {}", name.replace('_', " ")))
    });
    let held = hands.gun_in(settings.main_hand()).and_then(|gun| guns.get(gun).ok()).map(
        |(kind, gun, spec, counter)| {
            let mode = format!("{:?}", gun.fire_mode(spec)).to_lowercase();
            format!("{kind}  {} / {}  {mode}", counter.rounds, reserve.fitting(kind))
        },
    );
    let carried = hands
        .item_in(settings.main_hand().other())
        .and_then(|item| kinds.get(item).ok()?.thing_name());
    let name_of = |intent| bindings.name_of(intent, &settings);
    let thing = carried.map(|name| {
        let [drop, throw] = [Intent::Drop, Intent::ThrowGun].map(name_of);
        format!("{}\n{drop} drop  {throw} throw", name.replace('_', " "))
    });
    let on_hold = virtual_hands.is_on_hold().then(|| {
        let [drop, throw] = [Intent::PickUp, Intent::ThrowGun].map(name_of);
        match settings.fling > 0.0 {
            true => format!("{drop} let go  {throw} fling"),
            false => format!("{drop} let go"),
        }
    });
    set_text_box(
        list.into_inner(),
        holstered.chain(held).chain(on_hold.or(thing)).collect::<Vec<_>>().join("\n"),
    );
}

fn show_gauges(gauges: Gauges, shown: Single<TextBox, With<GaugeList>>) {
    set_text_box(shown.into_inner(), gauges.lines().join("\n"));
}
