"""The rules of the strategies that a person can learn. docs/bowling-strategy.md teaches them."""

from enum import IntFlag, auto


class StrategyRule(IntFlag):
    """A strategy is a set of these. Leaving one out shows what it is worth."""

    PLAY_OUT = auto()  # play out a plan that needs no face-down card
    KEEP_A_PLAN = auto()  # prefer the plays that leave a plan
    TALLEST_PILE = auto()  # in the order of plays
    END_BALL_ONE = auto()  # when no play leaves a plan
    END_FOR_A_PLAN = auto()  # end a ball only if the face-down cards alone make a plan
    END_BALL_TWO = auto()
    PILE_BEFORE_CLUMPS = auto()  # in the order of plays
    SMALL_GROUPS = auto()  # in the order of plays, the fewest pins in place of the most
    COUNT_HELPERS = auto()  # compare five plays, and score the face-down cards that their plans need
    SCORE_PILE = auto()
    SCORE_SHOWING = auto()


PLAN = (
    StrategyRule.PLAY_OUT | StrategyRule.KEEP_A_PLAN | StrategyRule.TALLEST_PILE | StrategyRule.END_BALL_ONE
)
CAREFUL = (
    PLAN
    | StrategyRule.END_FOR_A_PLAN
    | StrategyRule.END_BALL_TWO
    | StrategyRule.PILE_BEFORE_CLUMPS
    | StrategyRule.SMALL_GROUPS
)
EXPERT = (
    PLAN
    | StrategyRule.END_FOR_A_PLAN
    | StrategyRule.COUNT_HELPERS
    | StrategyRule.SCORE_PILE
    | StrategyRule.SCORE_SHOWING
)
