"""Try an installed Lexiko: moves, best, play, self-play and the app.

Usage: python scripts/smoke.py

It needs nothing but the package, so it can check a wheel on any system.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

LEXIKO = [sys.executable, "-m", "lexiko"]
POSITION = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 AEINRST/ 0/10 0"
BINGO = 50


def answers(*arguments, typed=""):
    command = [*LEXIKO, *arguments, "--json"]
    output = subprocess.check_output(command, input=typed, encoding="utf-8")
    return [json.loads(line) for line in output.splitlines()]


def try_commands():
    assert answers("moves", POSITION)[0]["moves"][0]["score"] > BINGO
    assert answers("best", POSITION, "--iterations=100")[0]["moves"][0]["score"] > BINGO
    lines = answers("play", "--players=A,computer", "--first=A", "--seed=1", typed="pass\n")
    assert max(sum(line.get("scores", [])) for line in lines) > 0
    (games,) = answers("selfplay", "--games=20", "--seed=1", "--threads=2")
    print("Self-play signature, the same on every system:", games["signature"])


def try_app(url):
    browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))

    def post(path, body):
        headers = {"Content-Type": "application/json"}
        request = Request(f"{url}/api/v1{path}", json.dumps(body).encode(), headers)
        return json.load(browser.open(request))

    scripts = re.findall(r'src="(/static/[^"]+\.js)"', browser.open(url).read().decode())
    assert scripts
    for script in scripts:
        assert "javascript" in browser.open(url + script).headers["Content-Type"]
    game = post("/games", {"seats": [{"kind": "local"}, {"kind": "bot", "level": 1}], "first": 0})
    turn = {"version": 0, "action": "move", "move": {"notation": "-"}}
    assert post(f"/games/{game['id']}/actions", turn)["version"] > 0


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.pop("LEXIKO_DATABASE", None)
        os.environ |= {"LEXIKO_HOME": home, "PYTHONUNBUFFERED": "1"}
        try_commands()
        with subprocess.Popen([*LEXIKO, "serve", "--port=0"], stdout=subprocess.PIPE) as server:
            try:
                try_app(re.search(r"http://\S+", server.stdout.readline().decode())[0])
            finally:
                server.kill()
    print("Lexiko works.")


if __name__ == "__main__":
    main()
