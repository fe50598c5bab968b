"""Several files at once: as a folder on disk, or as a zip to download."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gi_core.errors import InputError
from gi_core.formats.saving import write_file


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            info = ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, data, ZIP_DEFLATED)
    return content.getvalue()


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Other files in the folder stay."""
    for name, data in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make the folder {(folder / name).parent}: {error.strerror}.") from None
        write_file(folder / name, data)
