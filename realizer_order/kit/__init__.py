"""What every model needs, for any plugin author."""
