"""Training the referee's model: `python -m referee_training`."""
