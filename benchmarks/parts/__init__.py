"""One module a part, each with a `measure(folder)` that prints its lines."""
