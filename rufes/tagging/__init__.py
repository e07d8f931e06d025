"""The tagger, which finds mentions."""
