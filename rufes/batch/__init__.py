"""Many files: workers, resuming and atomic output."""
