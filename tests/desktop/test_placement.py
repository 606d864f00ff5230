from hypothesis import given
from hypothesis import strategies as st

from bot.desktop.placement import MonitorPlacement
from calibration.geometry import Region


def test_a_retina_pixel_left_of_the_main_monitor_is_half_as_many_points():
    placement = MonitorPlacement(Region(-1440, -100, 1440, 900), scale=2)
    assert placement.bounds == Region(0, 0, 2880, 1800)
    assert placement.to_pointer((201, 600)) == (-1340, 200)
    assert placement.to_pixel((-1340, 200)) == (200, 600)


def test_a_region_that_splits_points_is_cut_from_a_larger_grab():
    area, within = MonitorPlacement(Region(100, 0, 1440, 900), scale=2).covering(Region(3, 4, 4, 3))
    assert (area, within) == (Region(101, 2, 3, 2), Region(1, 0, 4, 3))


@given(st.integers(-9000, 9000), st.integers(-9000, 9000), st.integers(1, 3), st.data())
def test_every_pixel_maps_onto_its_own_monitor_and_back(left, top, scale, data):
    placement = MonitorPlacement(Region(left, top, 7, 5), scale)
    x, y = data.draw(st.tuples(st.integers(0, 7 * scale - 1), st.integers(0, 5 * scale - 1)))
    position = placement.to_pointer((x, y))
    assert placement.area.contains(position)
    assert Region(*placement.to_pixel(position), scale, scale).contains((x, y))
