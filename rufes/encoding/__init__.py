"""Windows, the encoder and its runtimes."""
