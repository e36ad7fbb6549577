"""The manual's reference pages, made from the code. Each module is one page."""
