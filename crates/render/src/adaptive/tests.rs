//! The controller, against a simulated machine whose times are noisy and are reported late.

use std::collections::VecDeque;

use parapet_core::data::Tuning;
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::*;

const PERIOD: f32 = 1.0 / 90.0;
/// Frames before the GPU's time is known.
const LATENCY: usize = 3;
const FULL: AdaptiveQuality = AdaptiveQuality { resolution: 1.0, detail: 1.0 };

/// Times are shares of the display's frame, at full quality.
#[derive(Clone, Copy, Debug)]
struct Machine {
    pixels: f32,
    triangles: f32,
    cpu: f32,
    has_clock: bool,
    /// Whether the GPU can draw one frame while the CPU makes the next.
    overlaps: bool,
    /// The runtime shows each frame for at least so many of the display's.
    throttle: f32,
}

const QUICK: Machine = Machine {
    pixels: 0.4,
    triangles: 0.1,
    cpu: 0.3,
    has_clock: true,
    overlaps: true,
    throttle: 1.0,
};
const SLOW: Machine = Machine { pixels: 1.3, ..QUICK };

struct Simulation {
    controller: QualityController,
    tuning: RenderTuning,
    in_flight: VecDeque<f32>,
    random: ChaCha8Rng,
}

#[derive(Deref)]
struct Trace(Vec<FrameTiming>);

impl Simulation {
    fn new() -> Self {
        let tuning = RenderTuning::load(&parapet_assets::built_in()).unwrap();
        Self {
            controller: default(),
            tuning,
            in_flight: default(),
            random: ChaCha8Rng::seed_from_u64(1),
        }
    }

    fn quality(&self) -> AdaptiveQuality {
        self.controller.quality(&self.tuning.adaptive)
    }

    fn frame(&mut self, machine: Machine) -> FrameTiming {
        let AdaptiveQuality { resolution, detail } = self.quality();
        let mut noisy = |time: f32| time * self.random.random_range(0.96..1.04);
        let gpu = noisy(machine.pixels * resolution.powi(2) + machine.triangles * detail);
        let cpu = noisy(machine.cpu * (0.7 + 0.3 * detail));
        let taken = if machine.overlaps { cpu.max(gpu) } else { cpu + gpu };
        let shown_for = taken.ceil().max(machine.throttle);
        self.in_flight.push_front(gpu * PERIOD);
        self.in_flight.truncate(LATENCY + 1);
        let frame = FrameTiming {
            period: PERIOD,
            interval: shown_for * PERIOD,
            is_late: shown_for > 1.0,
            cpu: cpu * PERIOD,
            gpu: self.in_flight.get(LATENCY).copied().filter(|_| machine.has_clock),
            resolution,
            detail,
        };
        self.controller.observe(&frame, &self.tuning.adaptive);
        frame
    }

    fn run(&mut self, machine: Machine, mut seconds: f32) -> Trace {
        let mut frames = Vec::new();
        while seconds > 0.0 {
            frames.push(self.frame(machine));
            seconds -= frames[frames.len() - 1].interval;
        }
        Trace(frames)
    }
}

impl Trace {
    fn late(&self) -> usize {
        self.iter().filter(|it| it.is_late).count()
    }

    fn steps(&self) -> impl Iterator<Item = f32> {
        self.windows(2)
            .map(|it| (it[1].resolution - it[0].resolution) + (it[1].detail - it[0].detail))
    }

    /// How often a rise is followed by a fall.
    fn peaks(&self) -> usize {
        let steps: Vec<_> = self.steps().filter(|step| *step != 0.0).collect();
        steps.windows(2).filter(|it| it[0] > 0.0 && it[1] < 0.0).count()
    }
}

#[test]
fn a_quick_machine_keeps_full_quality_through_stalls() {
    let mut simulation = Simulation::new();
    for _ in 0..30 {
        simulation.run(QUICK, 0.3);
        simulation.frame(Machine { pixels: 9.0, cpu: 20.0, ..QUICK });
        assert_eq!(simulation.quality(), FULL);
    }
}

#[test]
fn a_slow_gpu_is_on_time_within_a_second_with_all_its_detail() {
    let mut simulation = Simulation::new();
    let falling = simulation.run(SLOW, 1.0);
    assert!(falling.late() > 10);
    assert!(falling.steps().all(|step| step.abs() < 0.01), "it is smooth");
    assert_eq!(simulation.run(SLOW, 60.0).late(), 0);
    let AdaptiveQuality { resolution, detail } = simulation.quality();
    assert!(detail == 1.0 && resolution > 0.7, "{resolution} {detail}");
}

#[test]
fn detail_goes_last_and_comes_back_first() {
    let mut simulation = Simulation::new();
    let slowest = Machine { pixels: 1.7, triangles: 0.6, ..QUICK };
    let falling = simulation.run(slowest, 4.0);
    assert_eq!(simulation.run(slowest, 10.0).late(), 0);
    assert!(simulation.quality().detail < 0.6);
    let rising = simulation.run(QUICK, 15.0);
    assert_eq!(simulation.quality(), FULL);
    let least = simulation.tuning.adaptive.least_resolution.0;
    assert!(falling.iter().chain(&*rising).all(|it| it.detail == 1.0 || it.resolution == least));
}

#[test]
fn a_slow_cpu_loses_detail_and_keeps_its_pixels() {
    let (mut simulation, machine) = (Simulation::new(), Machine { cpu: 1.1, ..QUICK });
    simulation.run(machine, 10.0);
    assert!(simulation.run(machine, 10.0).late() < 5);
    let AdaptiveQuality { resolution, detail } = simulation.quality();
    assert!(resolution == 1.0 && detail < 0.7, "{resolution} {detail}");
}

#[test]
fn a_runtime_that_is_set_to_half_rate_costs_no_quality() {
    let mut simulation = Simulation::new();
    simulation.run(Machine { throttle: 2.0, ..QUICK }, 30.0);
    assert_eq!(simulation.quality(), FULL);
}

#[test]
fn a_slow_gpu_is_given_all_the_time_that_a_half_rate_leaves_until_that_ends() {
    let (mut simulation, halved) = (Simulation::new(), Machine { throttle: 2.0, ..SLOW });
    simulation.run(halved, 20.0);
    assert!(simulation.run(halved, 300.0).iter().all(|it| it.resolution == 1.0));
    simulation.run(SLOW, 300.0);
    assert_eq!(simulation.run(SLOW, 10.0).late(), 0);
}

#[test]
fn where_only_late_frames_tell_tries_grow_rare_and_quality_still_comes_back() {
    for machine in [
        Machine { has_clock: false, ..SLOW },
        Machine { overlaps: false, cpu: 0.4, pixels: 0.8, ..QUICK },
    ] {
        let mut simulation = Simulation::new();
        simulation.run(machine, 5.0);
        let (early, later) = (simulation.run(machine, 300.0), simulation.run(machine, 300.0));
        assert!(early.peaks() <= 4 && later.peaks() <= 1, "{} {}", early.peaks(), later.peaks());
        assert!(later.late() * 200 < later.len(), "{} late", later.late());
        let wait = if machine.has_clock { 15.0 } else { 615.0 };
        simulation.run(Machine { pixels: 0.2, ..machine }, wait);
        assert_eq!(simulation.quality(), FULL, "{machine:?}");
    }
}

#[test]
fn looking_to_and_fro_between_a_costly_view_and_a_cheap_one_does_not_pump() {
    let mut simulation = Simulation::new();
    simulation.run(SLOW, 3.0);
    let settled = simulation.quality().resolution;
    for _ in 0..20 {
        simulation.run(QUICK, 1.0);
        assert_eq!(simulation.run(SLOW, 1.0).late(), 0);
        assert!((simulation.quality().resolution - settled).abs() < 0.08);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn under_any_steady_load_it_settles_on_time_and_never_swings(
        (before, pixels, triangles) in (0.1..3.0_f32, 0.1..1.9_f32, 0.0..0.5_f32),
    ) {
        let (mut simulation, machine) = (Simulation::new(), Machine { pixels, triangles, ..QUICK });
        simulation.run(Machine { pixels: before, ..QUICK }, 3.0);
        let (settling, settled) = (simulation.run(machine, 16.0), simulation.run(machine, 20.0));
        prop_assert_eq!((settling.peaks(), settled.peaks(), settled.late()), (0, 0, 0));
        let is_using_gpu = settled.iter().all(|it| it.gpu > Some(0.7 * PERIOD));
        prop_assert!(is_using_gpu || simulation.quality() == FULL, "{:?}", simulation.quality());
    }
}
