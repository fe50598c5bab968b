"""The home page, which uses no notation and no term of art."""
