"""For each system, `QUESTIONS`: a name, Paravent's answer and icepool's, as functions that give the same numbers."""
