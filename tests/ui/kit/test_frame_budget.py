from game.ui.kit.frame_budget import run_for


def test_a_job_stops_when_its_time_is_up_and_goes_on_in_the_next_frame():
    done = []
    job = (done.append(step) for step in range(7))
    frames = [(run_for(seconds, job), len(done)) for seconds in (0.01, 0, 0.01)]
    assert frames == [(False, 4), (False, 5), (True, 7)]
