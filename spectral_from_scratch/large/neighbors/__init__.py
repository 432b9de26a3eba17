"""The search for near points, by a kd-tree. Begin with search.py."""
