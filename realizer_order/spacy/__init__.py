"""The `modifier_order` pipeline component."""
