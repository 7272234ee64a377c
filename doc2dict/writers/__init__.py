"""Writers turn a sequence of blocks, or a grid, into an output format."""

from doc2dict.errors import OptionError

DEFAULT_CHUNK_SIZE = 2000  # characters: about 500 tokens, which embedding models take whole


def check_chunk_size(max_size: int, overlap: int) -> None:
    if max_size < 1:
        raise OptionError(f"max_size must be at least 1, not {max_size}")
    if not 0 <= overlap <= max_size // 2:
        raise OptionError(f"overlap must be from 0 to half of max_size, not {overlap}")
