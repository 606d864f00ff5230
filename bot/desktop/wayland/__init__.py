"""Wayland, through the desktop portals: pictures by ScreenCast, events by RemoteDesktop."""
