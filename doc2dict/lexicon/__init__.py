"""What words and signs mean, whatever their format or style. Nothing here knows a record."""
