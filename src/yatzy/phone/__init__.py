"""The host inside a phone's browser: one thread and no sockets. `phone_build` packs it."""
