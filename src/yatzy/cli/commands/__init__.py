"""One module per command group, each with a Typer `app`. They import heavy layers lazily."""
