"""The ``lexiko`` command."""
