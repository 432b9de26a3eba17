"""Course platforms: the downloads that they give an instructor, and the marks that they add."""
