"""Where files come from: a folder, a git revision, memory or a workspace, and which of them are indexed."""
