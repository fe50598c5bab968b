"""What to run, on which input and with which settings; and the running of it. No Streamlit is needed."""
