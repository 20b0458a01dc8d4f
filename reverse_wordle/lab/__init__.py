"""Fitting the model and measuring it. No verdict depends on this package."""
