"""From word scores and a tree to the best choice of words under grammar, meaning and length constraints."""
