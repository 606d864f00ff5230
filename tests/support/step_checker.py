"""Checks steps, as JSON has them, from the board alone. It shares no code with the coach."""

from tests.support.coach_positions import layouts


def tiles(places):
    return frozenset(map(tuple, places))


def check_steps(board, steps, total=None, mines=frozenset()):
    """Every group, link and result must follow from the cited numbers and the earlier steps."""
    safe = frozenset()
    for step in steps:
        if step["pattern"] == "mine count":
            _check_count(board, step, safe, mines, total)
        else:
            found, decided = layouts(board, tiles(step["numbers"]), safe, mines)
            assert found and tiles(step["safe"] + step["mines"]) <= decided
            assert all(_agrees(layout, step) for layout in found), step
            for group in step["groups"]:
                _check_group(group, found, decided)
        assert step["groups"]
        if step["chain"]:
            _check_chain(board, step, safe, mines)
        safe, mines = safe | tiles(step["safe"]), mines | tiles(step["mines"])


def _agrees(layout, result):
    return layout >= tiles(result["mines"]) and layout.isdisjoint(tiles(result["safe"]))


def _check_group(group, found, decided):
    inside = tiles(group["tiles"])
    assert inside <= decided
    assert all(group["least"] <= len(inside & it) <= group["most"] for it in found), group


def _check_chain(board, step, safe, mines):
    supposed, *links, clash = step["chain"]
    assert (supposed["safe"], supposed["mines"]) == (step["mines"], step["safe"])
    safe, mines = safe | tiles(supposed["safe"]), mines | tiles(supposed["mines"])
    for link in links:
        found, decided = layouts(board, tiles(link["numbers"]), safe, mines)
        assert found and tiles(link["safe"] + link["mines"]) <= decided - safe - mines
        assert all(_agrees(layout, link) for layout in found), link
        safe, mines = safe | tiles(link["safe"]), mines | tiles(link["mines"])
    assert not layouts(board, tiles(clash["numbers"]), safe, mines)[0], clash
    assert all(1 <= len(link["numbers"]) <= 2 for link in [*links, clash])


def _check_count(board, step, safe, mines, total):
    """The tiles that touch no cited number are only counted, as they may be hundreds."""
    found, decided = layouts(board, tiles(step["numbers"]), safe, mines)
    others = {at for at, tile in board.tiles() if tile.number is None} - decided
    found = [layout for layout in found if 0 <= total - len(layout) <= len(others)]
    if tiles(step["safe"] + step["mines"]) & others:
        (left,) = {total - len(layout) for layout in found}
        assert left in (0, len(others))
        found, decided = [it | others if left else it for it in found], decided | others
    assert found and all(_agrees(layout, step) for layout in found), step
    for group in step["groups"]:
        _check_group(group, found, decided)
