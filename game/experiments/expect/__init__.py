"""Holds a design to what its author meant: a measure of an experiment should lie between two bounds.

`reading` turns a file into `Expectation`s, and reports every fault before any trial. `running` adds trials to
each one until the rules in `verdicts` say that it holds or fails, or until its trials are used up. `report`
writes the outcomes as text, as JSON and as JUnit XML. Start with `verdicts`.
"""
