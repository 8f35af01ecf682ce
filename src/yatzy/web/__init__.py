"""The server: pages, the JSON API and live updates."""
