"""Course platforms: read their downloads, and write marks in the form that they import."""
