//! The scores pass both correct samplers, and fail each planted mistake.

use reference::trapdoor::Form::{Integer, Real};
use reference::trapdoor::Mistake::*;
use reference::trapdoor::{
    Draws, Form, Mistake, Sampler, Scores, Secret, Trapdoor, gadget_scores, preimage_scores,
};
use testdata::Random;

const N: usize = 64;
const Q: i64 = 3329;
const BASE: i64 = 8;

fn sampler(form: Form, mistake: Option<Mistake>) -> Sampler {
    Sampler {
        q: Q,
        base: BASE,
        form,
        mistake,
    }
}

fn judge_gadget(sampler: Sampler) -> Scores {
    let (mut values, mut words) = (Random::new(1), Random::new(2));
    let sample = |_| {
        let v = values.below(Q);
        let t = sampler.sample_gadget(v, &mut Draws(&mut || words.word()));
        assert_eq!(t.iter().rfold(0, |sum, t| sum * BASE + t).rem_euclid(Q), v);
        t
    };
    gadget_scores(
        &(0..200_000).map(sample).collect::<Vec<_>>(),
        sampler.alpha(),
    )
}

fn judge_preimages(sampler: Sampler) -> Scores {
    let (mut values, mut words) = (Random::new(3), Random::new(4));
    let binomial = |_| i64::from(values.below(16u8).count_ones()) - 2;
    let secret = Secret::new(
        &(0..2 * sampler.k() * N).map(binomial).collect::<Vec<_>>(),
        2,
        N,
    );
    let mut uniform = || [(); N].map(|()| values.below(Q));
    let trapdoor = Trapdoor::new(sampler, &uniform(), secret);
    let sample = |_| {
        let u = uniform();
        let x = trapdoor.preimage(&u, &mut Draws(&mut || words.word()));
        assert_eq!(trapdoor.apply(&x), u);
        x
    };
    preimage_scores(
        &(0..4000).map(sample).collect::<Vec<_>>(),
        &trapdoor.secret,
        trapdoor.sigma,
    )
}

#[test]
fn both_correct_forms_pass() {
    for form in [Integer, Real] {
        for scores in [judge_gadget, judge_preimages].map(|judge| judge(sampler(form, None))) {
            assert!(scores.pass(), "{form:?}: {scores:?}");
        }
    }
}

#[test]
fn each_mistake_in_the_gadget_sampler_fails() {
    for (form, mistake) in [
        (Real, SampledSign),
        (Integer, PerturbIndex),
        (Integer, PerturbBetaZero),
        (Real, GadgetWidth),
        (Real, GadgetUnperturbed),
        (Real, GadgetLastEntry),
        (Real, RoundedNormal),
    ] {
        let scores = judge_gadget(sampler(form, Some(mistake)));
        println!("{mistake:?}: {scores:.1?}");
        assert!(scores.fail());
    }
}

#[test]
fn each_mistake_in_the_perturbation_fails() {
    for (form, mistake) in [
        (Real, CentreSign),
        (Real, CentreZero),
        (Real, SwapExceptB),
        (Real, SwapAll),
        (Real, AdjointOfB),
        (Integer, AdjointOfF1),
        (Real, SphericalPerturbation),
        (Real, ParameterForDeviation),
    ] {
        let scores = judge_preimages(sampler(form, Some(mistake)));
        println!("{mistake:?}: {scores:.1?}");
        assert!(scores.fail());
    }
}
