"""The web app: pages, the JSON API and sockets. It holds no rule of the game."""
