"""The re-typer, which scores types from their text."""
