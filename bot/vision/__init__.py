"""From pixels to what each tile surely shows."""
