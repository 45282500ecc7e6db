"""Confidence intervals and tables for the results of experiments."""
