"""The dice tray, where every form and question appears, and the log under it."""
