"""Repeated trials, scoring and uncertainty."""
