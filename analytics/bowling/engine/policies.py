"""The built-in policies, each one record in `POLICIES`, and what each of their racks is played for."""

from dataclasses import dataclass

from analytics.bowling.engine.objectives import OBJECTIVES, RackWeights, ValueTable, objective_named
from analytics.bowling.game import strategies
from analytics.bowling.game.rules import Rules
from analytics.bowling.game.scoring import Pending, pin_weights
from analytics.errors import InputError
from analytics.support.options import one_of
from analytics.support.text import listed

_ROUGH_BONUS = (16, 8, 0)  # about what a strike and a spare add to the score, in any frame


@dataclass(frozen=True)
class Policy:
    """A built-in policy. `solver.compiled_policy` finds the kernel that makes its moves."""

    name: str
    description: str
    method: str  # for reports
    exact: bool = False  # it maximises an objective
    sees_all: bool = False  # it knows the hidden cards
    breaks_ties: bool = True  # it ranks moves, and takes the first of those that tie
    kernel: str = ""  # the kernel's name, if it is not the policy's own
    strategy_rules: int = 0  # the `StrategyRule` flags that the strategy kernel follows


_POLICIES = (
    Policy(
        "optimal",
        "exact",
        "Optimal play sees only what a player sees, and finds the best move by exact expectimax over the "
        "hidden cards, with no sampling and no depth limit.",
        exact=True,
    ),
    Policy(
        "fast",
        "a heuristic",
        "Fast play is a heuristic that sees no hidden card. It makes the move that keeps the likeliest ways "
        "to clear the rack, and searches no further.",
    ),
    Policy(
        "expert",
        "a person's best strategy",
        "Expert play compares five plays, finds up to three plans to clear the rack after each, and takes "
        "the play that most face-down cards would help.",
        breaks_ties=False,
        kernel="strategy",
        strategy_rules=strategies.EXPERT,
    ),
    Policy(
        "careful",
        "a person's second strategy",
        "Careful play makes the first play that leaves a plan to clear the rack, trying the tallest pile and "
        "the smallest groups first.",
        breaks_ties=False,
        kernel="strategy",
        strategy_rules=strategies.CAREFUL,
    ),
    Policy(
        "plan",
        "a person's simplest strategy",
        "The one-plan strategy makes the first play that leaves some way to clear the rack with the cards "
        "still in the piles.",
        breaks_ties=False,
        kernel="strategy",
        strategy_rules=strategies.PLAN,
    ),
    Policy(
        "greedy",
        "most pins now",
        "Greedy play takes the most pins that it can, and ends a ball only when it has no play.",
    ),
    Policy(
        "random",
        "any legal play",
        "Random play picks evenly among the legal plays, and ends a ball only when there is none.",
        breaks_ties=False,
    ),
    Policy(
        "clairvoyant",
        "sees the hidden cards: an upper bound",
        "Clairvoyant play knows the order of every pile. No player can, so its figures are an upper bound on "
        "what it plays for.",
        exact=True,
        sees_all=True,
    ),
)
POLICIES = {policy.name: policy for policy in _POLICIES}


def check_policy(policy: str, objective: str | None) -> tuple[str, str | None]:
    """A policy's name and its objective as runs record them. Only the exact policies have an objective."""
    name = one_of(policy, POLICIES, "policy")
    wanted = objective_named(objective or "score").name
    if POLICIES[name].exact:
        return name, wanted
    if wanted != "score":
        exact = listed([each.name for each in _POLICIES if each.exact])
        raise InputError(f"The policy {name} has no objective; only {exact} can play for {wanted}.")
    return name, None


def rack_objective(
    rules: Rules, name: str | None, table: ValueTable | None, frame: int, pending: Pending
) -> RackWeights:
    """The objective of one rack. Only "score" has a table; a heuristic, with no name, gets a rough one."""
    if table:
        return table.objective(frame, pending)
    weights = pin_weights(rules, frame, pending)
    if name and (for_balls := OBJECTIVES[name].rack):
        return for_balls(len(weights))
    return RackWeights(weights, _ROUGH_BONUS[: len(weights)])
