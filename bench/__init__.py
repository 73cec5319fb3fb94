"""Benchmarks. Run them all with `npm run bench`."""
