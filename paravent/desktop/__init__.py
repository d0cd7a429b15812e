"""The window, the players' screen and the command line. Importing this package loads no Qt."""
