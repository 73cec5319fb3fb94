"""Reading and writing maps, tracks and saved models."""
