"""Measuring verdicts against known answers. The answers are compared with verdicts, never passed in."""
