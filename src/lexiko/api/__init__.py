"""What ``import lexiko`` offers."""
