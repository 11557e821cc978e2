"""The network that scores and parses words, and the ways to run it."""
