"""Finite Markov decision processes: the model, walks, planning and occupancy."""
