"""A small network of machines, inside namespaces that reach nothing else."""
