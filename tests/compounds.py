"""Write small compound files, such as Outlook's messages. No library at hand can."""

import struct

END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def compound(tree):
    """`tree` maps a name to a stream's bytes, under 4,096 of them, or to another such tree."""
    entries, small, chains = [], bytearray(), []

    def add(name, content):
        entry = {"name": name, "next": FREE, "child": FREE, "start": END, "size": 0, "kind": 1}
        entries.append(entry)
        index = len(entries) - 1
        if isinstance(content, dict):
            holder, key = entry, "child"
            for own in sorted(content, key=lambda name: (len(name), name.upper())):
                holder[key] = add(own, content[own])
                holder, key = entries[holder[key]], "next"
        else:
            entry |= {"kind": 2, "size": len(content), "start": chain(chains, content, 64)}
            small.extend(padded(content, 64))
        return index

    add("Root Entry", tree)
    table, small_table = [TABLE], struct.pack(f"<{len(chains)}I", *chains)
    entries[0] |= {"kind": 5, "size": len(small), "start": chain(table, small, 512)}
    directory = b"".join(
        struct.pack(
            "<64sHBB3I36xIQ",
            *(e["name"].encode("utf-16-le"), 2 * len(e["name"]) + 2, e["kind"], 1),
            *(FREE, e["next"], e["child"], e["start"], e["size"]),
        )
        for e in entries
    )
    small_at, directory_at = chain(table, small_table, 512), chain(table, directory, 512)
    header = struct.pack(
        "<8s16x5H10x9I",
        *(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 0x3E, 3, 0xFFFE, 9, 6, 1, directory_at, 0, 4096),
        *(small_at, -(-len(small_table) // 512), END, 0, 0),
    )
    filled = [header, struct.pack(f"<{len(table)}I", *table)]
    return b"".join(
        [padded(part, 512, b"\xff") for part in filled]
        + [padded(small, 512), padded(small_table, 512, b"\xff"), padded(directory, 512)]
    )


def chain(table, data, size):
    start, count = len(table), -(-len(data) // size)
    table += [*range(start + 1, start + count), END][:count]
    return start if count else END


def padded(data, size, filler=b"\0"):
    return bytes(data) + filler * (-len(data) % size)


def properties(start, numbers=None, **texts):
    """A storage of a .msg file. A keyword such as `x0037` names a property."""
    rows = b"".join(struct.pack("<HHIQ", 3, tag, 0, n) for tag, n in (numbers or {}).items())
    streams = {"__properties_version1.0": bytes(start) + rows}
    for key, value in texts.items():
        kind = {str: "001F", bytes: "0102", dict: "000D"}[type(value)]
        streams[f"__substg1.0_{key[1:]}{kind}"] = (
            value.encode("utf-16-le") if kind == "001F" else value
        )
    return streams
