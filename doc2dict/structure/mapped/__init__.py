"""Find the headings that a mapping names."""
