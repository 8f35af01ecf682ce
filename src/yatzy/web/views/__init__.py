"""What the templates show, worked out from tables and games."""
