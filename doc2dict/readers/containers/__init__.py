"""Read the formats that hold other documents: mail, saved pages, books and zip archives.

`mime` decodes the parts of a message or a saved page, and `outlook` turns a .msg file into such a
message. `pieces` reads a page with the style sheets beside it, and `attachments` any other file.
"""
