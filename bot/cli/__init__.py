"""Arguments and output, one module per command."""
