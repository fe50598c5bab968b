"""/hml: the Hybrid Model Learner."""

from gi_core.ui.frame import toolbar
from gi_core.ui.hml_views import choose_view, show_view

with (bar := toolbar()):
    choose_view()
show_view(bar)
