"""The least that Streamlit can do: a slider and a line of text."""

import streamlit as st

st.text(f"{st.slider('Hops', 0, 20, 2)} hops")
