"""The pydantic models of the data files. `tables.py` lists them, and `keys.py` has `key` and `number`.

Each key is declared once, with its default, range, unit and help text. The checks, the designer's fields, the
tooltips and the JSON Schemas all come from there. Users see the help texts and the models' docstrings.
"""
