"""The screen that faces the table. It is given a public view and nothing else."""
