"""From the kernels' rows to the rules layer."""

import numpy as np

from analytics.bowling import parse_deal, parse_plays
from analytics.bowling.engine.policies import POLICIES, check_policy
from analytics.bowling.engine.solver import play_games
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.rules import PRESETS
from analytics.bowling.game.scoring import FIRST_FILL, START, Pending, Stage
from analytics.bowling.simulation.experiment import Bowling


def experiment(policy, rules=PRESETS["henle"], objective=None):
    policy, objective = check_policy(policy, objective)
    table = value_table(rules, policy == "clairvoyant") if objective == "score" else None
    return Bowling(rules, policy, objective, 11, table=table)


def rack_with(balls, deal, rules):
    """A fresh rack that has so many balls."""
    fill = Stage(FIRST_FILL, Pending.SPARE if balls == 1 else Pending.STRIKE)
    return Rack.start(deal, rules, Stage() if balls == rules.balls else fill)


def replay(deal, plays, rules, stage=START):
    rack = Rack.start(deal, rules, stage)
    for play in parse_plays(plays):
        rack = rack.play(play)
    assert rack.over
    return rack


def racks_of(rows, rules):
    for row in rows:
        stage = Stage(row["frame"], Pending(row["pending"]))
        yield row, replay(parse_deal(row["pins"], row["piles"]), row["plays"], rules, stage)


def played_rack(played, deal):
    """A chosen deal, as the simulator plays it in a first frame."""
    deals = np.zeros((1, 12, 20), np.uint8)
    deals[0, 0] = deal.cards
    rows, _ = play_games(played.rules, POLICIES[played.policy], *played._weights_and_points, 5, 0, 1, deals)
    return replay(deal, rows.plays[: rows.play_starts[1]].tobytes().decode(), played.rules)
