"""Dependency trees, the parsers that make them, and the syntax evaluator of Kuvshinova (2020)."""
