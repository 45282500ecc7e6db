"""A fixture that makes slow jobs, such as a preview's measurements, independent of the machine's speed."""

from itertools import count

import pytest


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Every step of a job seems to take 3 ms, so a frame always does the same few steps."""
    monkeypatch.setattr("game.ui.kit.frame_budget.clock", count(0, 0.003).__next__)
