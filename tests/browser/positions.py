"""Positions and games that the browser tests start from."""


def opening(rack, other="", size=15, settings="lex english;"):
    """An empty board as CGP."""
    return f"{'/'.join([str(size)] * size)} {rack}/{other} 0/0 0 {settings}"


# A misses a bingo in the first turn.
SHORT_GAME = """\
#character-encoding UTF-8
#player1 A A
#player2 B B
#lexicon english
>A: AEINRST 8G AT +4 4
>B: DEGHLOU H8 .OUGH +13 13
>A: EINRSTX 12H .EX +13 17
"""
