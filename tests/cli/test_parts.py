"""What `hint` and `read` say of crops and of custom totals."""

from PIL import Image

from bot.board import Level
from tests.support.pictures import half_played, picture
from tests.support.running import FIXTURES, bot, json_lines


def test_a_crop_is_advised_on_with_open_edges_unless_it_is_said_to_be_whole(tmp_path):
    crop = tmp_path / "crop.png"
    Image.open(FIXTURES / "screenshots" / "medium.png").crop((60, 110, 330, 290)).save(crop)
    said = bot("hint", crop, "--mines", 40, "--png", tmp_path / "hint.png").stdout
    assert "the left, top, right and bottom edges count as open" in said
    (direct,) = json_lines(bot("hint", crop, "--json"))
    assert (direct["total"], len(direct["cut_edges"])) == (None, 4)
    (piped,) = json_lines(bot("hint", "-", "--json", typed=bot("read", crop).stdout))
    assert direct["mines"]
    assert piped == direct
    assert "cut_edges" not in json_lines(bot("read", crop, "--whole", "--json"))[0]


def test_a_custom_total_on_a_levels_grid_survives_the_pipe(tmp_path):
    level = Level(10, 8, 12)
    picture(half_played(level, 1), level)[0].save(tmp_path / "shot.png")
    text = bot("read", tmp_path / "shot.png").stdout
    assert json_lines(bot("hint", "-", "--json", typed=text))[0]["total"] == 12
