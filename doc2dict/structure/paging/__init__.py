"""Undo what paging did: set the furniture aside, and rejoin what the breaks cut."""
