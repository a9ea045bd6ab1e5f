"""What one seat may see: its view and its feed."""
