"""NIST's scorer and validator. Nothing here imports torch."""
