import numpy as np
import pytest

from benchmarks import weights
from benchmarks.weights import PRIOR, Trial, fit, trials
from bot.board import LEVELS
from bot.practice.rules.dealing import Rules
from bot.practice.rules.series import Series
from bot.solver.lookahead.features import WEIGHTS


def test_the_fit_recovers_the_weights_behind_its_scores(monkeypatch):
    rng = np.random.default_rng(0)
    options = rng.normal(np.eye(len(PRIOR))[0], 0.05, (300, 3, len(PRIOR)))
    played = [Trial(rng.random(), rows, list(0.4 * rows @ WEIGHTS)) for rows in options]
    monkeypatch.setattr(weights, "RIDGE", 0)
    fitted = np.array(fit(played))
    assert fitted / fitted[0] == pytest.approx(np.array(WEIGHTS) / WEIGHTS.safety)
    monkeypatch.setattr(weights, "RIDGE", 1e9)
    assert fit(played) == pytest.approx(PRIOR, abs=1e-6)


def test_each_option_of_a_trial_has_its_features_and_a_score():
    series = Series(LEVELS["expert"], Rules.CLASSIC, seed=0)
    played = [trial for game in range(4) for trial in trials(series, game)]
    assert any(len(set(trial.scores)) > 1 for trial in played)
    for trial in played:
        assert trial.features.shape == (len(trial.scores), len(PRIOR))
        assert all(0 <= score <= 1 for score in trial.scores)
