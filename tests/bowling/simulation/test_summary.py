from analytics import bowling


def test_a_summary_says_that_its_rates_leave_out_the_fill_racks(tmp_path):
    run = bowling.simulate(500, policy="greedy", out=tmp_path)
    summary, frames = bowling.summarize(run), run["frames"]
    assert "leave out the tenth frame's fill racks" in str(summary)
    assert frames["fill"].any()
    assert summary.strike_rate.estimate == (frames[~frames["fill"]]["cleared_by"] == 1).mean()
