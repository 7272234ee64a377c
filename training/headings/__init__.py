"""Train the weights that tell headings from other lines. docs/headings.md explains how."""
