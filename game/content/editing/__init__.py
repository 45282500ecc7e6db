"""Editing data in the designer. Start at `document.py`, which holds the edits and the undo history.

To save, `folder.py` plans which files to write, and `patch.py` changes only the edited text in each.
"""
