"""Train the weights that tell a table without rules from text that only looks like one."""
