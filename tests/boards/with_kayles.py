"""The `analytics` command with one more game in it."""

from analytics.__main__ import main
from analytics.boards import register_game
from tests.boards.examples import Kayles

if __name__ == "__main__":
    register_game(Kayles)
    main()
