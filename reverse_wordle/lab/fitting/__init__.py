"""Fitting the parameters in data/model.npz to real games. Needs the `fit` extra."""
