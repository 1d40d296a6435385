"""``python -m lexiko`` is the ``lexiko`` command."""

from lexiko.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
