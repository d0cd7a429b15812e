"""What `build.spec` needs to make the frozen app, and the smoke test of every package."""
