"""The party view: everybody side by side, the journal, and progress."""
