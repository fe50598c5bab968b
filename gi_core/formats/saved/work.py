"""A user's work, as a saved file or as the short text in a link. See docs/saved-files.md."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from gi_core.errors import InputError
from gi_core.formats.saving import pack, unpack
from gi_core.formats.source import File, Source, decoding, load

VERSION = 1
LONGEST_LINK = 1800  # characters of state, so that mail programs and course sites leave the address whole
_MOST_BYTES = 2_000_000  # that a link may unpack to


class Work(BaseModel):
    """`settings` holds what differs from the defaults, by the key of its widget."""

    model_config = ConfigDict(extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")

    page: str = ""
    step: int | None = Field(None, ge=0)
    settings: dict[str, Any] = {}
    files: dict[str, tuple[File, ...]] = {}


def write_work(work: Work) -> bytes:
    return pack("work", VERSION, work.model_dump(mode="json"))


def read_work(source: Source) -> Work:
    file = load(source)
    content = unpack(file, "work", VERSION)
    with decoding(file, "saved work"):
        return Work.model_validate_json(json.dumps(content))


def write_link(settings: Mapping[str, Any]) -> str:
    """
    >>> read_link(write_link({"example": "tags"}))
    {'example': 'tags'}
    """
    packed = zlib.compress(json.dumps(settings, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    return f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def read_link(text: str) -> dict[str, Any]:
    version, _, code = text.partition(".")
    if version.isdecimal() and len(version) < 6 and int(version) > VERSION:
        raise InputError(
            f"This link has format version {version}, and this release reads up to {VERSION}. "
            "Update gi-explorer."
        )
    try:
        unpacker = zlib.decompressobj()
        settings = json.loads(unpacker.decompress(base64.urlsafe_b64decode(code + "=="), _MOST_BYTES))
    except (ValueError, zlib.error, RecursionError):
        settings = None
    if version != str(VERSION) or not isinstance(settings, dict) or not unpacker.eof:
        raise InputError("This link is damaged, perhaps cut short when it was copied. Ask for it again.")
    return settings
