"""Worker processes, and the extraction and resolution that run in them."""
