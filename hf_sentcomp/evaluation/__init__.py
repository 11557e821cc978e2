"""Scores for compressions, their statistics, and the reports made from them."""
