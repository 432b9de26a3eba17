"""From the caller's data to W. Begin with build.py."""
