"""What `build.spec` needs to make the frozen app, its installers, and the smoke test of every package."""
