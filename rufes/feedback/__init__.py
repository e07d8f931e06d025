"""Errors, corrections and rules."""
