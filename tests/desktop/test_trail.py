from bot.desktop.trail import Trail


def through(*places, exact):
    trail = Trail(places[0], exact=exact)
    for place in places[1:]:
        trail.extend(place)
    return trail


def test_an_exact_system_must_report_the_last_place_to_the_pixel():
    assert not through((0, 0), (50, 0), exact=True).strayed((50, 0))
    assert through((0, 0), (50, 0), exact=True).strayed((51, 0))
    assert through((0, 0), (50, 0), exact=True).strayed((0, 0))


def test_late_reports_may_repeat_or_skip_places_but_never_go_back():
    trail = through((0, 0), (10, 0), (20, 0), (30, 0), exact=False)
    assert not any(map(trail.strayed, [(0, 0), (0, 0), (21, 0), (30, 0)]))
    assert trail.strayed((10, 0))


def test_rounding_does_not_hide_a_slow_drift():
    trail = through((0, 0), exact=False)
    assert [trail.strayed((x, 0)) for x in (1, 2)] == [False, True]
