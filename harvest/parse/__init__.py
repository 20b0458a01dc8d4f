"""From text to shares: headers, squares and their spellings."""
