"""A sentence for each name that a line's or a block's `rule` or `level_rule` can have."""

EXPLANATIONS = {
    # Furniture
    "declared_furniture": "The file itself marks it as no part of the content.",
    "mapped_furniture": "A furniture rule of the mapping matches it.",
    "struck": "It is struck through, or marked as deleted.",
    "page_number": "It is a lone number at the edge of its page.",
    "running_head": "It, or a line in its place, recurs at the edge of neighbouring pages.",
    "running_units": "It repeats, at the edge of a page, the units of the tables.",
    "continued_heading": "It is at the edge of a page and only says that something is continued.",
    "watermark": "It stands at the same spot on most pages.",
    # Lines that became part of a neighbour
    "cut_paragraph": "It ends a sentence that a page, a column or a line break cut.",
    "cut_table": "It carries on the table that ends the page before.",
    "stranded_row": "It is a row that a page break parted from its table.",
    "wrapped_title": "It is the caption of the label above it, or the rest of that title.",
    "table_units": "It gives the units of the table below it.",
    "table_footnote": "It opens with a marker that the table above it uses.",
    # Body
    "contents_entry": "It is one of a list of titles with page numbers or links, or that recur.",
    "contents_table": "Its rows are titles with rising page numbers or with links.",
    "after_run_in": "It is the rest of a paragraph that opens with a heading.",
    "small_print": "It is set smaller than the running text.",
    "table": "The reader found cells in rows and columns.",
    "image": "The reader found a picture.",
    "body": "No other rule applies.",
    # Headings
    "introduction": "It holds what comes before the mapping's first heading.",
    "submission_document": "It is one of the documents of a submission.",
    "mapped_heading": "A rule of the mapping matches it, and it fits that rule's sequence best.",
    "declared_heading": "The author declared it a heading, by markup, a tag or a bookmark.",
    "styled_heading": "It is short, and its type stands out from the running text.",
    "sentence_heading": "It is one of a series of sentences in bold or italics that head text.",
    "run_in_heading": "It is a title that opens a paragraph and is set off from it.",
    "numbered_heading": "It is a section's number with a short caption.",
    "capitals_heading": "It is a short line of its own in capitals.",
    "lone_title": "It is a short line in title case, over running text.",
    "listed_heading": "The contents list names it.",
    # Levels
    "mapping_level": "The mapping gives its rule this level.",
    "declared_level": "The author declared its level.",
    "numbering": "Its number follows, or extends, that of an open section.",
    "contents_level": "The contents list sets it like, or further in than, an open section.",
    "beside_text": "It heads a sidebar, which ends no section.",
    "same_style": "It is set like an open section's heading, so it is that section's peer.",
    "prominence": "It goes under the nearest heading that is more prominent.",
    "within_sequence": "It lies between two numbered sections, so it belongs to the first.",
}
