"""A Hypothesis strategy that spoils a stored JSON value, one part at a time."""

import copy

from hypothesis import strategies as st

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(-2, 120) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=5,
)


@st.composite
def damaged(draw, value):
    root = parent = [copy.deepcopy(value)]
    key = 0
    while isinstance(child := parent[key], dict | list) and child and draw(st.integers(0, 9)):
        keys = list(child) if isinstance(child, dict) else range(len(child))
        parent, key = child, draw(st.sampled_from(keys))
    if parent is not root and draw(st.integers(0, 5)) == 0:
        del parent[key]
    else:
        parent[key] = draw(ANYTHING)
    return root[0]
