"""Tables of products: reading their attributes and titles, and writing titles."""
