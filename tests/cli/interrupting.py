from contextlib import contextmanager


def interrupt_after(monkeypatch, share):
    """Press Ctrl-C once a share of the games has been played."""

    def report(done):
        if done >= share:
            raise KeyboardInterrupt

    @contextmanager
    def display(title):
        yield (lambda done: None) if title.startswith("Indexing") else report

    monkeypatch.setattr("lexiko.cli.main.show_progress", display)
