"""Card art, scenes as HTML, and the widgets that show them."""
