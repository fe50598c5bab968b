"""Widgets that the pages share. This is the only part of gi_core that imports Streamlit."""

import sys

# If Streamlit finds plotly, it builds a theme for `st.plotly_chart`, which we never call. That would add a
# third to the time that its import takes.
if "plotly" not in sys.modules:
    sys.modules["plotly"] = None  # type: ignore[assignment]
    try:
        import streamlit  # noqa: F401
    finally:
        del sys.modules["plotly"]
