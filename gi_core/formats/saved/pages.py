"""The HTML files that we export."""

from gi_core.formats.source import File


def is_ours(file: File) -> bool:
    return b'<meta name="generator" content="gi-explorer">' in file.data[:500]
