"""Linux: an X server, be it the desktop's own or one nested in Wayland."""
