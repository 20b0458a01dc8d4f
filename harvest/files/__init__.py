"""From bytes to posts: encodings, bundles, tables and chat exports."""
