"""Training, checkpoints and the model card."""
