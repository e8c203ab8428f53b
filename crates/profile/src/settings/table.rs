//! What each setting is called, what it does, and the values that the menu steps through.

use Values::*;
use parapet_core::input::Device;
use serde_json::Value;

pub struct Row {
    pub name: &'static str,
    pub label: &'static str,
    pub values: Values,
    /// The only one on which the menu offers it.
    pub device: Option<Device>,
    pub help: &'static str,
}

#[derive(Clone, Copy)]
pub enum Values {
    Switch,
    Words(&'static [&'static str]),
    /// From, to and step, each in the unit that is shown.
    Steps(i16, i16, usize, Unit),
    Stops(&'static [i16], Unit),
    /// Off, or one of those heights in centimetres.
    OffOrHeight(i16, i16),
    /// The runtime's own choice, or one of those rates in hertz.
    AutoOrRate(&'static [i16]),
    /// These have pages of their own.
    Keys,
    Buttons,
    /// The game sets it, so the menu has no row for it.
    Measured,
}

/// What follows the number, and how many of it make one of the file's.
type Unit = (&'static str, f64);

const PERCENT: Unit = ("%", 100.0);
const CENTIMETRES: Unit = (" cm", 100.0);
const DEGREES: Unit = (" deg", 1.0);
const HERTZ: Unit = (" Hz", 1.0);
const SHARE: Values = Values::Steps(0, 100, 10, PERCENT);
const SHIFT: Values = Values::Steps(-40, 40, 4, CENTIMETRES);
const ANY: Option<Device> = None;
const HEADSET: Option<Device> = Some(Device::Headset);
const FLAT: Option<Device> = Some(Device::Flat);

macro_rules! rows {
    ($($name:ident, $label:literal, $values:expr, $device:expr, $help:literal;)*) => {
        &[$(Row { name: stringify!($name), label: $label, values: $values, device: $device, help: $help }),*]
    };
}

pub const GROUPS: &[(&str, &[Row])] = &[
    (
        "Comfort",
        rows! {
            smooth_turn, "Smooth turn", Switch, HEADSET,
                "The stick turns you steadily, and not in steps. Steps are easier on the stomach.";
            snap_turn, "Snap turn", Stops(&[30, 45, 90], DEGREES), HEADSET,
                "Degrees in each step of a turn.";
            turn_speed, "Smooth turn speed", Steps(30, 360, 30, (" deg/s", 1.0)), HEADSET,
                "Degrees a second, when turning is smooth.";
            vignette, "Vignette", SHARE, HEADSET,
                "How far the view narrows while your speed changes.";
            teleport, "Teleport", Switch, ANY,
                "On the ground, hold the dash control to aim an arc, and let go to be there. On a hold, the stick climbs by blinks.";
            game_speed, "Game speed", Steps(50, 100, 10, PERCENT), ANY,
                "Slows the whole game while you play alone.";
            camera_motion, "Camera motion", SHARE, FLAT,
                "How much the view sways with your steps.";
            move_by_hand, "Move by hand", Switch, HEADSET,
                "The stick moves you the way that its hand points, and not the way that you look.";
            glide_by_stick, "Glide by stick", Switch, HEADSET,
                "The stick flies the glider, and not your hands.";
            grapple_by_hand, "Grapple by hand", Switch, HEADSET,
                "The grapple goes where your hand points, and not where you look.";
            difficulty, "Difficulty", Words(&["easy", "normal", "hard"]), ANY,
                "How quick and how accurate the guards are. In co-op, the host's counts.";
        },
    ),
    (
        "Climbing",
        rows! {
            fling, "Fling", SHARE, ANY,
                "How much a pull on a hold throws you, beyond your hand's own speed. At none, walls do not push back either.";
            swing, "Swing", Switch, ANY,
                "You swing under a bar that you catch at speed, and do not stop dead.";
            zip_speed, "Zip line speed", Steps(3, 18, 1, (" m/s", 1.0)), ANY,
                "The fastest that a zip line takes you.";
            auto_vault, "Vault at a run", Switch, ANY,
                "Sprinting at something low takes you over it. Without this it takes a jump or a hand.";
        },
    ),
    (
        "Body",
        rows! {
            left_handed, "Left-handed", Switch, ANY,
                "Mirrors the controllers, the belt and the hands.";
            eye_height, "", Measured, HEADSET,
                "Of your eyes when you stand, in metres. The game measures it, and None has it do so afresh.";
            arm_scale, "", Measured, HEADSET,
                "Your arms' length, as a share of the average. The game measures it.";
            seated_eye_height, "Seated, eyes at", OffOrHeight(130, 200), HEADSET,
                "To play sitting down, the height of your eyes when you stand. The turning stick crouches.";
            toggle_crouch, "Toggle crouch", Switch, ANY,
                "One press crouches, and the next or a jump stands you up.";
            pouch_up, "Pouch up", SHIFT, HEADSET, "Raises the pouch of magazines.";
            pouch_out, "Pouch sideways", SHIFT, HEADSET, "Moves the pouch toward your off hand.";
            pouch_forward, "Pouch forward", SHIFT, HEADSET, "Moves the pouch away from your belly.";
            holsters_up, "Holsters up", SHIFT, HEADSET, "Raises the hip holsters, as over a chair's arms.";
            holsters_out, "Holsters out", SHIFT, HEADSET, "Moves the hip holsters apart.";
            holsters_forward, "Holsters forward", SHIFT, HEADSET, "Moves the hip holsters forward.";
        },
    ),
    (
        "Guns",
        rows! {
            toggle_grip, "Toggle grip", Switch, HEADSET,
                "One squeeze takes hold, and the next lets go.";
            assisted_reload, "Assisted reload", Switch, HEADSET,
                "The magazine button does the whole reload, so that one hand is enough.";
            gun_angle_offset, "Gun angle", Steps(-90, 90, 5, DEGREES), HEADSET,
                "Degrees by which a gun is tipped up in your hand.";
            virtual_stock, "Virtual stock", Switch, HEADSET,
                "A long gun in both hands aims from your shoulder.";
            classic_spread, "Classic spread", Switch, HEADSET,
                "Rounds leave in a cone, as on a flat screen, and not straight along the barrel.";
            haptic_strength, "Vibration", SHARE, HEADSET, "How hard the controllers shake.";
        },
    ),
    (
        "Controls",
        rows! {
            buttons, "Buttons...", Buttons, HEADSET,
                "Moves an action to another button, as a pair: the usual one, and yours.";
            swap_sticks, "Swap sticks", Switch, HEADSET,
                "Your main hand moves you, and the other turns and jumps.";
            hold_sprint, "Hold to sprint", Switch, HEADSET,
                "You sprint only while the stick is clicked in, and not until it comes back.";
            keys, "Keys...", Keys, FLAT,
                "Moves an action to another key, as a pair: the usual one, and yours.";
            mouse_sensitivity, "Mouse speed", Stops(&[10, 25, 40, 50, 60, 75, 90, 100, 110, 125, 150, 175, 200, 250, 300, 400], ("%", 1250.0)), FLAT,
                "How far the mouse turns you.";
            invert_look, "Invert look", Switch, FLAT, "Pushing the mouse forward looks down.";
            toggle_sprint, "Toggle sprint", Switch, FLAT,
                "One press sprints, until the next or until you stop.";
        },
    ),
    (
        "Sound",
        rows! {
            volume, "Volume", SHARE, ANY, "Of everything.";
            music, "Music", SHARE, ANY, "The music's share of the volume.";
            ambience, "Surroundings", SHARE, ANY, "The share of the volume for wind, rain and traffic.";
            mono, "Mono", Switch, ANY, "Both ears hear the same.";
            captions, "Captions", Switch, ANY, "Writes out speech and important sounds, with their direction.";
        },
    ),
    (
        "Sight",
        rows! {
            brightness, "Brightness", Steps(50, 200, 10, PERCENT), ANY, "Of the whole picture.";
            text_size, "Text size", Steps(80, 150, 10, PERCENT), ANY, "Of this menu, captions, notices and labels.";
            near_menu, "Menu within reach", Switch, HEADSET, "The menu opens near enough to press with a finger.";
            field_of_view, "Field of view", Steps(30, 120, 5, DEGREES), FLAT, "Degrees from the top of the window to its foot.";
            graphics, "Graphics", Words(&["minimal", "low", "medium", "high"]), ANY,
                "Lower presets draw fewer shadows and details, and so draw faster.";
            render_scale, "Render scale", Steps(50, 200, 10, PERCENT), ANY,
                "Sharper or faster. A headset takes it up the next time that the game starts.";
            adaptive_quality, "Adaptive quality", Switch, ANY,
                "Lowers resolution and then detail while frames are too slow, and raises them again.";
            refresh_rate, "Refresh rate", AutoOrRate(&[72, 80, 90, 120, 144]), HEADSET,
                "The headset takes the nearest that it has, if its runtime lets a game choose.";
            frame_meter, "Frame meter", Switch, ANY,
                "Shows CPU and GPU times and late frames, on your wrist or at the side of the window.";
            spectator, "View on the monitor", Switch, HEADSET, "Shows onlookers what you see.";
            use_headset, "Look for a headset", Switch, FLAT,
                "Play moves to a headset as soon as one is ready. Looking for one may start SteamVR.";
        },
    ),
];

impl Row {
    /// In order, each with what it is shown as.
    fn options(&self) -> Vec<(Value, String)> {
        let number = |(sign, scale): Unit| {
            move |it: i16| ((f64::from(it) / scale).into(), format!("{it}{sign}"))
        };
        match self.values {
            Switch => vec![(false.into(), "off".into()), (true.into(), "on".into())],
            Words(words) => words.iter().map(|&word| (word.into(), word.into())).collect(),
            Steps(from, to, step, unit) => (from..=to).step_by(step).map(number(unit)).collect(),
            Stops(stops, unit) => stops.iter().copied().map(number(unit)).collect(),
            OffOrHeight(from, to) => {
                let heights = (from..=to).step_by(5).map(number(CENTIMETRES));
                [(Value::Null, "off".into())].into_iter().chain(heights).collect()
            }
            AutoOrRate(rates) => {
                let rates = rates.iter().copied().map(number(HERTZ));
                [(Value::Null, "auto".into())].into_iter().chain(rates).collect()
            }
            Keys | Buttons | Measured => Vec::new(),
        }
    }

    /// What `now` is shown as, and the values before and after it. A number stops at its ends.
    pub fn around(&self, now: &Value) -> (String, [Value; 2]) {
        /// More than the difference between a number and the `f32` nearest to it.
        const ROUNDING: f64 = 1e-5;
        let options = self.options();
        let gap =
            |option: &Value| option.as_f64().zip(now.as_f64()).map(|(option, now)| option - now);
        let exact = options
            .iter()
            .position(|(it, _)| it == now || gap(it).is_some_and(|gap| gap.abs() < ROUNDING));
        let last = options.len().saturating_sub(1);
        // A file may hold a number that is between two steps.
        let above = options.iter().position(|(it, _)| gap(it) > Some(0.0)).unwrap_or(last + 1);
        let around = match (exact, self.values) {
            (Some(nth), Switch | Words(_)) => [nth + last, nth + 1].map(|it| it % options.len()),
            // Off leads to the middle of the heights, and not to the least.
            (Some(0), OffOrHeight(..)) => [0, options.len() / 2],
            (Some(nth), _) => [nth.saturating_sub(1), nth + 1],
            (None, _) => [above.saturating_sub(1), above],
        };
        let shown = match (exact, self.values) {
            (Some(nth), _) => options[nth].1.clone(),
            (None, Steps(.., (sign, scale)) | Stops(_, (sign, scale))) => {
                format!("{:.0}{sign}", now.as_f64().unwrap_or_default() * scale)
            }
            (None, AutoOrRate(_)) => format!("{:.0}{}", now.as_f64().unwrap_or_default(), HERTZ.0),
            (None, _) => format!("{:.0} cm", now.as_f64().unwrap_or_default() * CENTIMETRES.1),
        };
        (
            shown,
            around.map(|nth| options.get(nth.min(last)).map(|it| it.0.clone()).unwrap_or_default()),
        )
    }
}
