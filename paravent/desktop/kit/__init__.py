"""The look and the small controls that every view is built from."""
