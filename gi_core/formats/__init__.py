"""Files in, files out. Each reader takes a path or a `File`, and loads its libraries when it is called."""

import sys

from gi_core.errors.arguments import check_arguments
from gi_core.formats import saving, source
from gi_core.formats.grammars.files import GRAMMAR_FORMATS, read_grammar, read_typed_grammar, write_grammar
from gi_core.formats.samples.files import SAMPLE_FORMATS, open_sample, read_sample, write_sample
from gi_core.formats.samples.listing import SampleFile
from gi_core.formats.signals.audio import Audio, read_audio
from gi_core.formats.signals.cases import Case, Cases, read_cases
from gi_core.formats.signals.fasta import Record, read_fasta
from gi_core.formats.signals.images import read_image
from gi_core.formats.signals.kinds import Kind, kind_of
from gi_core.formats.signals.labels import Label, read_labels
from gi_core.formats.signals.segments import parse_selection
from gi_core.formats.signals.tracks import files_at, read_tracks
from gi_core.formats.source import File, Source, read_text
from gi_core.formats.tables.columns import read_columns

__all__ = [
    "GRAMMAR_FORMATS",
    "SAMPLE_FORMATS",
    "Audio",
    "Case",
    "Cases",
    "File",
    "Kind",
    "Label",
    "Record",
    "SampleFile",
    "Source",
    "files_at",
    "kind_of",
    "open_sample",
    "parse_selection",
    "read_audio",
    "read_cases",
    "read_columns",
    "read_fasta",
    "read_grammar",
    "read_image",
    "read_labels",
    "read_sample",
    "read_text",
    "read_tracks",
    "read_typed_grammar",
    "write_grammar",
    "write_sample",
]

check_arguments(sys.modules[__name__], saving, source, constructors=[File])
