"""Find the headings that only their look and wording show, and give every heading its depth."""
