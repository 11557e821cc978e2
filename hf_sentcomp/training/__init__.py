"""Recipes and their training runs. Running a model imports nothing from here."""
