"""Places to walk, and the models built from them."""
