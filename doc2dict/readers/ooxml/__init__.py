"""What Word and PowerPoint files share: a package of XML parts, and the drawings in them."""
