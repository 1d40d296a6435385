"""Text and bytes in, objects out, and back."""
