"""Text in and text out: layout, sentences, words, and the rendering of what was kept."""
