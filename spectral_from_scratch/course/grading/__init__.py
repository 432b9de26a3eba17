"""`grade`: from the files that students hand in to marks, feedback and a gradebook."""
