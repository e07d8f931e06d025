"""Results as HTML. Nothing here imports torch."""
