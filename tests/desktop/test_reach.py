from types import SimpleNamespace

from bot.desktop import reach
from bot.desktop.system import PointerState


def test_a_move_that_gets_lost_is_sent_once_more(monkeypatch):
    monkeypatch.setattr(reach, "_PATIENCE_SECONDS", 0.02)
    sent = []

    def state():
        return PointerState(sent[-1] if len(sent) > 1 else (7, 5), False, False)

    def send(target, button):
        assert button is None
        sent.append(target)
        return state()

    pointer = SimpleNamespace(rounding=0, state=state, send=send)
    own_moves = SimpleNamespace(explain_position=lambda _: True, add=lambda _: None)
    proved = reach.ProvedReach()
    assert proved.extend_to((80, 60), pointer, own_moves) is None
    assert proved.covers((80, 60)) and sent == [(80, 60)] * 2
