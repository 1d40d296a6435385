"""What a release offered must stay, and nothing becomes public by accident."""

from tests.public_surface import missing_from, offered, released


def test_exactly_the_released_names_are_offered(tmp_path):
    today = offered(tmp_path)
    assert missing_from(today, released()) == {}, "users rely on these"
    assert missing_from(released(), today) == {}, "if meant: python -m tests.public_surface"
