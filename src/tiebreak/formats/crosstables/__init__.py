"""Tables of any layout in any container: `containers` makes sheets, the rest reads them."""
