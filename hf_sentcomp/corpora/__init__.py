"""From raw pairs of sentence and compression to keep/delete labels and datasets."""
