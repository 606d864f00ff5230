import pytest

import bot
from tests.support.libraries import require_library


@pytest.fixture
def env():
    require_library("gymnasium")
    import gymnasium

    return gymnasium.make("bot.gym:Minesweeper-v0", level="7x5/6", rules="classic")


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check_passes(env):
    from gymnasium.utils.env_checker import check_env

    check_env(env.unwrapped)


def test_the_episodes_of_a_seed_are_the_games_that_simulate_plays(env):
    def choose(board, mines):
        analysis = bot.analyse(board, mines)
        return min(analysis.safe, default=analysis.guess)

    rewards = []
    for number in range(12):
        (tiles, info), total, over = env.reset(seed=None if number else 3), 0, False
        while not over:
            assert info["action_mask"].reshape(5, 7).tolist() == (tiles == -1).tolist()
            column, row = choose(bot.Board.from_array(tiles), 6)
            tiles, reward, over, _, info = env.step(row * 7 + column)
            total += reward
        rewards.append(total)
    lost = bot.simulate("7x5/6", 12, "classic", 3, choose).lost
    assert rewards == [-1 if number in lost else 1 for number in range(12)]
    assert 0 < len(lost) < 12


def test_an_agent_that_keeps_to_an_open_tile_is_cut_short(env):
    env.reset(seed=0)
    assert [env.step(0)[3] for _ in range(36)] == [False] * 35 + [True]


@pytest.mark.parametrize("action", [-1, 35, 1.5, (0, 0), None])
def test_an_action_that_is_no_tile_is_bad_input(env, action):
    env.reset()
    with pytest.raises(bot.InputError, match="0 to 34"):
        env.unwrapped.step(action)
