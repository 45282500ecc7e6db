"""Searches for the strongest wands, and finds what each card is worth. Start at `survey.survey`.

A wand is a `Row` of card ids. A `Ladder` runs a `Search` for each length. It proposes rows, and the `Tester`
screens them: it estimates their damage quickly. Only the best rows are then measured in full, and `Findings`
reports only measured figures.
"""
