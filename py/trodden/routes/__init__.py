"""Routes over real ground: learn them from recorded tracks, predict them and score them."""
