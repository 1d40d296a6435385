"""What the pages call the rule sets and the challenge rules."""

from lexiko.base.messages import t

RULE_NAMES = {
    "home": t("Home rules"),
    "german": t("German tournament"),
    "naspa": t("NASPA"),
    "wespa": t("WESPA"),
}
CHALLENGE_NAMES = {
    "void": t("They are refused; try again"),
    "single": t("A wrong challenge is free"),
    "double": t("A wrong challenge costs a turn"),
    "5-point": t("A wrong challenge gives away 5 points a word"),
    "5-point-play": t("A wrong challenge gives away 5 points a play"),
    "10-point": t("A wrong challenge gives away 10 points a word"),
    "10-point-play": t("A wrong challenge gives away 10 points a play"),
    "german": t("A wrong challenge costs 10 points"),
}
