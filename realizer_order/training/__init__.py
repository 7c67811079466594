"""From counted examples to a saved model."""
