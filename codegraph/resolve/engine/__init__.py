"""What inference runs on: values, the memo, recorded reads of other files, and their invalidation."""
