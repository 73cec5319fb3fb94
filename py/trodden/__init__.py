"""Trodden learns what walkers want from where they walk."""

from trodden.errors import TroddenError

__all__ = ["TroddenError"]
