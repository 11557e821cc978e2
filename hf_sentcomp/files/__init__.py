"""Files as people save them: text, tables and subtitles, read as streams and written whole or not at all."""
