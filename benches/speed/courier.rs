//! A player who takes a gun, and then strafes, fires in bursts and reloads.

use bevy::prelude::*;
use parapet::{Game, Start};
use parapet_core::{Action, Alert, Controls, Frame, GameCommand, Pose, Settings, frame::advance};

use crate::{
    laps,
    measure::{FRAME, HZ, Times},
};

pub struct Courier {
    pub game: Game,
    pub times: Times,
    /// Since the times were last cleared.
    pub shots: usize,
    pub guards_fighting: usize,
    controls: Controls,
    frame: u32,
    is_armed: bool,
}

impl Courier {
    pub fn new(start: Start) -> Result<Self> {
        Ok(Self::in_game(Game::new(start, laps::add)?))
    }

    pub fn in_game(mut game: Game) -> Self {
        let settings = GameCommand::Settings(Settings { assisted_reload: true, ..default() });
        game.run(Frame { commands: vec![settings], ..default() });
        let (times, shots, guards_fighting, controls, frame, is_armed) = default();
        Self { game, times, shots, guards_fighting, controls, frame, is_armed }
    }

    pub fn play_frame(&mut self) {
        let frame = self.next_frame();
        self.times.time(|| self.game.run(frame));
    }

    /// Without Bevy's own schedules, and so without the view.
    pub fn play_frame_unseen(&mut self) {
        let frame = self.next_frame();
        self.times.time(|| advance(self.game.world_mut(), frame));
    }

    fn next_frame(&mut self) -> Frame {
        self.frame += 1;
        if self.frame.is_multiple_of(HZ / 3) {
            self.look_about();
        }
        if self.is_armed {
            self.fight();
        }
        Frame { duration: FRAME.as_secs_f64(), controls: self.controls.clone(), ..default() }
    }

    pub fn start_counting(&mut self) {
        (self.times, self.shots) = default();
        laps::clear(&mut self.game);
    }

    /// A figure from a fight that has died down would flatter the game.
    pub fn check_the_fight(&self, guards: u16) -> Result {
        let (shots, fighting) = (self.shots, self.guards_fighting);
        match shots * HZ as usize > self.times.len() * 2 && fighting * 2 > usize::from(guards) {
            true => Ok(()),
            false => Err(format!("only {shots} shots, and {fighting} guards fighting").into()),
        }
    }

    fn look_about(&mut self) {
        let now = self.game.snapshot();
        self.shots += now.events.iter().filter(|event| event["type"] == "shot").count();
        self.guards_fighting = now.guards.iter().filter(|it| it.state == Alert::Fighting).count();
        self.is_armed = now.player.right.holding.is_some();
        let away = |pose: &&Pose| pose.pos.distance(now.player.head.pos);
        let guns = now.items.iter().filter_map(|item| item.sockets.get("grip"));
        if let Some(grip) = guns.min_by(|a, b| away(a).total_cmp(&away(b)))
            && !self.is_armed
        {
            let hand = &mut self.controls.hands.right;
            (hand.pose, hand.grip) = (grip.within(now.player.origin), 1.0 - hand.grip);
        }
    }

    fn fight(&mut self) {
        let time = self.frame as f32 / HZ as f32;
        let beat = self.frame % (4 * HZ);
        let aim = Quat::from_euler(EulerRot::YXZ, time.sin() * 0.6, 66_f32.to_radians(), 0.0);
        let hand = &mut self.controls.hands.right;
        hand.pose = Pose::new(Vec3::new(0.2, 1.4, -0.3), aim);
        hand.trigger = f32::from(beat < 2 * HZ && beat % (HZ / 2) > HZ / 9);
        self.controls.movement = Vec2::X * if beat % HZ < HZ / 2 { 0.7 } else { -0.7 };
        self.controls.held = (beat == 2 * HZ).then_some(Action::EjectRight).into_iter().collect();
    }
}
